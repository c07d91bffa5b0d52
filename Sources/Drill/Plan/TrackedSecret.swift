import Basics
import DeviceModel
import Masking
import Wire

/// A value whose whereabouts the checks follow.
struct TrackedSecret: Sendable {
  let declaration: Secret
  let from: Address
  let to: Address
  private(set) var pattern: SecretPattern
  /// What the first build left at `from`, when that is the secret encrypted.
  var sealedSource: StoredValue?
  var isDamaged: Bool = false
  /// Set for a damaged value in a build that encrypts: `read` cannot vouch for what is at `to`.
  var isHeldByAnyValueAtDestination: Bool = false

  init(_ secret: Secret, value: SecretBytes, first: Client, last: Client) {
    declaration = secret
    from = Address(secret.from, client: first)
    to = secret.to.map { Address($0, client: last) } ?? from
    pattern = SecretPattern(value)
  }

  var name: String { declaration.name }
  var value: SecretBytes { pattern.secret }
  var mustSurvive: Bool { !declaration.isExpectedGone }
  var hasSynchronizableSource: Bool { from.item?.isSynchronizable == true }
  /// Deleting a synchronizable source fails `synced`, so leaving it cannot fail `cleanup`.
  var keepsSource: Bool { declaration.keepsSource || hasSynchronizableSource }

  func replacingValue(with value: SecretBytes) -> TrackedSecret {
    var copy = self
    copy.pattern = SecretPattern(value)
    copy.sealedSource = nil
    return copy
  }
}

extension Scenario {
  /// The value of each secret under `seed`, in the order of `secrets`.
  package func secretValues(seed: UInt64) -> [SecretBytes] {
    secrets.map { $0.value ?? Self.drawValue(seed: seed, purpose: "secret \($0.name)") }
  }

  /// What `write` is given for each secret, in the order of `secrets`.
  func newValues(seed: UInt64) -> [SecretBytes] {
    secrets.map { Self.drawValue(seed: seed, purpose: "new value of \($0.name)") }
  }

  package func mask(seed: UInt64) -> Mask {
    let values = secretValues(seed: seed) + newValues(seed: seed)
    return Mask(secrets: values, digests: values.flatMap(digests))
  }

  private static func drawValue(seed: UInt64, purpose: String) -> SecretBytes {
    var random = SeededRandom(seed: seed, purpose: purpose)
    return SecretBytes(random.lettersAndDigits(count: 32))
  }
}
