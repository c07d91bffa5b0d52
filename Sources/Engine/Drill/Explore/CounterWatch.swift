import DeviceModel

/// Notices when deeper levels of a search bring nothing but new values in the same places.
struct CounterWatch {
  /// How many such levels are searched, for a build that gives up after ten attempts or so.
  static let patience: Int = 12

  private let plan: Plan
  private var statesSeen: Int = 0
  /// The stores without their ignored places, and the sets of places that are in use.
  private var unignored: Set<Store> = []
  private var layouts: Set<Set<Slot>> = []
  private var lastUnignored: (level: Int, state: State)?
  private var levelOfLastLayout: Int = 0

  init(plan: Plan) {
    self.plan = plan
  }

  /// Whether to stop after `level`. Throws if what keeps changing is not a place in `ignore`.
  mutating func hasSeenEnough(_ states: [State], at level: Int) throws(SearchCutShort) -> Bool {
    for state in states[statesSeen...] {
      var store = state.store
      for (slot, entry) in store.entries where plan.ignores(slot, entry) { store[slot] = nil }
      if unignored.insert(store).inserted { lastUnignored = (level, state) }
      if layouts.insert(Set(store.entries.map(\.slot))).inserted { levelOfLastLayout = level }
    }
    statesSeen = states.count
    guard level >= levelOfLastLayout + Self.patience, let last = lastUnignored else { return false }
    guard last.level == level else { return level >= last.level + Self.patience }
    throw .endless(place: last.state.busiestPlace(in: plan) ?? "a stored value")
  }
}

extension State {
  /// The place outside `ignore` that has changed most often on the way here, if one has repeatedly.
  func busiestPlace(in plan: Plan) -> String? {
    var changes: [String: Int] = [:]
    for step in history {
      for (slot, entry) in step.store.entries
      where step.previous?.store[slot] != entry && !plan.ignores(slot, entry) {
        changes[plan.label(slot, in: step.store), default: 0] += 1
      }
    }
    return changes.filter { $0.value > 1 }.max { ($0.value, $0.key) < ($1.value, $1.key) }?.key
  }
}
