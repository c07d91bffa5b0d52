import Basics
import Foundation
import OSSupport
import SourceLexer
import Testing

/// A folder of Tests/Updates: a small app as it was released, and one or two updates of it.
struct UpdatePair: CustomTestStringConvertible {
  /// Text by relative path.
  typealias Tree = [String: String]

  private static let root = Paths.join(checkout, "Tests/Updates")
  static let all = Paths.names(in: root).sorted().map(UpdatePair.init)

  let name: String

  var testDescription: String { name }

  func has(_ entry: String) -> Bool { Paths.exists("\(Self.root)/\(name)/\(entry)") }

  func tree(_ variant: String) throws -> Tree {
    let folder = "\(Self.root)/\(name)/\(variant)"
    let files = try FileManager.default.subpathsOfDirectory(atPath: folder)
      .filter { !Paths.isFolder(Paths.join(folder, $0)) }
    return try files.reduce(into: [:]) {
      $0[$1] = try TextFile.read(Paths.join(folder, $1), limit: 1 << 20)
    }
  }

  /// A repository in which `old` is the release 1.0, and `new` is the next commit.
  static func workspace(from old: Tree, to new: Tree) throws -> Workspace {
    let app = try Workspace()
    for (path, text) in old { try app.write(text, to: path) }
    try app.release("1.0")
    try app.git("rm", "-rq", ".")
    for (path, text) in new { try app.write(text, to: path) }
    try app.commit("The update")
    return app
  }
}

/// Gives each type and function of an app a meaningless name. What is stored keeps its own.
struct Renamer {
  /// The names that the system has too, or calls.
  private static let kept: Set<String> = [
    "application", "applicationDidBecomeActive", "CodingKeys", "data", "encode", "remove", "set",
    "string", "write", "read", "update", "removeAll", "start", "load", "key", "value", "Key", "add",
  ]

  private var names: [String: String] = [:]

  init(_ trees: [UpdatePair.Tree], seed: UInt64) {
    var random = SeededRandom(seed: seed)
    let sources = trees.flatMap { $0.filter { $0.key.hasSuffix(".swift") }.values }.map {
      LexedSource($0)
    }
    let declared = sources.flatMap { source in
      source.tokens.indices.filter {
        ["class", "struct", "enum", "protocol", "func"].contains(source[$0].text)
      }
      .map { source[$0 + 1] }.filter(\.isWord).map(\.text)
    }
    // A case or a property may be a stored name, and so a function that is spelled like one stays.
    let stored = sources.flatMap { source in
      source.tokens.indices.filter { ["case", "let", "var"].contains(source[$0].text) }.map {
        source[$0 + 1].text
      }
    }
    for name in Set(declared).subtracting(Self.kept).subtracting(stored).sorted() {
      names[name] =
        (name.first?.isUppercase == true ? "T" : "f") + String(random.next() % 1_000_000)
    }
  }

  var count: Int { names.count }

  func renamed(_ tree: UpdatePair.Tree) -> UpdatePair.Tree {
    tree.reduce(into: [:]) { result, file in
      let source = LexedSource(file.value)
      var bytes = source.bytes
      for token in source.tokens.reversed() where token.isWord && file.key.hasSuffix(".swift") {
        if let name = names[token.text] { bytes.replaceSubrange(token.bytes, with: name.utf8) }
      }
      result[file.key] = String(decoding: bytes, as: UTF8.self)
    }
  }
}
