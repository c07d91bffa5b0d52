import Basics
import SyntaxFacts

/// Edits that may end a finding. Only a check of the patched tree can tell.
struct Candidate {
  struct Change {
    let original: String
    var edits: [TextEdit] = []

    /// Edits that start at one place are made in the order in which they were added.
    var edited: String {
      let bytes = Array(original.utf8)
      var (result, position): ([UInt8], Int) = ([], 0)
      for edit in edits.distinct.sorted(by: { $0.range.lowerBound < $1.range.lowerBound }) {
        result += bytes[position..<max(position, edit.range.lowerBound)] + edit.text.utf8
        position = max(position, edit.range.upperBound)
      }
      return String(decoding: result + bytes[position...], as: UTF8.self)
    }
  }

  /// Such as "moves 'token' to its new place before it is read".
  let summary: String
  /// The secrets that it is for.
  let secrets: Set<String>
  /// By the path that the user knows.
  private(set) var changes: [String: Change] = [:]

  init(_ summary: String, for secrets: some Sequence<String>) {
    self.summary = summary
    self.secrets = Set(secrets)
  }

  mutating func add(_ edits: [TextEdit], to file: SourceText) {
    guard !edits.isEmpty else { return }
    changes[file.path, default: Change(original: file.text)].edits += edits
  }
}
