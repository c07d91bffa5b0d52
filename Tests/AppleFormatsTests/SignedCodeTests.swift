import AppleFormats
import FormatSupport
import Foundation
import Testing

@Suite struct SignedCodeTests {
  static let claimed: PlistValue = [
    "application-identifier": "T.app", "get-task-allow": true, "level": -2,
    "keychain-access-groups": ["T.first", .string("T." + String(repeating: "x", count: 200))],
  ]
  static let other: PlistValue = ["get-task-allow": true]
  static let outline: String = """
    [Dict]
    \t[Key] application-identifier
    \t[Value]
    \t\t[String] T.app
    \t[Key] keychain-access-groups
    \t[Value]
    \t\t[Array]
    \t\t\t[String] T.first
    \t\t\t[String] T.\(String(repeating: "x", count: 200))
    \t[Key] level
    \t[Value]
    \t\t[Int] -2
    \t[Key] get-task-allow
    \t[Value]
    \t\t[Bool] true

    """

  static var executables: [Data] {
    let signed = Executables.thin(signature: Executables.signature(xml: claimed))
    let narrow = Executables.thin(signature: Executables.signature(der: claimed), is64Bit: false)
    let simulator = Executables.signature(xml: other)
    return [
      signed, narrow, Executables.fat([narrow, signed]), Executables.fat([signed], is64Bit: true),
      Executables.thin(signature: Executables.signature(xml: other, der: claimed)),
      Executables.thin(
        signature: simulator, section: ("__entitlements", Array(claimed.xmlPlist) + [0])),
      Executables.thin(signature: simulator, section: ("__ents_der", Executables.der(claimed))),
      Executables.thin(section: ("__entitlements", Array(claimed.xmlPlist)), is64Bit: false),
    ]
  }

  static var codesignOutputs: [Data] {
    let der = Executables.der(claimed)
    let xml = String(decoding: claimed.xmlPlist, as: UTF8.self)
    let warning =
      "Warning: Specifying ':' in the path is deprecated and will not work in a future release\n"
    return [
      Data(Executables.blob(0xFADE_7171, claimed.xmlPlist)),
      Data(Executables.blob(0xFADE_7172, der)), Data(der),
      Data([0x31] + der.dropFirst(8)), claimed.xmlPlist + [0], outline.utf8Data,
      (warning + xml.filter { $0 != "\n" }).utf8Data, (xml.dropLast() + warning).utf8Data,
      outline.replacingOccurrences(of: "\t", with: "  ").replacingOccurrences(
        of: "\n", with: "\r\n"
      ).utf8Data,
    ]
  }

  @Test(arguments: executables.indices) func findsEntitlementsInExecutable(index: Int) throws {
    #expect(try MachO.entitlements(in: Self.executables[index]) == Self.claimed.dictionary)
  }

  @Test func unsignedCodeHasNone() throws {
    #expect(try MachO.entitlements(in: Executables.thin()) == nil)
    #expect(try MachO.entitlements(in: Executables.thin(signature: Executables.signature())) == nil)
  }

  @Test func refusesSlicesThatDisagree() {
    let slices = [Self.claimed, Self.other].map {
      Executables.thin(signature: Executables.signature(xml: $0))
    }
    #expect(
      failure { try MachO.entitlements(in: Executables.fat(slices)) as Any }.contains(
        "different entitlements"))
  }

  @Test(arguments: codesignOutputs.indices, ["", "Executable=/Users/someone/A.app/A\n"])
  func readsCodesignOutput(index: Int, preamble: String) throws {
    let document = try EntitlementsDocument(preamble.utf8Data + Self.codesignOutputs[index])
    #expect(document.entries == Self.claimed.dictionary)
  }

  @Test func tellsNoEntitlementsFromAnError() throws {
    #expect(try EntitlementsDocument("Executable=/A.app/A\n".utf8Data).entries == nil)
    let text =
      "Executable=/A\nwarning: binary contains an invalid entitlements blob. The OS will ignore these."
    #expect(
      failure { try EntitlementsDocument(text.utf8Data) }.hasSuffix("invalid entitlements blob"))
    #expect(
      failure { try EntitlementsDocument("[Dict]\n [Key] a\n [Value]\n".utf8Data) }.hasPrefix("3: ")
    )
  }

  @Test(arguments: [true, false], [true, false])
  func readsZip(deflates: Bool, isZip64: Bool) throws {
    let large = Data((0..<200_000).map { UInt8($0 % 251) })
    let files = ["a/b/large": large, "a/empty": Data(), "__MACOSX/a/._b": Data([1])]
    let zip = try ZipArchive(Zips.archive(files, deflates: deflates, isZip64: isZip64))
    #expect(zip.names(in: "") == ["a"] && zip.names(in: "a") == ["b", "empty"])
    #expect(try zip.contents(of: "a/b/large") == large)
    #expect(try zip.contents(of: "a/empty") == Data())
    #expect(try zip.contents(of: "a/other") == nil)
  }

  @Test func refusesCorruptAndExplosiveEntries() throws {
    var stored = Zips.archive(["a": "contents".utf8Data], deflates: false)
    stored[33] ^= 1
    #expect(failure { try ZipArchive(stored).contents(of: "a") as Any }.hasSuffix("its checksum"))
    let bomb = try ZipArchive(Zips.archive(["a": Data([0])]).claimingSize(1 << 29))
    #expect(failure { try bomb.contents(of: "a") as Any }.hasSuffix("implausible size"))
  }
}

extension Data {
  /// This one-entry archive, with another unpacked size in its directory.
  fileprivate func claimingSize(_ size: Int) throws -> Data {
    let entry = try #require(firstRange(of: Data([0x50, 0x4B, 1, 2]))).lowerBound
    return self[..<(entry + 24)] + size.bytes() + self[(entry + 28)...]
  }
}
