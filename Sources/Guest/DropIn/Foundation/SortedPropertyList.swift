import Foundation

/// Rewrites a binary property list that Foundation has made, with each dictionary's keys in order.
///
/// On iOS equal values archive to equal bytes, and apps use those as an item's account. On Linux the
/// order follows Swift's hash seed.
struct SortedPropertyList {
  private static let headerSize: Int = 8
  private static let trailerSize: Int = 32

  private let bytes: [UInt8]
  private let offsetSize: Int
  private let referenceSize: Int
  private var objects: [ArraySlice<UInt8>] = []
  /// The old numbers of the objects, in their new order, and the reverse.
  private var order: [Int] = []
  private var numbers: [Int: Int] = [:]

  static func data(from original: Data) -> Data {
    guard original.starts(with: "bplist00".utf8), original.count > headerSize + trailerSize else {
      return original
    }
    var list = SortedPropertyList(Array(original))
    return Data(list.rewritten())
  }

  private init(_ bytes: [UInt8]) {
    self.bytes = bytes
    offsetSize = Int(bytes[bytes.count - 26])
    referenceSize = Int(bytes[bytes.count - 25])
    let table = Self.number(bytes.suffix(8))
    let offsets = Self.numbers(in: bytes[table..<bytes.count - Self.trailerSize], size: offsetSize)
    let starts = offsets.sorted()
    let ends = Dictionary(zip(starts, starts.dropFirst() + [table])) { $1 }
    objects = offsets.map { bytes[$0..<(ends[$0] ?? table)] }
  }

  private mutating func rewritten() -> [UInt8] {
    visit(Self.number(bytes.suffix(16).prefix(8)))
    var result = Array(bytes.prefix(Self.headerSize))
    var offsets: [Int] = []
    for old in order {
      offsets.append(result.count)
      let parts = parts(of: old)
      result += objects[old].dropLast(parts.count * referenceSize)
      result += parts.flatMap { Self.encoded(numbers[$0] ?? 0, size: referenceSize) }
    }
    let trailer = [order.count, 0, result.count].flatMap { Self.encoded($0, size: 8) }
    return result + offsets.flatMap { Self.encoded($0, size: offsetSize) }
      + bytes.suffix(Self.trailerSize).prefix(8) + trailer
  }

  private mutating func visit(_ old: Int) {
    guard numbers[old] == nil else { return }
    numbers[old] = order.count
    order.append(old)
    for part in parts(of: old) { visit(part) }
  }

  /// An array's elements, or a dictionary's sorted keys and then their values.
  private func parts(of number: Int) -> [Int] {
    let object = objects[number]
    let (kind, count) = (object[object.startIndex] >> 4, object[object.startIndex] & 0xF)
    guard kind == 0xA || kind == 0xD else { return [] }
    // A count of 15 or more follows as an integer, whose own marker gives its size.
    let countSize = count < 0xF ? 0 : 1 + 1 << Int(object[object.startIndex + 1] & 0xF)
    let parts = Self.numbers(in: object.dropFirst(1 + countSize), size: referenceSize)
    guard kind == 0xD else { return parts }
    let entries = zip(parts, parts.suffix(parts.count / 2)).sorted {
      objects[$0.0].lexicographicallyPrecedes(objects[$1.0])
    }
    return entries.map(\.0) + entries.map(\.1)
  }

  private static func number(_ bytes: ArraySlice<UInt8>) -> Int {
    bytes.reduce(0) { $0 << 8 | Int($1) }
  }

  private static func numbers(in bytes: ArraySlice<UInt8>, size: Int) -> [Int] {
    stride(from: bytes.startIndex, to: bytes.endIndex, by: size).map {
      number(bytes[$0...].prefix(size))
    }
  }

  private static func encoded(_ number: Int, size: Int) -> [UInt8] {
    (0..<size).reversed().map { UInt8(truncatingIfNeeded: number >> (8 * $0)) }
  }
}
