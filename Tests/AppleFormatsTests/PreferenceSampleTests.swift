import AppleFormats
import FormatSupport
import Testing

@Suite(.enabled(if: Files.hasSamples)) struct PreferenceSampleTests {
  /// Each file's number of top-level keys, and values at some paths, as Python's plistlib reads them.
  private static let expected: [String: (keys: Int, values: [[String]: PlistValue])] = [
    "empty.binary.plist": (0, [:]),
    "alltypes.binary.plist": (
      8,
      [
        ["anInt"]: 728, ["aFloat"]: 0.1, ["aList"]: ["A", "B", 12, 32.1, [1, 2, 3]],
        ["aDict", "aThirdString"]: "Mässig, Maß", ["aDict", "aFalseValue"]: false,
        ["someData"]: .bytes("<binary gunk>"),
      ]
    ),
    "calsmoke-app.binary.plist": (
      2,
      [
        ["__calabashRequest", "index"]: 2, ["__calabashResponse", "index"]: 2.0,
        ["__calabashResponse", "value", "hit-point", "y"]: 74.8905029296875,
      ]
    ),
    "settings.binary.plist": (
      2,
      [
        ["KeyboardPredictionHelpMessageCount"]: 1,
        ["KeyboardsCurrentAndNext"]: ["en_US@hw=US;sw=QWERTY", "en_US@hw=US;sw=QWERTY"],
      ]
    ),
    "defaults-export-global-ios27.xml.plist": (
      7,
      [
        ["AppleLanguagesSchemaVersion"]: 5400, ["AddingEmojiKeybordHandled"]: true,
        ["com.apple.gms.availability.unifiedReasons"]: .bytes("{}"),
      ]
    ),
    "plutil-types.xml.plist": (
      12,
      [
        ["bigInteger"]: 9_007_199_254_740_993, ["real"]: 3.0, ["string"]: "  C:\\tmp\n",
        ["date"]: .date(812_550_896), ["data"]: .bytes("hello"), ["unicode"]: "こんにちは 🌈 café",
        ["array"]: [1, "two", true],
      ]
    ),
    "old-style-text.txt": (
      5, [["key1"]: "Value1", ["Progress", "Percent"]: "0.4563777755358589"]
    ),
  ]

  @Test func everyFileIsReadToTheRightValues() throws {
    let folder = Files.samples + "/preferences"
    #expect(try InputFile.names(in: folder) == Self.expected.keys.sorted())
    for (name, expected) in Self.expected {
      let root = try PropertyList.read("\(folder)/\(name)").root
      #expect(root.dictionary?.count == expected.keys, "\(name)")
      for (path, value) in expected.values {
        #expect(path.reduce(Optional(root)) { $0?[$1] } == value, "\(name) \(path)")
      }
    }
  }

  @Test func aBinaryDateKeepsItsFraction() throws {
    let date = try PropertyList.read(Files.samples + "/preferences/alltypes.binary.plist").root[
      "aDate"]
    guard case .date(let seconds) = date else { throw Malformed("aDate is no date") }
    #expect(abs(seconds - 681_037_351.181281) < 1e-5)
  }
}
