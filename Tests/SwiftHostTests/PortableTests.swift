import Basics
import Scenarios
import Testing
import Wire

@testable import SwiftHost

/// The launcher that macOS uses, as far as another system can run it.
@Suite struct PortableTests {
  @Test func aProcessForEachLaunchRunsSettlesAndTraps() throws {
    let launch = """
      if UserDefaults.standard.bool(forKey: "trap") { fatalError("gave up") }
      try Data([1]).write(to: URL.documentsDirectory.appendingPathComponent("f"))
      DispatchQueue.main.asyncAfter(deadline: .now() + 0.1) { UserDefaults.standard.set(1, forKey: "late") }
      """
    let project = try Project([:], sources: [], launch: launch)
    project.options.usesPortableLauncher = true
    let build = try project.build()
    #expect(
      try Trial(build).calls == [
        .readDefault(suite: nil, key: "trap"),
        .writeFile(FilePath(path: "Documents/f"), contents: SecretBytes([1]), how: .unwatched),
        .writeDefault(suite: nil, key: "late", value: .integer(1)),
      ])
    let trapped = try Trial(build) { _, _ in StorageReply(.success, value: .bool(true)) }
    #expect(trapped.end.failure?.detail == "Fatal error: gave up")
  }

  @Test func aToolchainThatIsTooOldGetsOneSentence() throws {
    let banners = ["Swift version 6.2.3 (swift-6.2.3-RELEASE)", "Apple Swift version 6.10"]
    let versions = try banners.map { try Toolchain.recentVersion(in: $0, at: "swiftc") }
    #expect(versions == [[6, 2, 3], [6, 10]])
    let error = #expect(throws: NoVerdict.self) {
      try Toolchain.recentVersion(
        in: "Apple Swift version 6.1.2 (swiftlang-6.1.2.1.2)", at: "swiftc")
    }
    #expect(error?.message.contains("needs Swift 6.2 or later") == true)
  }

  @Test func anExecutableThatImportsTheRealKeychainIsRefused() throws {
    try RealStorageGuard.check(imports: ["_kSecClass", "_malloc"])
    for symbol: Substring in ["_SecItemDelete", "_OBJC_CLASS_$_NSUserDefaults"] {
      #expect(throws: NoVerdict.self) { try RealStorageGuard.check(imports: ["_malloc", symbol]) }
    }
  }
}
