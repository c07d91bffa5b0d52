import Basics

/// A piece of a YAML file, with aliases and merge keys already resolved.
///
/// No types are guessed: `1.10` and `no` are text, and whoever reads a field decides its type.
package struct YAMLNode: Sendable {
  package enum Content: Sendable {
    case scalar(String, Style)
    case sequence([YAMLNode])
    case mapping([Entry])
  }

  package enum Style: Sendable {
    case plain
    case quoted
    /// Introduced by `|` or `>`; the text starts on the next line.
    case block
  }

  package struct Entry: Sendable {
    /// Always a scalar.
    package var keyNode: YAMLNode
    package var value: YAMLNode

    package var key: String { keyNode.text ?? "" }
  }

  package var content: Content
  package var file: String
  /// For a collection, only the start is meaningful.
  package var span: YAMLSpan

  package var position: SourcePosition {
    SourcePosition(file: file, line: span.line + 1, column: span.column + 1)
  }

  package var text: String? {
    if case .scalar(let text, _) = content { text } else { nil }
  }

  package var style: Style? {
    if case .scalar(_, let style) = content { style } else { nil }
  }

  package var items: [YAMLNode]? {
    if case .sequence(let items) = content { items } else { nil }
  }

  package var entries: [Entry]? {
    if case .mapping(let entries) = content { entries } else { nil }
  }

  /// Nothing was written, as after `key:`.
  package var isBlank: Bool { style == .plain && text == "" }

  /// `null` or `~`, without quotes.
  package var isNull: Bool { style == .plain && ["null", "Null", "NULL", "~"].contains(text) }

  package subscript(key: String) -> YAMLNode? {
    entries?.first { $0.key == key }?.value
  }
}

extension YAMLNode: CustomReflectable {
  /// A scalar may be a secret.
  package var customMirror: Mirror { Mirror(self, children: ["position": position]) }
}

/// Where a node is written. Lines and columns count Unicode scalars from 0, as libyaml does.
package struct YAMLSpan: Hashable, Sendable {
  package var line: Int
  package var column: Int
  package var endLine: Int
  package var endColumn: Int
}
