import Basics
import Foundation
import OSSupport

/// One `NAME[condition] = value`, from a project or an xcconfig file.
struct SettingAssignment: Sendable {
  let name: String
  let value: String
  let position: SourcePosition
  /// Patterns by what they test, such as `sdk`.
  let conditions: [String: String]

  /// Nil if `key` is not a name followed by conditions.
  init?(key: some StringProtocol, value: String, at position: SourcePosition) {
    let key = String(key).filter { !$0.isWhitespace }
    name = String(key.prefix { $0 != "[" })
    let rest = key.dropFirst(name.count)
    let tests = rest.split(whereSeparator: "[],".contains).map { $0.split(separator: "=") }
    guard !name.isEmpty, rest.isEmpty || rest.hasSuffix("]"), tests.allSatisfy({ $0.count == 2 })
    else { return nil }
    conditions = Dictionary(tests.map { (String($0[0]), String($0[1])) }) { $1 }
    self.value = value
    self.position = position
  }

  /// Whether it holds in a build for an iPhone.
  func applies(to configuration: String) -> Bool {
    let facts = [
      "sdk": XcodeDefaults.sdk, "arch": "arm64", "config": configuration, "variant": "normal",
    ]
    return conditions.allSatisfy { Glob.matches(name: facts[$0.key] ?? "", pattern: $0.value) }
  }
}
