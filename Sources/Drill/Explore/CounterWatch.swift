import DeviceModel

/// `--depth all` cannot close, because every launch changes something such as a counter.
struct SearchCannotClose: Error {
  var place: String
}

/// Notices when deeper levels of a search bring nothing new but another count or date.
struct CounterWatch {
  /// How many such levels are searched, for a build that gives up after a few attempts.
  static let patience: Int = 8

  private let plan: Plan
  private var statesSeen: Int = 0
  /// The stores without their ignored places, and also without any number in defaults.
  private var unignored: Set<Store> = []
  private var uncounted: Set<Store> = []
  private var levelOfLastUnignored: Int = 0
  private var levelOfLastUncounted: Int = 0

  init(plan: Plan) {
    self.plan = plan
  }

  /// Whether to stop after `level`. Throws if what keeps changing is not a place in `ignore`.
  mutating func hasSeenEnough(_ states: [State], at level: Int) throws(SearchCannotClose) -> Bool {
    for state in states[statesSeen...] {
      var store = state.store
      for (slot, entry) in store.entries where plan.ignores(slot, entry) { store[slot] = nil }
      if unignored.insert(store).inserted { levelOfLastUnignored = level }
      for slot in Self.counters(in: store) { store[slot] = nil }
      if uncounted.insert(store).inserted { levelOfLastUncounted = level }
    }
    statesSeen = states.count
    guard level >= levelOfLastUncounted + Self.patience else { return false }
    guard levelOfLastUnignored == level, let last = states.last else {
      return level >= levelOfLastUnignored + Self.patience
    }
    let changed = Self.counters(in: last.store).filter {
      last.store[$0] != last.previous?.store[$0] && !plan.ignores($0, last.store[$0])
    }
    throw SearchCannotClose(
      place: changed.map { plan.label($0, in: last.store) }.min() ?? "a number in defaults")
  }

  private static func counters(in store: Store) -> [Slot] {
    store.values.compactMap { slot, value in
      switch value {
      case .integer, .real, .date: slot
      default: nil
      }
    }
  }
}
