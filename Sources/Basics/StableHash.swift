/// FNV-1a with a final mix. Unlike `Hasher`, it gives the same result in every process.
package struct StableHash: Sendable {
  private var state: UInt64 = 0xCBF2_9CE4_8422_2325

  package init() {}

  package static func of(_ bytes: some Sequence<UInt8>) -> UInt64 {
    var hash = StableHash()
    hash.add(bytes)
    return hash.value
  }

  package var value: UInt64 {
    var mixer = SeededRandom(seed: state)
    return mixer.next()
  }

  package mutating func add(_ bytes: some Sequence<UInt8>) {
    for byte in bytes { add(UInt64(byte)) }
    // No byte has this value, so ("ab", "c") differs from ("a", "bc").
    add(0x100)
  }

  package mutating func add(_ number: UInt64) {
    state = (state ^ number) &* 0x0000_0100_0000_01B3
    state ^= state >> 32
  }
}
