import Basics
import Foundation
import SourceLexer

/// A file of Objective-C or C, which keydrill compares and cannot run.
package struct ForeignFile {
  package let path: String
  package let isDependency: Bool
  private let text: String

  package init(path: String, text: String, isDependency: Bool) {
    self.path = path
    self.text = text
    self.isDependency = isDependency
  }

  /// The classes that it implements.
  package var types: [String] {
    let source = LexedSource(text, language: .objectiveC)
    return source.tokens.indices.filter { source.matches("@", "implementation", at: $0) }
      .filter { source[$0 + 3].text != "(" }.map { source[$0 + 2].text }
  }

  /// Of its code, without comments and layout.
  package var hash: UInt64 {
    let source = LexedSource(text, language: .objectiveC)
    var hash = StableHash()
    for token in source.tokens { hash.add(source.bytes[token.bytes]) }
    return hash.value
  }

  /// Those that call the keychain, and the project's own that use a class which does.
  package static func usingKeychain(among files: [ForeignFile]) -> [ForeignFile] {
    let direct = files.filter { $0.text.contains("SecItem") }
    let wrappers = direct.flatMap(\.types)
    return files.filter { file in
      guard !direct.contains(where: { $0.path == file.path }) else { return true }
      return !file.isDependency
        && (wrappers.contains(where: file.text.contains)
          || file.text.contains(/\[\w*Keychain\w*\s/))
    }
  }
}
