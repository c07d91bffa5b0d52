/// FNV-1a with a final mix. Unlike `Hasher`, it gives the same result in every process.
///
/// It is inlinable because a search spends much of its time here, from other modules.
@usableFromInline package struct StableHash: Sendable {
  @usableFromInline var state: UInt64 = 0xCBF2_9CE4_8422_2325

  @inlinable package init() {}

  @inlinable package static func of(_ bytes: some Sequence<UInt8>) -> UInt64 {
    var hash = StableHash()
    hash.add(bytes)
    return hash.value
  }

  @usableFromInline package var value: UInt64 {
    var mixer = SeededRandom(seed: state)
    return mixer.next()
  }

  /// Eight hex digits, as in a case id.
  package var shortHex: String { String(String(value | 1 << 63, radix: 16).suffix(8)) }

  @inlinable package mutating func add(_ bytes: some Sequence<UInt8>) {
    for byte in bytes { add(UInt64(byte)) }
    // No byte has this value, so ("ab", "c") differs from ("a", "bc").
    add(0x100)
  }

  @inlinable package mutating func add(_ number: UInt64) {
    state = (state ^ number) &* 0x0000_0100_0000_01B3
    state ^= state >> 32
  }
}
