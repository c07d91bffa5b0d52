import Foundation
import OSSupport

/// Writes the scenarios that are measured. Each moves its secrets safely, so the search is whole.
struct Workload {
  enum Source: String {
    case keychain
    case defaults
  }

  let folder: String

  func steps(secrets count: Int, from source: Source = .keychain, named name: String? = nil) throws
    -> String
  {
    let moves = (0..<count).map { "{ move: s\($0) }" }.joined(separator: ", ")
    return try write(
      name ?? "steps-\(count)-\(source).yaml", scenario(count, source, body: "steps: [\(moves)]"))
  }

  func swift(secrets count: Int, from source: Source = .keychain) throws -> String {
    _ = try write("Migration.swift", Self.migration)
    let launch = "try migrate(\(count), fromDefaults: \(source == .defaults))"
    let body = "swift: { sources: [Migration.swift], launch: '\(launch)' }"
    return try write("swift-\(count)-\(source).yaml", scenario(count, source, body: body))
  }

  /// One token, moved after some steps that each read a flag and then write a setting and the flag.
  func swift(oneTimeSteps count: Int) throws -> String {
    _ = try write("Migration.swift", Self.migration)
    _ = try write("Settings.swift", Self.settings)
    let launch = "applySettings(\(count)); try migrate(1, fromDefaults: true)"
    let body = "swift: { sources: [Migration.swift, Settings.swift], launch: '\(launch)' }"
    return try write("settings-\(count).yaml", scenario(1, .defaults, body: body))
  }

  func files(_ count: Int) throws -> String {
    let name = "files-\(count)"
    try FileManager.default.createDirectory(
      atPath: Paths.join(folder, name), withIntermediateDirectories: true)
    for index in 0..<count { _ = try steps(secrets: 1, named: "\(name)/\(index).yaml") }
    return Paths.join(folder, name)
  }

  private func scenario(_ count: Int, _ source: Source, body: String) -> String {
    let secrets = (0..<count).map { index in
      let from = source == .keychain ? "service: old, account: s\(index)" : "defaults: s\(index)"
      return "  s\(index): { from: { \(from) }, to: { service: new, account: s\(index) } }\n"
    }
    return "secrets:\n\(secrets.joined())builds:\n  - id: old\n  - id: new\n    \(body)\n"
  }

  private func write(_ name: String, _ text: String) throws -> String {
    let path = Paths.join(folder, name)
    try Data(text.utf8).write(to: URL(fileURLWithPath: path))
    return path
  }

  private static let settings: String = """
    import Foundation

    func applySettings(_ count: Int) {
      let defaults = UserDefaults.standard
      for step in 0..<count where !defaults.bool(forKey: "didStep\\(step)") {
        defaults.set(step, forKey: "setting\\(step)")
        defaults.set(true, forKey: "didStep\\(step)")
      }
    }
    """

  static let migration: String = """
    import Foundation
    import Security

    struct Failure: Error {}

    func item(_ service: String, _ account: String, _ more: [CFString: Any] = [:]) -> CFDictionary {
      let item: [CFString: Any] = [
        kSecClass: kSecClassGenericPassword, kSecAttrService: service, kSecAttrAccount: account,
      ]
      return item.merging(more) { $1 } as CFDictionary
    }

    func read(_ service: String, _ account: String) throws -> Data? {
      var result: CFTypeRef?
      let status = SecItemCopyMatching(item(service, account, [kSecReturnData: true]), &result)
      guard status == errSecSuccess || status == errSecItemNotFound else { throw Failure() }
      return result as? Data
    }

    func migrate(_ count: Int, fromDefaults: Bool) throws {
      for account in (0..<count).map({ "s\\($0)" }) {
        let text = fromDefaults ? UserDefaults.standard.string(forKey: account) : nil
        guard let value = fromDefaults ? text.map({ Data($0.utf8) }) : try read("old", account)
        else { continue }
        let status = SecItemAdd(item("new", account, [kSecValueData: value]), nil)
        guard status == errSecSuccess || status == errSecDuplicateItem,
          try read("new", account) == value
        else { throw Failure() }
        if fromDefaults {
          UserDefaults.standard.removeObject(forKey: account)
        } else if SecItemDelete(item("old", account)) != errSecSuccess {
          throw Failure()
        }
      }
    }
    """
}
