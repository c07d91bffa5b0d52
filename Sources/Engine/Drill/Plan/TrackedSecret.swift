import Basics
import DeviceModel
import Masking
import Scenarios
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
