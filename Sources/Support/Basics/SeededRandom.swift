/// SplitMix64: equal seeds give equal sequences on every platform. Not for cryptography.
package struct SeededRandom: RandomNumberGenerator, Sendable {
  private var state: UInt64

  package init(seed: UInt64) {
    state = seed
  }

  /// A sequence of its own for each `purpose`, so that one use does not shift another.
  package init(seed: UInt64, purpose: String) {
    state = seed ^ StableHash.of(purpose.utf8)
  }

  package mutating func next() -> UInt64 {
    state &+= 0x9E37_79B9_7F4A_7C15
    var mixed = (state ^ (state >> 30)) &* 0xBF58_476D_1CE4_E5B9
    mixed = (mixed ^ (mixed >> 27)) &* 0x94D0_49BB_1331_11EB
    return mixed ^ (mixed >> 31)
  }

  package mutating func lettersAndDigits(count: Int) -> [UInt8] {
    let alphabet = Array("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789".utf8)
    return (0..<count).map { _ in alphabet[Int(next() % UInt64(alphabet.count))] }
  }
}
