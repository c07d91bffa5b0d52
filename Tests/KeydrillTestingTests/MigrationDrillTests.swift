import Foundation
import KeydrillTesting
import Testing

/// The kind of protocol through which an app takes its storage.
private protocol Vault: Sendable {
  func read(_ account: String) throws -> Data?
  func add(_ value: Data, as account: String) throws
  func delete(_ account: String) throws
}

private struct Failure: Error {
  let status: Int32
}

extension ModelKeychain: Vault {
  private func item(_ account: String) -> [String: Any] {
    ["class": "genp", "svce": "auth", "acct": account]
  }

  fileprivate func read(_ account: String) throws -> Data? {
    let (status, result) = copyMatching(item(account).merging(["r_Data": true]) { $1 })
    guard status == 0 || status == -25_300 else { throw Failure(status: status) }
    return result as? Data
  }

  fileprivate func add(_ value: Data, as account: String) throws {
    let status = add(item(account).merging(["v_Data": value]) { $1 })
    guard status == 0 || status == -25_299 else { throw Failure(status: status) }
  }

  fileprivate func delete(_ account: String) throws {
    let status = delete(item(account))
    guard status == 0 else { throw Failure(status: status) }
  }
}

private func migrateSafely(_ vault: some Vault) async throws {
  guard let token = try vault.read("old") else { return }
  await Task.yield()
  try vault.add(token, as: "new")
  if try vault.read("new") == token { try vault.delete("old") }
}

private func migrateCarelessly(_ vault: some Vault) throws {
  guard let token = try vault.read("old") else { return }
  try vault.delete("old")
  try vault.add(token, as: "new")
}

@Suite struct MigrationDrillTests {
  private var drill: MigrationDrill {
    var drill = MigrationDrill()
    drill.secret(
      "token", from: .keychain(service: "auth", account: "old"),
      to: .keychain(service: "auth", account: "new"))
    return drill
  }

  @Test func aSafeMigrationPasses() async {
    let outcome = await drill.verify { try await migrateSafely($0.keychain) }
    #expect(outcome.passed)
    #expect(outcome.launches > 30)
  }

  @Test func findingsAreRecordedAsFailuresAtTheCall() async {
    await withKnownIssue {
      await drill.verify { try migrateCarelessly($0.keychain) }
    } matching: {
      $0.sourceLocation?.fileName == "MigrationDrillTests.swift"
    }
    let outcome = await drill.explore { try migrateCarelessly($0.keychain) }
    #expect(outcome.findings.map(\.check) == ["order", "preserved"])
  }

  @Test func anEncryptedValueIsFollowedThroughRead() async {
    func drill(read: @escaping @Sendable (Storage) throws -> Data?) async -> [String] {
      var drill = MigrationDrill()
      drill.secret(
        "token", from: .defaults("token"), to: .keychain(service: "auth", account: "new"),
        read: read)
      let outcome = await drill.explore { storage in
        guard let token = storage.defaults.string(forKey: "token") else { return }
        let sealed = Data(token.utf8.map { $0 ^ 0x55 })
        try storage.keychain.add(sealed, as: "new")
        if try storage.keychain.read("new") == sealed {
          storage.defaults.removeObject(forKey: "token")
        }
      }
      return outcome.findings.filter(\.isFailure).map(\.check)
    }
    #expect(await drill { try $0.keychain.read("new").map { Data($0.map { $0 ^ 0x55 }) } } == [])
    #expect(await drill { try $0.keychain.read("new") }.contains("preserved"))
  }

  @Test func aDamagedValueMustSurviveToo() async {
    let outcome = await drill.explore { storage in
      if let token = try storage.keychain.read("old"), String(data: token, encoding: .utf8) == nil {
        return try storage.keychain.delete("old")
      }
      try await migrateSafely(storage.keychain)
    }
    #expect(outcome.findings.map(\.check) == ["preserved"])
    #expect(outcome.findings.first?.text.contains("not UTF-8") == true)
  }

  @Test func aDamagedValueDoesNotHideTheLossOfASoundOne() async {
    let outcome = await drill.explore { storage in
      guard let token = try storage.keychain.read("old") else { return }
      if String(data: token, encoding: .utf8) != nil { try? storage.keychain.add(token, as: "new") }
      try storage.keychain.delete("old")
    }
    #expect(outcome.findings.last?.text.contains("the next call fails") == true)
  }

  @Test func aLaunchThatTouchesNothingDoesNotPass() async {
    #expect(await drill.explore { _ in }.findings.map(\.check) == ["incomplete"])
  }

  @Test func theDeviceInjectsErrorsCountsCallsAndLocks() throws {
    let device = ModelDevice()
    let keychain = device.storage.keychain
    device.failNext(.add, with: -34_018)
    #expect(throws: Failure.self) { try keychain.add(Data("value".utf8), as: "a") }
    try keychain.add(Data("value".utf8), as: "a")
    #expect(device.callCount(of: .add) == 2)
    device.lock()
    #expect(#expect(throws: Failure.self) { try keychain.read("a") }?.status == -25_308)
    device.unlock()
    #expect(try keychain.read("a") == Data("value".utf8))
  }

  @Test func defaultsKeepTheirTypesAndAreSealedAfterAReboot() {
    let device = ModelDevice()
    let defaults = device.storage.defaults
    defaults.set(true, forKey: "flag")
    defaults.set(1, forKey: "number")
    #expect(defaults.object(forKey: "flag") is Bool)
    #expect(defaults.string(forKey: "number") == "1")
    device.reboot()
    #expect(!defaults.bool(forKey: "flag"))
    device.unlock()
    #expect(defaults.bool(forKey: "flag"))
  }
}

@Suite struct LifeAfterTheUpdateTests {
  private var drill: MigrationDrill {
    var drill = MigrationDrill()
    drill.depth = 0
    drill.secret(
      "token", from: .keychain(service: "auth", account: "old"),
      to: .keychain(service: "auth", account: "new"), keep: true)
    return drill
  }

  @Test(arguments: [(["new"], ["erasable"]), (["old", "new"], [])])
  func aSignOutMustRemoveEveryCopy(accounts: [String], checks: [String]) async {
    var drill = drill
    drill.erase("token") { storage in
      for account in accounts { try storage.keychain.delete(account) }
    }
    let outcome = await drill.explore { storage in
      if let token = try storage.keychain.read("old") { try storage.keychain.add(token, as: "new") }
    }
    #expect(outcome.findings.map(\.check) == checks)
    #expect(outcome.notes.isEmpty)
  }

  @Test func callsFromSeveralTasksAreNoted() async {
    let outcome = await drill.explore { storage in
      async let early = storage.keychain.read("old")
      _ = try await early
      try await migrateSafely(storage.keychain)
    }
    #expect(outcome.notes.count { $0.contains("races between them are not judged") } == 1)
  }
}
