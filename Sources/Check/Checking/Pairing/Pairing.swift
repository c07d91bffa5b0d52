import Basics

/// What the update makes of one secret that the baseline saved.
struct Pairing {
  enum Fate {
    /// This is how the new code gets it, whether or not that works.
    case read(Reading, isGiven: Bool)
    /// No code asks for it any more.
    case gone(staysBehind: Bool)
    case doubtful(NoVerdict)
  }

  let secret: SavedSecret
  /// The same secret as the new code saves it.
  var successor: SavedSecret?
  var fate: Fate

  var reading: Reading? {
    if case .read(let reading, _) = fate { reading } else { nil }
  }

  var isLost: Bool {
    if case .read(_, isGiven: false) = fate { true } else { false }
  }
}
