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

  package func hash(into hasher: inout Hasher) {
    exposed.withUnsafeBytes { hasher.combine(bytes: $0) }
  }
}

extension SecretBytes: CustomStringConvertible, CustomDebugStringConvertible, CustomReflectable {
  package var description: String { "<hidden>" }
  package var debugDescription: String { description }
  package var customMirror: Mirror { Mirror(self, children: []) }
}
