import Foundation
import OSSupport
import Results
import Testing

extension Workspace {
  /// An app and its share extension, which have one account in a keychain group. Not yet released.
  static func withExtension() throws -> Workspace {
    let app = try Workspace()
    for (path, text) in try UpdatePair(name: "life-library-default-follows-bundle").tree("fixed") {
      try app.write(text, to: path)
    }
    return app
  }
}

@Suite(.needsLinux) struct ExtensionTests {
  private static let account: String = "Shared/SyncAccount.swift"
  private static let controller: String = "Send/SendViewController.swift"
  private static let ownReader: String = """
    import Foundation

    enum Sender {
      static func token() throws -> String? {
        try KeyBox(service: "com.example.app").data(for: "sync").map {
          String(decoding: $0, as: UTF8.self)
        }
      }
    }
    """
  private static let migration: String = """
    import Foundation

    func moveToken() throws {
      let (old, new) = (KeyBox(service: "com.example.app"), KeyBox(service: "com.example.sync"))
      guard let token = try old.data(for: "sync") else { return }
      if try new.data(for: "sync") == nil { try new.set(token, for: "sync") }
      if try new.data(for: "sync") != nil { try old.remove("sync") }
    }
    """

  private let app: Workspace

  init() throws {
    app = try Workspace.withExtension()
  }

  private func check(_ arguments: String...) throws -> (status: Int32, report: RunReport) {
    try app.check(["--depth", "0"] + arguments)
  }

  private func giveExtensionItsOwnReader() throws {
    try app.write(Self.ownReader, to: "Send/Sender.swift")
    try app.replace("SyncAccount.shared.token()", with: "Sender.token()", in: Self.controller)
  }

  private func moveTokenInTheApp() throws {
    try app.write(Self.migration, to: "App/Move.swift")
    try app.replace(
      "isSignedIn = (try?", with: "try? moveToken()\nisSignedIn = (try?",
      in: "App/AppDelegate.swift")
    try app.replace("com.example.app", with: "com.example.sync", in: Self.account)
  }

  @Test func anExtensionThatLosesItsGroupFailsAlsoInAPullRequest() throws {
    try app.release("1.0")
    try app.commit("The base")
    try app.replace("com.example.shared", with: "com.example.send", in: "Send/Send.entitlements")
    let (status, report) = try check("--since", "HEAD")
    #expect(status == 1)
    #expect(report.errors.first?.location.file.text == "Send/Send.entitlements")
  }

  @Test func anExtensionMustFollowTheAppsMoveOnceTheAppHasRun() throws {
    try giveExtensionItsOwnReader()
    try app.release("1.0")
    try moveTokenInTheApp()
    let (status, report) = try check()
    #expect(status == 1)
    let error = try #require(report.errors.first { $0.message.text.contains("in Send") })
    #expect(try app.keydrill("replay", error.case).status == 1)

    try app.replace("com.example.app", with: "com.example.sync", in: "Send/Sender.swift")
    let followed = try app.check("--depth", "1")
    #expect(followed.status == 0, "\(followed.report.scenarios.flatMap(\.problems))")
  }

  @Test func codeThatAnExtensionNeverCallsIsNotItsReader() throws {
    try app.replace("SyncAccount.shared.token()", with: "Int(\"1\")", in: Self.controller)
    try app.release("1.0")
    try app.replace("com.example.shared", with: "com.example.send", in: "Send/Send.entitlements")
    #expect(try check().status == 0)
  }

  @Test func aSecretThatOnlyTheExtensionReadsIsFollowed() throws {
    try giveExtensionItsOwnReader()
    try app.replace("try box.data(for: \"sync\")", with: "Data?.none", in: Self.account)
    try app.replace(
      "isSignedIn = (try? SyncAccount.shared.token()) != nil\n        return true\n    }",
      with:
        "return true\n}\n@objc func signIn(_ token: String) { try? SyncAccount.shared.connect(token: token) }",
      in: "App/AppDelegate.swift")
    try app.release("1.0")
    try app.replace("UTF8.self)", with: "Unicode.UTF8.self)", in: "Send/Sender.swift")
    let sound = try check()
    #expect(sound.status == 0, "\(sound.report.scenarios.flatMap(\.problems))")
    #expect(sound.report.scenarios.flatMap(\.findings).isEmpty)
    try app.replace("\"sync\"", with: "\"token\"", in: "Send/Sender.swift")
    let (status, report) = try check()
    #expect(status == 1 && report.errors.first?.location.file.text == "Send/Sender.swift")
  }

