/// The SHA-1 that joins a certificate to its key. It is written out so that a build which uses
/// no cryptography need not load libcrypto.
func publicKeyHash(_ key: ArraySlice<UInt8>) -> [UInt8] {
  var message = Array(key) + [0x80]
  while message.count % 64 != 56 { message.append(0) }
  message += withUnsafeBytes(of: UInt64(key.count * 8).bigEndian, Array.init)
  var state: [UInt32] = [0x6745_2301, 0xEFCD_AB89, 0x98BA_DCFE, 0x1032_5476, 0xC3D2_E1F0]
  for block in stride(from: 0, to: message.count, by: 64) {
    var words: [UInt32] = stride(from: block, to: block + 64, by: 4).map { start in
      message[start..<start + 4].reduce(0) { $0 << 8 | UInt32($1) }
    }
    for index in 16..<80 {
      let earlier: [UInt32] = [3, 8, 14, 16].map { words[index - $0] }
      words.append(rotate(earlier.reduce(0, ^), by: 1))
    }
    var working = state
    for (round, word) in words.enumerated() {
      let mixed = mix(working[1], working[2], working[3], round: round)
      let next = rotate(working[0], by: 5) &+ mixed &+ working[4] &+ word
      working = [next, working[0], rotate(working[1], by: 30), working[2], working[3]]
    }
    state = zip(state, working).map(&+)
  }
  return state.flatMap { withUnsafeBytes(of: $0.bigEndian, Array.init) }
}

private func mix(_ first: UInt32, _ second: UInt32, _ third: UInt32, round: Int) -> UInt32 {
  let parity = first ^ second ^ third
  let choice = third ^ (first & (second ^ third))
  let majority = (first & second) | (third & (first | second))
  switch round / 20 {
  case 0: return choice &+ 0x5A82_7999
  case 1: return parity &+ 0x6ED9_EBA1
  case 2: return majority &+ 0x8F1B_BCDC
  default: return parity &+ 0xCA62_C1D6
  }
}

private func rotate(_ word: UInt32, by count: UInt32) -> UInt32 {
  word << count | word >> (32 - count)
}
