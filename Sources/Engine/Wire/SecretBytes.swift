/// Bytes that may be a secret. They cannot be encoded, and printing or reflecting shows nothing.
package struct SecretBytes: Hashable, Sendable {
  /// The bytes themselves. Nothing that builds a message or a report may read this.
  package let exposed: [UInt8]

  package init(_ bytes: some Sequence<UInt8>) {
    exposed = Array(bytes)
  }

  package init(utf8 text: String) {
    exposed = Array(text.utf8)
  }

  /// `exposed` as text, with anything that is not UTF-8 replaced. The same rule applies to it.
  package var exposedText: String { String(decoding: exposed, as: UTF8.self) }

  package func hash(into hasher: inout Hasher) {
    exposed.withUnsafeBytes { hasher.combine(bytes: $0) }
  }
}

extension SecretBytes: CustomStringConvertible, CustomDebugStringConvertible, CustomReflectable {
  package var description: String { "<hidden>" }
  package var debugDescription: String { description }
  package var customMirror: Mirror { Mirror(self, children: []) }
}
