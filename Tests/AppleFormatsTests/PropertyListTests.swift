import AppleFormats
import FormatSupport
import Foundation
import Testing

@Suite struct PropertyListTests {
  static let everyType: PlistValue = [
    "text": " a <b> & é 🌈\n", "empty": "", "yes": true, "no": false, "one": 1, "negative": -5,
    "whole": 3.0, "big": 9_007_199_254_740_993, "unsigned": .integer(Int128(UInt64.max)),
    "data": .data(Array(0...255)), "date": .date(700_000_000), "nested": [[1, "two"], ["k": []]],
  ]

  @Test(arguments: [PropertyListSerialization.PropertyListFormat.xml.rawValue, 200])
  func readsWhatFoundationWrites(rawFormat: UInt) throws {
    let object: [String: Any] = [
      "text": " a <b> & é 🌈\n", "empty": "", "yes": true, "no": false, "one": 1, "negative": -5,
      "whole": 3.0, "big": 9_007_199_254_740_993, "unsigned": UInt64.max, "data": Data(0...255),
      "date": Date(timeIntervalSinceReferenceDate: 700_000_000),
      "nested": [[1, "two"] as [Any], ["k": [Int]()]] as [Any],
    ]
    let data = try PropertyListSerialization.data(
      fromPropertyList: object, format: rawFormat == 200 ? .binary : .xml, options: 0)
    #expect(try PropertyList(data).root == Self.everyType)
  }

  @Test func foundationReadsWhatIsWritten() throws {
    for data in [Self.everyType.binaryPlist, Self.everyType.xmlPlist] {
      #expect(try PropertyList(data).root == Self.everyType)
      let object = try #require(
        PropertyListSerialization.propertyList(from: data, format: nil) as? [String: Any])
      #expect(object["big"] as? Int == 9_007_199_254_740_993)
      #expect(object["text"] as? String == " a <b> & é 🌈\n")
    }
  }

  @Test func readsXMLAsPeopleSaveIt() throws {
    let text = """
      <?xml version="1.0"?>\r
      <!-- a -- b -->\r
      <plist version='1.0'><dict >\r
      <key>a</key><string>&#x41;&#66;<![CDATA[<c>]]></string>\r
      <key>b</key><array><dict><key>c</key><integer> 0x10 </integer></dict><true></true><string/></array>
      </dict></plist>
      """
    let encodings: [String.Encoding] = [
      .utf8, .utf16LittleEndian, .utf16BigEndian, .utf32LittleEndian,
    ]
    for encoding in encodings {
      let list = try PropertyList(#require(("\u{FEFF}" + text).data(using: encoding)))
      #expect(list.root == ["a": "AB<c>", "b": [["c": 16], true, ""]])
      #expect(list.keyLines == [["a"]: 4, ["b"]: 5, ["b", "0", "c"]: 5])
    }
  }

  @Test func readsDefaultsReadOutput() throws {
    let text = #"""
      { // comment
        a = 1; "b c" = "x\"\U00e9\n"; list = (one, "two",);
        old = <0102 03>; new = {length = 2, bytes = 0x0aff}; sized = {length = 4; };
        long = {length = 32, bytes = 0x00010203 ... 1c1d1e1f };
      }
      """#
    let expected: PlistValue = [
      "a": "1", "b c": "x\"é\n", "list": ["one", "two"], "old": .data([1, 2, 3]),
      "new": .data([10, 255]),
      "sized": ["length": "4"], "long": .shortenedData,
    ]
    #expect(try PropertyList(text.utf8Data).root == expected)
  }

  @Test(arguments: [
    (
      "<plist><dict>\n<key>a</key>\n<integer>hunter2</integer></dict></plist>",
      "3: the XML property list is damaged: the content of <integer> is not valid"
    ),
    (
      "<plist><dict>\n<key>a</key></dict></plist>",
      "2: the XML property list is damaged: a value such as <string> or <array> is missing"
    ),
    (
      "<plist><string>hunter2",
      "1: the XML property list is cut short or damaged: '</string>' is missing"
    ),
    (
      "<!DOCTYPE p [<!ENTITY a 'b'>]><plist/>",
      "1: the XML property list is damaged: it declares entities of its own"
    ),
    ("{\n a = hunter2\n}", "3: the text property list is damaged: ';' is missing after a value"),
    ("hunter2", "0: this is not an XML, binary or text property list"),
    ("", "0: the file is empty"),
  ])
  func namesLineAndCauseWithoutQuoting(text: String, expected: String) {
    #expect(failure { try PropertyList(text.utf8Data) } == expected)
  }

  @Test func keepsTheTypesOfJSON() throws {
    let text = #"{"a":[true,1,0.1,null,"é/"],"b":123456789012345678901234567890}"#
    let value = try PlistValue(json: text.utf8Data)
    #expect(value["a"] == [true, 1, 0.1, .null, "é/"])
    #expect(try value.json() == text)
    #expect(
      try PlistValue(json: "[3.0, 0.12345678901234567890]".utf8Data) == [3.0, 0.12345678901234568])
    #expect(
      failure { try PlistValue(json: "[1,\n hunter2]".utf8Data) }
        == "2: the JSON is cut short or damaged")
  }

  @Test func refusesDeepNesting() {
    let binary = (0..<100).reduce(PlistValue.null) { value, _ in [value] }.binaryPlist
    for data in [
      binary, String(repeating: "<array>", count: 9999).utf8Data,
      String(repeating: "(", count: 9999).utf8Data,
    ] {
      #expect(failure { try PropertyList(data) }.hasSuffix("it nests more than 64 deep"))
    }
  }

  @Test func refusesLoopsAndSharingThatExplodes() {
    func list(_ objects: [[UInt8]]) -> Data {
      let offsets = objects.indices.map { UInt8(8 + objects[..<$0].joined().count) }
      let numbers = [objects.count, 0, 8 + objects.joined().count].flatMap {
        $0.bytes(8, bigEndian: true)
      }
      return Data(
        [
          Array("bplist00".utf8), Array(objects.joined()), offsets, [0, 0, 0, 0, 0, 0, 1, 1],
          numbers,
        ].joined())
    }
    #expect(
      failure { try PropertyList(list([[0xA1, 1], [0xA1, 0]])) }.hasSuffix("contains itself"))
    let doubling = (1...60).map { [0xA2, UInt8($0), UInt8($0)] } + [[0x09]]
    #expect(failure { try PropertyList(list(doubling)) }.hasSuffix("far more than its size"))
    let vast = [0x4F, 0x13] + [UInt8](repeating: 0xFF, count: 8)
    #expect(failure { try PropertyList(list([vast])) }.hasSuffix("beyond its end"))
  }
}
