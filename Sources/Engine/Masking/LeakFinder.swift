import Wire

/// Recognises what gives a secret away, whether or not an app could use it as a copy.
///
/// That is all that `SecretPattern` finds, and also a piece of the secret, another case or normal
/// form, and hex or numbers with any spacing. `Mask` hides everything that this finds.
package struct LeakFinder: Sendable, CustomReflectable {
  /// In bytes. A secret that is shorter must be there whole.
  package static let shortestPiece: Int = 16

  private let index: PieceIndex

  /// One search covers all of `secrets`, so make one finder and keep it.
  package init(secrets: [SecretBytes], shortestPiece: Int = shortestPiece) {
    index = PieceIndex(secrets, shortestPiece: shortestPiece)
  }

  package var customMirror: Mirror { Mirror(self, children: []) }

  /// The positions in `secrets` of those that `bytes` gives away, in order.
  package func secrets(leakedBy bytes: SecretBytes) -> [Int] {
    var leaked: Set<Int> = []
    index.search(Reading(bytes.exposed)) { secret, _ in leaked.insert(secret) }
    return leaked.sorted()
  }
}
