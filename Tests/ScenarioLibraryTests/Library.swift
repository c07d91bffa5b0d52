import Foundation
import OSSupport

/// The scenarios that ship with keydrill.
enum Library {
  static let checkout: String = URL(fileURLWithPath: #filePath).resolvingSymlinksInPath()
    .deletingLastPathComponent().deletingLastPathComponent().deletingLastPathComponent().path

  static let recipes: [String] = names(in: "recipes")
  /// The field bugs, each of which has a twin named `NAME-fixed`.
  static let bugs: [String] = names(in: "field").filter { !$0.hasSuffix("-fixed") }

  /// The names of a folder's scenarios, without their extension.
  static func names(in folder: String) -> [String] {
    Paths.names(in: "\(checkout)/scenarios/\(folder)").filter { $0.hasSuffix(".yaml") }
      .map { String($0.dropLast(".yaml".count)) }
  }

  static func path(_ folder: String, _ name: String) -> String {
    "\(checkout)/scenarios/\(folder)/\(name).yaml"
  }
}
