import Synchronization
import Wire

/// The tripwires that the launches of one executable have come to.
final class TripwireLog: Sendable {
  /// All the visits to one tripwire.
  struct Entry {
    /// The least of their stacks, so that the order of launches does not show.
    var site: [UInt64]
    var operands: Set<SecretBytes> = []
    var wasGivenClosure: Bool = false
  }

  private static let mostOperands: Int = 10_000

  private let entries: Mutex<[Int: Entry]> = Mutex([:])

  func record(_ visit: TripwireVisit) {
    entries.withLock { entries in
      let tripwire = Int(truncatingIfNeeded: visit.tripwire)
      var entry = entries.removeValue(forKey: tripwire) ?? Entry(site: visit.site)
      if visit.site.lexicographicallyPrecedes(entry.site) { entry.site = visit.site }
      if entry.operands.count < Self.mostOperands { entry.operands.formUnion(visit.operands) }
      entry.wasGivenClosure = entry.wasGivenClosure || visit.wasGivenClosure
      entries[tripwire] = entry
    }
  }

  var visited: [Int] { entries.withLock { Array($0.keys) } }

  /// Gives the entries and forgets them.
  func take() -> [Int: Entry] {
    entries.withLock { entries in
      defer { entries = [:] }
      return entries
    }
  }
}
