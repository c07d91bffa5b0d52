import Conformance
import DropIn
import Foundation
import Testing
import Wire

@MainActor struct DropInConformanceTests {
  let cases: [ConformanceCase]
  let functions = SecItemFunctions(
    add: { SecItemAdd($0, &$1) }, copy: { SecItemCopyMatching($0, &$1) }, update: SecItemUpdate,
    delete: SecItemDelete,
    makeAccessControl: {
      let flags = SecAccessControlCreateFlags(rawValue: CFOptionFlags($0.flags.rawValue))
      return SecAccessControlCreateWithFlags(nil, $0.protection as CFString, flags, nil)
    })

  init() throws {
    let file = URL(filePath: #filePath).resolvingSymlinksInPath()
      .appending(path: "../../../fixtures/cases.json").standardized
    cases = try CasesFile.parse(String(contentsOf: file, encoding: .utf8), file: file.path)
  }

  @Test func everyCasePassesThroughTheSecItemFunctions() {
    for test in cases {
      let bench = connectFreshDevice(groups: test.groups)
      let result = test.run(arrange: bench.arrange, perform: functions.perform)
      #expect(result == .passed, "\(test.id)")
    }
  }

  @Test func unattendedCasesShareOneKeychainWithOtherGroupNames() {
    let groups = ["REAL.app", "REAL.shared"]
    connectFreshDevice(groups: groups)
    var ran = 0
    for test in cases {
      guard let result = functions.runUnattended(test, groups: groups) else { continue }
      #expect(result == .passed, "\(test.id)")
      ran += 1
    }
    #expect(ran > cases.count / 2 && ran < cases.count)
  }
}
