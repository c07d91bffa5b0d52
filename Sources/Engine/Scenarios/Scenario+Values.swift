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

  /// The scenario with values such as people choose, for each secret that has none of its own.
  package func withAwkwardValues(seed: UInt64) -> Scenario {
    var scenario = self
    for (index, secret) in secrets.enumerated() where secret.hasDrawnValue {
      scenario.secrets[index].value = awkwardValue(of: secret, seed: seed)
    }
    return scenario
  }

  /// It has the drawn value in its middle, so the mask of that hides all of it that is secret.
  private func awkwardValue(of secret: Secret, seed: UInt64) -> SecretBytes {
    let drawn = Self.drawValue(seed: seed, purpose: "secret \(secret.name)")
    return SecretBytes(Array(" é\"ü'".utf8) + drawn.exposed + Array("ñ’ç ".utf8))
  }

  /// `generated` are the values that the app has made, which no seed foretells.
  package func mask(seed: UInt64, generated: [SecretBytes] = []) -> Mask {
    let values = secretValues(seed: seed) + newValues(seed: seed) + generated
    return Mask(secrets: values, digests: values.flatMap(digests))
  }

  private static func drawValue(seed: UInt64, purpose: String) -> SecretBytes {
    var random = SeededRandom(seed: seed, purpose: purpose)
    return SecretBytes(random.lettersAndDigits(count: 32))
  }
}