  @Test func aChangedReadOfWhatNothingWasSeenToSaveIsNotJudged() throws {
    try giveExtensionItsOwnReader()
    try app.replace("\"sync\"", with: "\"push\"", in: "Send/Sender.swift")
    try app.release("1.0")
    try app.replace("\"push\"", with: "\"apns\"", in: "Send/Sender.swift")
    let (status, report) = try check()
    #expect(status == 3 && report.status(of: "Sender.token() in Send") == .notJudged)
  }

  @Test func aSecretThatOnlyTheExtensionKeepsIsFollowed() throws {
    let own = """
      import UIKit

      final class Devices: NSObject {
        private let box = KeyBox(service: "devices")
        @objc func pair(secret: String) throws { try box.set(Data(secret.utf8), for: "pairing") }
        @objc func secret() -> String? {
          (try? box.data(for: "pairing")).map { String(decoding: $0, as: UTF8.self) }
        }
      }
      """
    try app.write(own, to: "Send/Devices.swift")
    try app.release("1.0")
    try app.replace("\"devices\"", with: "\"peers\"", in: "Send/Devices.swift")
    let (status, report) = try check()
    #expect(status == 1 && report.errors.first?.location.file.text == "Send/Devices.swift")
  }

  @Test func aNewExtensionMustNotWipeWhatTheAppSaved() throws {
    let controller = try app.read(Self.controller)
    try app.replace("SyncAccount.shared.token()", with: "Int(\"1\")", in: Self.controller)
    let wipe = """
      box = KeyBox(service: "com.example.app")
      if !UserDefaults.standard.bool(forKey: "hasRun") {
        try? box.remove("sync")
        UserDefaults.standard.set(true, forKey: "hasRun")
      }
      """
    try app.replace("box = KeyBox(service: \"com.example.app\")", with: wipe, in: Self.account)
    try app.release("1.0")
    try app.write(controller, to: Self.controller)
    let (status, report) = try check()
    #expect(status == 1, "\(report.scenarios.flatMap(\.problems))")
  }

  @Test func aReaderThatCannotRunIsUnchangedOnlyWhileTheSecretStays() throws {
    try app.replace("SyncAccount.shared.token()", with: "Int(\"1\")", in: Self.controller)
    try app.write(
      "@implementation Reader\n+ (void)read { SecItemCopyMatching(query, &found); }\n@end\n",
      to: "Send/Reader.m")
    try app.release("1.0")
    try app.replace("func disconnect", with: "func signOut", in: Self.account)
    let kept = try check()
    #expect(kept.status == 0 && kept.report.status(of: "Reader.m in Send") == .unchanged)
    try moveTokenInTheApp()
    let moved = try check()
    #expect(moved.status == 3 && moved.report.status(of: "Reader.m in Send") == .notJudged)
  }

  @Test func anUnchangedExtensionOfAnUnchangedAppIsNotRun() throws {
    try app.release("1.0")
    try app.replace("Send to a device", with: "Share", in: Self.controller)
    try app.write("let greeting = \"Hello\"", to: "Send/Greeting.swift")
    let (status, report) = try check()
    #expect(status == 0)
    #expect(report.status(of: "SyncAccount.token() in Send") == .unchanged)
  }

  @Test func initWritesAnExtensionAsAProcess() throws {
    try app.release("1.0")
    try app.replace("\"com.example.app\"", with: "Bundle.main.bundleIdentifier!", in: Self.account)
    #expect(try app.keydrill("init").status == 0)
    let failed = try app.report("--depth", "0").scenarios.filter { $0.verdict != .pass }
    #expect(failed.map(\.verdict) == [.fail])
    #expect(try app.read(try #require(failed.first).file.text).contains("processes:"))
  }
}
