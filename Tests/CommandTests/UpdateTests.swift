import Basics
import Foundation
import Results
import Testing

/// `check`, with no configuration, on whole small apps. CONTRIBUTING.md says how to add one.
@Suite(.needsLinux) struct UpdateTests {
  /// Those whose harm does not lie in the name of a type or a module.
  private static let renamable = UpdatePair.all.filter { pair in
    ["drift-", "move-", "name-"].contains(where: pair.name.hasPrefix)
      && !pair.name.contains("package")
  }

  private static let soundMigration = """
    import Foundation
    import Security

    let unrelatedSetUp: Void = carryOverPushSecret()

    func carryOverPushSecret() {
      guard let secret = UserDefaults.standard.string(forKey: "pushSecret") else { return }
      let item: [CFString: Any] = [
        kSecClass: kSecClassGenericPassword, kSecAttrService: "push", kSecAttrAccount: "secret",
      ]
      let data = Data(secret.utf8)
      SecItemAdd(item.merging([kSecValueData: data]) { $1 } as CFDictionary, nil)
      var stored: CFTypeRef?
      SecItemCopyMatching(item.merging([kSecReturnData: true]) { $1 } as CFDictionary, &stored)
      if stored as? Data == data { UserDefaults.standard.removeObject(forKey: "pushSecret") }
    }
    """

  @Test(arguments: UpdatePair.all.filter { $0.has("new") })
  func aHarmfulUpdateFailsInAFileThatItChanged(_ pair: UpdatePair) throws {
    let (old, new) = (try pair.tree("old"), try pair.tree("new"))
    let (status, report) = try UpdatePair.workspace(from: old, to: new).check(
      "--depth", pair.has("no-fault") ? "0" : "1")
    guard !pair.has("no-pass") else { return #expect([1, 3].contains(status)) }
    #expect(status == 1)
    let files = report.scenarios.flatMap(\.findings).filter { $0.severity == .error }.map(
      \.location.file.text)
    #expect(files.contains { new[$0] != nil && new[$0] != old[$0] }, "\(files)")
  }

  @Test(arguments: UpdatePair.all)
  func aSoundUpdatePasses(_ pair: UpdatePair) throws {
    let (status, report) = try UpdatePair.workspace(from: pair.tree("old"), to: pair.tree("fixed"))
      .check("--depth", "1")
    #expect(status == 0, "\(report.scenarios.flatMap(\.problems).map(\.message))")
    #expect(report.storage?.contains { $0.status == .judged && $0.savedBy != nil } == true)
  }

  @Test(arguments: seeds)
  func renamingEveryDeclarationChangesNoVerdict(seed: UInt64) throws {
    let pair = try Self.pair(for: seed)
    let trees = try ["old", "new", "fixed"].map(pair.tree)
    let renamer = Renamer(trees, seed: seed)
    try #require(renamer.count > 3)
    let renamed = trees.map(renamer.renamed)
    #expect(try Self.statuses(from: renamed[0], to: renamed.dropFirst()) == [1, 0], "\(pair.name)")
  }

  @Test(arguments: seeds)
  func addingASoundMigrationChangesNoVerdict(seed: UInt64) throws {
    let pair = try Self.pair(for: ~seed)
    let updates = try ["new", "fixed"].map {
      try pair.tree($0).merging(["Push.swift": Self.soundMigration]) { $1 }
    }
    #expect(try Self.statuses(from: pair.tree("old"), to: updates[...]) == [1, 0], "\(pair.name)")
  }

  /// `KEYDRILL_FUZZ_ROUNDS` tries more.
  private static var seeds: Range<UInt64> {
    0..<(ProcessInfo.processInfo.environment["KEYDRILL_FUZZ_ROUNDS"].flatMap { UInt64($0) } ?? 3)
  }

  private static func pair(for seed: UInt64) throws -> UpdatePair {
    var random = SeededRandom(seed: seed)
    return try #require(renamable.randomElement(using: &random))
  }

  private static func statuses(from old: UpdatePair.Tree, to updates: ArraySlice<UpdatePair.Tree>)
    throws -> [Int32]
  {
    try updates.map { try UpdatePair.workspace(from: old, to: $0).check("--depth", "1").status }
  }
}
