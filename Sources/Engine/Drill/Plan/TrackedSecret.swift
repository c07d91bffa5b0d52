import DeviceModel
import Masking
import Scenarios
import Wire

/// A secret as the checks follow it: with its places resolved and its values drawn.
struct TrackedSecret: Sendable {
  let id: SecretID
  let declaration: Secret
  var from: Address
  var to: Address
  private(set) var pattern: SecretPattern
  let newPattern: SecretPattern
  /// What the first build left at `from`, when that is the secret encrypted.
  var sealedSource: StoredValue?
  /// Set for a damaged value in a build that encrypts: `read` cannot vouch for what is at `to`.
  var isHeldByAnyValueAtDestination: Bool = false

  init(
    _ secret: Secret, id: SecretID, values: (old: SecretBytes, new: SecretBytes),
    clients: (first: Client, last: Client)
  ) {
    self.id = id
    declaration = secret
    from = Address(secret.from, client: clients.first)
    to = secret.to.map { Address($0, client: clients.last) } ?? from
    pattern = SecretPattern(values.old)
    newPattern = SecretPattern(values.new)
  }

  var name: String { declaration.name }
  /// The name as a message gives it.
  var quoted: String { "'\(name)'" }
  var value: SecretBytes { pattern.secret }
  var mustSurvive: Bool { !declaration.isExpectedGone }
  var isEnclaveKey: Bool { declaration.isEnclaveKey }
  var hasObservedDestination: Bool { declaration.to == .auto }
  var hasObservedPlace: Bool { declaration.from == .auto || hasObservedDestination }
  var hasSynchronizableSource: Bool { from.items.contains(where: \.isSynchronizable) }
  var keepsSource: Bool { declaration.mayLeaveSource || hasSynchronizableSource }

  func pattern(_ age: ValueID.Age) -> SecretPattern {
    switch age {
    case .old: pattern
    case .new: newPattern
    }
  }

  mutating func replaceValue(with value: SecretBytes) {
    pattern = SecretPattern(value)
    sealedSource = nil
  }

  /// Whether `from` or `to` names the slot.
  func isPlaced(at slot: Slot, _ entry: Entry?) -> Bool {
    from.names(slot, entry) || to.names(slot, entry)
  }
}
