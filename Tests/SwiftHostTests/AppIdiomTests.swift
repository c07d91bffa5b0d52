import Scenarios
import SwiftHost
import Testing
import Wire

/// Shapes that shipping apps have, each reduced to a few lines.
@Suite(.needsLinux) struct AppIdiomTests {
  private static let wrapper = """
    struct Locker {
      func _getText(_ key: String) -> String? { UserDefaults.standard.string(forKey: key) }
      func _remove(_ key: String) { UserDefaults.standard.removeObject(forKey: key) }
      func retrieve() -> String? {
        _remove("getter")  // getter
        return nil
      }
      func set(_ number: Int) { set(String(number)) }
      func set(_ text: String) {
        _remove("overload")  // overload
      }
      func start() { updateProtection() }
      func updateProtection() {
        _ = _getText("manager")
        _remove("manager")  // manager
      }
      func saveOver() { if _getText("setter") == nil { _remove("setter") } }
    }
    """
  private static let caller = """
    func signIn() {
      _ = Locker().retrieve()
      copyTokens()
      Locker().saveOver()  // setter
    }
    func copyTokens() {
      defer { Locker()._remove("underscore") }  // underscore
      _ = Locker()._getText("underscore")
    }
    """

  @Test func aDeleteIsBlamedOnTheFunctionThatChoseIt() throws {
    let files = ["App/KeychainLocker.swift": Self.wrapper, "App/Session.swift": Self.caller]
    let project = try Project(files, launch: "signIn(); Locker().set(1); Locker().start()")
    let build = try project.build()
    var comments: [String] = []
    for exchange in try Trial(build).exchanges {
      guard case .writeDefault(_, _, nil) = exchange.call else { continue }
      let position = try #require(build.frames(at: exchange.site).first?.position)
      let text = try #require(files.first { position.file.hasSuffix($0.key) }?.value)
      let line = try text.split(separator: "\n")[#require(position.line) - 1]
      comments.append(line.split(separator: "// ").last.map(String.init) ?? "")
    }
    #expect(comments == ["getter", "underscore", "setter", "overload", "manager"])
  }

  @Test func codeWrittenOnlyForApplePlatformsRunsUnedited() throws {
    let source = """
      #if !os(Linux) && !os(Android)
      public import Foundation

      enum Team: String { case old = "OLD.app" }
      struct Refusal: Error, Equatable { static let missing = Refusal() }

      @objc(Shelf) @objcMembers final class Shelf: NSObject {
        func note(_ key: String, if holds: Bool) {
          if holds { UserDefaults.standard.set(true, forKey: key) }
        }

        @objc func run() throws {
          let name = try NSKeyedArchiver.archivedData(
            withRootObject: "pin", requiringSecureCoding: false)
          let item: [CFString: Any] = [kSecClass: kSecClassGenericPassword, kSecAttrAccount: name]
          note("added", if: SecItemAdd(item as CFDictionary, nil) == noErr)

          var found: AnyObject?
          var all = item
          all[kSecMatchLimit] = kSecMatchLimitAll
          all[kSecReturnAttributes] = true
          SecItemCopyMatching(all as CFDictionary, &found)
          let row = (found as? NSArray)?.firstObject as? NSDictionary
          let account = row?[kSecAttrAccount] as? Data ?? Data()
          let text = try NSKeyedUnarchiver.unarchivedObject(ofClass: NSString.self, from: account)
          note("archived account", if: text == "pin")

          all[kSecAttrAccessGroup] = Team.old as AnyObject
          note("enum as group", if: SecItemCopyMatching(all as CFDictionary, nil) == errSecParam)

          do { throw Refusal.missing } catch .missing as Refusal { note("caught", if: true) }
        }
      }
      #endif
      """
    let project = try Project(["App/Shelf.swift": source], launch: "try Shelf().run()")
    let trial = try Trial(project.build())
    #expect(trial.marks == ["added", "archived account", "enum as group", "caught"])
  }
}
