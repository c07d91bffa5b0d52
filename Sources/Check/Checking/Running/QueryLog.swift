import Scenarios
import Wire

/// The places in the keychain that a version has read from, and whether it ever found anything there.
struct QueryLog {
  private var answered: Set<StorageCall> = []
  private var places: [StorageCall: Place] = [:]

  /// Whether some read names a protection class, and so misses an item that has another.
  private(set) var asksByClass: Bool = false

  var asked: Set<String> { Set(places.values.map(\.identity)) }

  /// Those at which no launch has found an item.
  var unanswered: [Place] {
    let found = Set(answered.compactMap { places[$0]?.identity })
    return places.values.filter { !found.contains($0.identity) }.sorted {
      $0.identity < $1.identity
    }
  }

  mutating func add(_ launch: Observation) {
    for traced in launch.calls {
      guard case .copy(let query) = traced.call else { continue }
      if query[.accessible] != nil { asksByClass = true }
      if places[traced.call] == nil {
        places[traced.call] = Place(soughtBy: traced.call, client: launch.client)
      }
      if !traced.outcome.returned.isEmpty { answered.insert(traced.call) }
    }
  }
}
