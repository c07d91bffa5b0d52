import Foundation
import Masking

/// Values seen to be private, which are therefore private inside a name too.
struct KnownValues {
  /// The bound keeps the search of every name for every value quick.
  private static let limit: Int = 300
  private static let anchorLength: Int = 3

  private var values: Set<String> = []
  /// Each value with its case folded, by the first bytes of that.
  private var byAnchor: [UInt32: [(value: String, folded: [UInt8])]] = [:]
  /// The first bytes of all anchors, so that most of a name needs no look-up.
  private var canStart: [Bool] = Array(repeating: false, count: 256)

  var isFull: Bool { values.count >= Self.limit }

  mutating func insert(_ value: String) {
    let folded = Self.folded(value)
    guard folded.count >= Self.anchorLength, values.insert(value).inserted else { return }
    byAnchor[Self.anchor(in: folded, at: 0), default: []].append((value, folded))
    canStart[Int(folded[0])] = true
  }

  /// Those that `name` may hold, in any case. Foundation's own search is too slow to try them all.
  func candidates(in name: String) -> Set<String> {
    guard !values.isEmpty else { return [] }
    let bytes = Self.folded(name)
    var found: Set<String> = []
    for start in bytes.indices.dropLast(Self.anchorLength - 1) where canStart[Int(bytes[start])] {
      for (value, folded) in byAnchor[Self.anchor(in: bytes, at: start)] ?? []
      where folded.count <= bytes.count - start
        && bytes[start + folded.count - 1] == folded[folded.count - 1]
        && bytes[start...].starts(with: folded)
      {
        found.insert(value)
      }
    }
    return found
  }

  private static func anchor(in bytes: [UInt8], at start: Int) -> UInt32 {
    bytes[start..<start + anchorLength].reduce(0) { $0 << 8 | UInt32($1) }
  }

  private static func folded(_ text: String) -> [UInt8] {
    guard text.utf8.contains(where: { $0 >= 0x80 }) else { return text.utf8.map(ASCII.lowercased) }
    return Array(text.uppercased().lowercased().decomposedStringWithCanonicalMapping.utf8)
  }
}
