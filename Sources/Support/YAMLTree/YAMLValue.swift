/// YAML to be written.
package indirect enum YAMLValue: Sendable {
  package typealias Entries = [(key: String, value: YAMLValue)]

  /// A number, a Bool or a keyword, which needs no quotes.
  case plain(String)
  /// In double quotes, so that no reader takes it for anything but text.
  case text(String)
  /// Lines under a `|`, or in double quotes if such a block cannot hold them.
  case literal(String)
  case sequence([YAMLValue])
  case mapping(Entries)
  /// A collection and all that it holds on one line, as in `{a: [1, 2]}`.
  case flow(YAMLValue)

  /// The text of a file that holds this value, below each line of `comment`.
  package func document(comment: String = "") -> String {
    let heading = comment.split(whereSeparator: \.isNewline).map { "# \($0)\n" }
    return heading.joined() + Emitter.text(of: self)
  }
}
