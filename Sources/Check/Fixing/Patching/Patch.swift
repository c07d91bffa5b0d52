import OSSupport
import Projects

/// Changes to some of the user's files. It touches none until it is written.
package struct Patch {
  /// By real path.
  private var files: [String: FilePatch] = [:]
  /// What each part of it does, in words.
  package private(set) var summaries: [String] = []

  package var isEmpty: Bool { files.isEmpty }
  package var paths: [String] { files.keys.sorted() }

  /// What tells it from every other patch.
  var contents: [String: String] { files.mapValues(\.text) }

  /// `candidate` was written for the tree as this patch leaves it.
  func adding(_ candidate: Candidate) throws -> Patch {
    var patch = self
    for (path, change) in candidate.changes {
      var file =
        try files[Paths.resolved(path) ?? path] ?? FilePatch(of: path, readAs: change.original)
      file.text = change.edited
      patch.files[file.path] = file
    }
    patch.summaries.append(candidate.summary)
    return patch
  }

  /// Writes the patched files into a folder, and gives each copy by the real path of its original.
  func copy(into folder: String) throws -> [String: String] {
    var copies: [String: String] = [:]
    for file in files.values {
      let copy = Paths.join(folder, String(file.path.dropFirst()))
      try AtomicFile.write(file.bytes, to: copy)
      copies[file.path] = copy
    }
    return copies
  }

  /// For `git apply`, which takes paths from the top of a repository, or else from where it is run.
  package func diff(environment: [String: String]) -> String {
    let repository = paths.first.flatMap { try? Repository(around: $0, environment: environment) }
    let root = Paths.resolved(repository?.folder ?? ".") ?? "/"
    return files.values.sorted { $0.path < $1.path }.map { file in
      let name = Paths.relative(file.path, to: root)
      let (old, new) = (Self.quoted("a/" + name), Self.quoted("b/" + name))
      return "diff --git \(old) \(new)\n--- \(old)\n+++ \(new)\n" + file.hunks
    }.joined()
  }

  /// Writes nothing unless every file is as it was read.
  package func write() throws {
    for file in files.values { try file.requireUnchanged() }
    for file in files.values { try file.write() }
  }

  private static func quoted(_ path: String) -> String {
    func isPlain(_ byte: UInt8) -> Bool { byte >= 0x20 && byte != 0x22 && byte != 0x5C }
    guard path.contains(" ") || !path.utf8.allSatisfy(isPlain) else { return path }
    let bytes = path.utf8.flatMap { byte -> [UInt8] in
      let octal = "00" + String(byte, radix: 8)
      return isPlain(byte) ? [byte] : Array(("\\" + octal.suffix(3)).utf8)
    }
    return "\"" + String(decoding: bytes, as: UTF8.self) + "\""
  }
}
