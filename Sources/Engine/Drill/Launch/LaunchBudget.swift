import DeviceModel
import Wire

/// Tells a launch that loops from a long one, before its trace can exhaust keydrill's memory.
struct LaunchBudget {
  /// How many calls of a launch that never ends are kept to be judged.
  static let keptCalls: Int = 200

  private var callsLeft: Int = 20_000
  /// Each traced call keeps the store as it then was, so new entries cost the most.
  private var entriesLeft: Int = 2_000
  private var bytesLeft: Int = 32 << 20

  var isSpent: Bool { callsLeft <= 0 || entriesLeft <= 0 || bytesLeft <= 0 }

  mutating func spend(on outcome: CallOutcome) {
    callsLeft -= 1
    for change in outcome.changes {
      entriesLeft -= (change.new == nil ? 0 : 1) - (change.old == nil ? 0 : 1)
      bytesLeft -= change.new?.value.map(Self.size) ?? 0
    }
  }

  private static func size(of value: StoredValue) -> Int {
    switch value {
    case .array(let elements): elements.reduce(0) { $0 + 8 + size(of: $1) }
    case .dictionary(let entries): entries.values.reduce(0) { $0 + 8 + size(of: $1) }
    default: value.bytes?.exposed.count ?? 0
    }
  }
}
