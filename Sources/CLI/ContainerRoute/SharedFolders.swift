import Basics
import Foundation
import OSSupport
import YAMLTree

/// The folders that a container is given. Each has the same path inside, so reports need no change.
package struct SharedFolders {
  /// More folders to read, separated by colons.
  package static let variable: String = "KEYDRILL_MOUNTS"

  private var readable: Set<String> = []
  private var writable: Set<String> = []

  /// The image's own, which a folder of the same name would hide.
  private static let systemFolders: Set<String> = [
    "bin", "dev", "etc", "lib", "proc", "sbin", "sys", "usr",
  ]

  package init() {}

  /// Lets the container read `path`, and the rest of its git repository if it is in one.
  package mutating func read(_ path: String) {
    let written = Paths.absolute(path)
    guard let real = Paths.resolved(written) else { return }
    for path in [written, real] {
      // A project's sources lie beside it.
      let isProject = [".xcodeproj", ".xcworkspace"].contains(where: path.hasSuffix)
      let folder = Paths.isFolder(path) && !isProject ? path : Paths.parent(of: path)
      let root = Self.repository(around: folder) ?? folder
      guard Self.canShare(root), readable.insert(root).inserted else { continue }
      // A worktree or a submodule keeps its history in another folder.
      let link = (try? TextFile.read(root + "/.git", limit: 4096))?.split(separator: "\n").first
      if let link, link.hasPrefix("gitdir: ") {
        read(Paths.join(root, String(link.trimmingPrefix("gitdir: "))))
      }
    }
  }

  /// Lets it read a scenario, and whatever the scenario names outside its own folder.
  package mutating func read(scenario path: String) {
    read(path)
    guard let text = try? TextFile.read(path, limit: 64 << 20),
      let root = YAMLDocument(text: text, file: path).root
    else { return }
    for named in Self.texts(in: root["builds"]) where named.hasPrefix("/") || named.hasPrefix("..")
    {
      let fixedPart = named.prefix { !"*?[{".contains($0) }
      let target = Paths.join(Paths.parent(of: Paths.absolute(path)), String(fixedPart))
      read(Paths.exists(target) ? target : Paths.parent(of: target))
    }
    // A secret's value can come from a file too.
    for named in Self.texts(in: root["secrets"]) where named.hasPrefix("../") {
      read(Paths.join(Paths.parent(of: path), named))
    }
  }

  /// Lets it write in `folder`, which is made now: an engine would make it for root, or refuse.
  package mutating func write(in folder: String) throws {
    let path = Paths.absolute(folder)
    try? FileManager.default.createDirectory(atPath: path, withIntermediateDirectories: true)
    guard Paths.isFolder(path), access(path, W_OK) == 0 else {
      throw NoVerdict("--container cannot write in this folder", at: SourcePosition(file: folder))
    }
    writable.insert(path)
  }

  /// The options of `run`, with each folder before those inside it.
  func volumeOptions() throws(InputError) -> [String] {
    var options: [String] = []
    for folder in readable.union(writable).sorted() where !isCovered(folder) {
      let source = Paths.resolved(folder) ?? folder
      guard !(source + folder).contains(":") else {
        throw InputError(
          "a folder with a colon in its path cannot be given to a container",
          at: SourcePosition(file: folder), help: "rename it")
      }
      options += ["--volume", "\(source):\(folder)\(writable.contains(folder) ? "" : ":ro")"]
    }
    return options
  }

  /// Whether a folder above it already gives as much.
  private func isCovered(_ folder: String) -> Bool {
    let wider = writable.contains(folder) ? writable : readable.union(writable)
    return wider.contains { folder.hasPrefix($0 + "/") }
  }

  private static func canShare(_ folder: String) -> Bool {
    let parts = Paths.components(of: folder)
    return !parts.isEmpty && (parts.count > 2 || !systemFolders.contains(parts[0]))
  }

  private static func repository(around folder: String) -> String? {
    sequence(first: folder) { $0 == "/" ? nil : Paths.parent(of: $0) }
      .first { Paths.exists($0 + "/.git") }
  }

  private static func texts(in node: YAMLNode?) -> [String] {
    switch node?.content {
    case nil: []
    case .scalar(let text, _): [text]
    case .sequence(let items): items.flatMap(texts)
    case .mapping(let entries): entries.map(\.value).flatMap(texts)
    }
  }
}
