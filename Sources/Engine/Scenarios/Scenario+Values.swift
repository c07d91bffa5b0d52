import Basics
import Masking
import Wire

extension Scenario {
  /// The value of each secret under `seed`, in the order of `secrets`.
  package func secretValues(seed: UInt64) -> [SecretBytes] {
    secrets.map { $0.value ?? Self.drawValue(seed: seed, purpose: "secret \($0.name)") }
  }

  /// What `write` is given for each secret, in the order of `secrets`.
  package func newValues(seed: UInt64) -> [SecretBytes] {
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
