import Basics
import Foundation
import OSSupport

/// Writes a commit's files into a folder. Nothing is checked out, so no hook or filter runs.
struct CommitCopier: Sendable {
  private static let suffixes: [String] =
    ProjectTree.foreignExtensions + [
      ".swift", ".h", ".pbxproj", ".xcworkspacedata", ".xcscheme", ".xcconfig", ".entitlements",
      ".plist", ".resolved", ".lock", ".yml", ".yaml", ".podspec", ".podspec.json",
    ]

  /// Absolute, with links resolved.
  let folder: String

  static func isCodeOrSettings(_ path: String) -> Bool { suffixes.contains(where: path.hasSuffix) }

  /// Copies the wanted files, and every link.
  func copy(_ listing: CommitListing, where isWanted: (String) -> Bool) throws {
    for part in listing.parts {
      try copy(part.files.filter { !$0.isLink && isWanted($0.path) }, from: part.repository)
    }
    for part in listing.parts { try copy(part.files.filter(\.isLink), from: part.repository) }
  }

  func copy(_ files: [CommitListing.File], from repository: Repository) throws {
    guard !files.isEmpty else { return }
    let request = Data(files.map { $0.object + "\n" }.joined().utf8)
    var rest = try repository.run(["cat-file", "--batch"], input: request)[...]
    for file in files {
      let header = rest.prefix { $0 != 0x0A }
      let size = String(decoding: header, as: UTF8.self).split(separator: " ").last
      guard let size = size.flatMap({ Int($0) }) else {
        throw NoVerdict("git cannot read \(file.path)")
      }
      try write(rest.dropFirst(header.count + 1).prefix(size), to: file.path, isLink: file.isLink)
      rest = rest.dropFirst(header.count + size + 2)
    }
  }

  /// No file is written through a link.
  func write(_ contents: Data, to relative: String, isLink: Bool = false) throws {
    let path = Paths.join(folder, relative)
    let above = sequence(first: Paths.parent(of: path), next: Paths.parent)
    guard above.first(where: Paths.exists).map(holds) == true, !Paths.isLink(path) else { return }
    try FileManager.default.createDirectory(
      atPath: Paths.parent(of: path), withIntermediateDirectories: true)
    if isLink {
      symlink(String(decoding: contents, as: UTF8.self), path)
    } else {
      try AtomicFile.write(contents, to: path)
    }
  }

  /// Whether a path is there, is inside the folder, and is not reached by a link.
  func holds(_ path: String) -> Bool {
    Paths.resolved(path) == path && (path + "/").hasPrefix(folder + "/")
  }
}
