import Basics
import Foundation

/// Damages sound inputs in seeded ways, for tests that a reader fails cleanly.
package enum Mutator {
  /// How many mutants each test tries. `KEYDRILL_FUZZ_ROUNDS` raises it for a longer run.
  package static let rounds: Int =
    ProcessInfo.processInfo.environment["KEYDRILL_FUZZ_ROUNDS"].flatMap { Int($0) } ?? 300

  /// Gives `read` mutants of `inputs`, and counts those that it took and refused.
  package static func run(
    _ name: String, inputs: [Data], read: (Data) throws -> Void
  ) -> (accepted: Int, refused: Int) {
    var random = SeededRandom(seed: 1, purpose: name)
    var refused = 0
    for round in 0..<rounds {
      var bytes = Array(inputs[round % inputs.count])
      for _ in 0...Int.random(in: 0...3, using: &random) where !bytes.isEmpty {
        mutate(&bytes, using: &random)
      }
      if (try? read(Data(bytes))) == nil { refused += 1 }
    }
    return (rounds - refused, refused)
  }

  private static func mutate(_ bytes: inout [UInt8], using random: inout SeededRandom) {
    let start = Int.random(in: bytes.indices, using: &random)
    let range = start..<min(bytes.count, start + Int.random(in: 1...24, using: &random))
    switch Int.random(in: 0..<9, using: &random) {
    case 0: bytes.removeSubrange(start...)
    case 1: bytes.removeSubrange(range)
    case 2:
      bytes.insert(contentsOf: bytes[range], at: Int.random(in: bytes.indices, using: &random))
    case 3: bytes[start] ^= 1 << UInt8.random(in: 0..<8, using: &random)
    case 4: bytes[start] = UInt8.random(in: 0...255, using: &random)
    case 5: bytes[start] = bytes[Int.random(in: bytes.indices, using: &random)]
    case 6:
      let odd = [
        "\u{301}", "é", "👩‍👧", "\r\n", "\u{2028}", "\u{0}", "@", "<", "$(", "99999999999999999999",
        "ß", "\u{FEFF}",
      ]
      bytes.insert(contentsOf: (odd.randomElement(using: &random) ?? "").utf8, at: start)
    default:
      // The values at which sizes and offsets go wrong.
      let extreme = [0x00, 0x7F, 0x80, 0xFF].randomElement(using: &random) ?? UInt8(0)
      for index in range.prefix(1 << Int.random(in: 0...3, using: &random)) {
        bytes[index] = extreme
      }
    }
  }
}
