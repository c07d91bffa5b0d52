import AppleFormats
import Basics
import Foundation
import OSSupport

/// Reads the list of an .xcworkspace, which is XML with groups and file references.
enum WorkspaceFile {
  private static let entities: [(String, String)] = [
    ("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&apos;", "'"), ("&amp;", "&"),
  ]

  /// The paths that the workspace refers to.
  static func members(of workspace: String, in tree: ProjectTree) throws(InputError) -> [String] {
    let file = Paths.join(workspace, "contents.xcworkspacedata")
    let text = try tree.text(of: file)
    return try Malformed.blaming(file) {
      try members(in: text, container: Paths.parent(of: workspace))
    }
  }

  private static func members(in text: String, container: String) throws(Malformed) -> [String] {
    var cursor = TextCursor(Array(text.utf8), of: "the workspace")
    var groups: [String] = []
    var members: [String] = []
    while true {
      _ = cursor.take { $0 != UInt8(ascii: "<") }
      if cursor.skip("<!--") {
        _ = try cursor.take(through: "-->")
        continue
      }
      guard cursor.skip("<") else { throw cursor.damaged("</Workspace> is missing") }
      let tag = try cursor.text(cursor.take(through: ">"))
      let name = tag.prefix { !$0.isWhitespace }
      let path = path(in: tag, group: groups.last ?? container, container: container)
      switch name {
      case "/Workspace": return members
      case "Group", "FileSystemSynchronizedGroup":
        if name != "Group", let path { members.append(path) }
        if !tag.hasSuffix("/") { groups.append(path ?? groups.last ?? container) }
      case "/Group", "/FileSystemSynchronizedGroup":
        guard groups.popLast() != nil else { throw cursor.damaged("a group ends twice") }
      case "FileRef":
        guard let path else { throw cursor.damaged("a FileRef has no location") }
        members.append(path)
      default: break
      }
    }
  }

  private static func path(in tag: String, group: String, container: String) -> String? {
    guard let match = tag.firstMatch(of: /location\s*=\s*(["'])(\w+):(.*?)\1/) else { return nil }
    let path = entities.reduce(String(match.3)) { $0.replacingOccurrences(of: $1.0, with: $1.1) }
    switch match.2 {
    case "group": return Paths.join(group, path)
    // The workspace inside a project means that project.
    case "self": return container
    default: return Paths.join(container, path)
    }
  }
}
