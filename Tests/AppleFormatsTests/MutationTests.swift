import AppleFormats
import FormatSupport
import Foundation
import Testing

/// A trap, a hang or a vast allocation ends the whole run, which is how these tests catch one.
@Suite struct FormatMutationTests {
  private static var ipas: [Data] {
    let files = Executables.bundle("Payload/A.app", id: "a", groups: ["shared"])
      .merging(Executables.bundle("Payload/A.app/PlugIns/W.appex", id: "a.w")) { $1 }
    return [Zips.archive(files), Zips.archive(files, deflates: false, isZip64: true)]
  }

  private func survives(_ name: String, _ inputs: [Data], read: (Data) throws -> Void) throws {
    for input in inputs { try read(input) }
    let (accepted, refused) = Mutator.run(name, inputs: inputs, read: read)
    #expect(accepted > 0 && refused > 0)
  }

  @Test func binaryPlist() throws {
    let archive: PlistValue = ["$objects": ["$null", ["a": .uid(1)], .null, "é"]]
    try survives("binary", [PropertyListTests.everyType.binaryPlist, archive.binaryPlist]) { data in
      let root = try PropertyList(data).root
      #expect(try PropertyList(root.binaryPlist).root.binaryPlist == root.binaryPlist)
    }
  }

  @Test func xmlPlist() throws {
    let odd =
      "<?xml?><!DOCTYPE p><!--c--><plist><array><string>&#x41;<![CDATA[x]]></string><dict/></array></plist>"
    try survives("xml", [PropertyListTests.everyType.xmlPlist, odd.utf8Data]) {
      _ = try PropertyList($0)
    }
  }

  @Test func oldStylePlist() throws {
    let text =
      #"{ a = (1, "x\U00e9\101", <0a 0b>); /* c */ b = {length = 1, bytes = 0x01}; c = { d = e; }; }"#
    try survives("text", [text.utf8Data]) { _ = try PropertyList($0) }
  }

  @Test func machO() throws {
    try survives("mach-o", SignedCodeTests.executables) { _ = try MachO.entitlements(in: $0) }
  }

  @Test func derAndCodesignOutput() throws {
    try survives("codesign", SignedCodeTests.codesignOutputs) { _ = try EntitlementsDocument($0) }
  }

  @Test func zipArchive() throws {
    try survives("zip", Self.ipas) { _ = try AppBundle(in: ZipArchive($0)) }
  }

  @Test func everyTruncationIsAnError() {
    func expectRefused(_ data: Data, read: (Data) throws -> Any?) {
      #expect(
        (1..<data.count).filter { count in failure { try read(data.prefix(count)) as Any }.isEmpty }
          == [])
    }
    expectRefused(PropertyListTests.everyType.binaryPlist) { try PropertyList($0) }
    expectRefused(SignedCodeTests.claimed.xmlPlist.dropLast()) { try PropertyList($0) }
    expectRefused(SignedCodeTests.executables[0]) { try MachO.entitlements(in: $0) }
    expectRefused(SignedCodeTests.executables[2]) { try MachO.entitlements(in: $0) }
    expectRefused(Data(Executables.der(SignedCodeTests.claimed))) { try EntitlementsDocument($0) }
    expectRefused(Zips.archive(["a": Data(0...99)])) { try ZipArchive($0) }
  }
}
