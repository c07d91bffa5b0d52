import Foundation

extension PlistValue {
  /// This value as `bplist00`, with keys in order so that equal values give equal bytes.
  package var binaryPlist: Data {
    var writer = BinaryPlistWriter()
    return writer.write(self)
  }
}

/// Foundation has no public way to write the references of a keyed archive.
private struct BinaryPlistWriter {
  private var objects: [[UInt8]] = []

  mutating func write(_ root: PlistValue) -> Data {
    let rootIndex = add(root)
    var bytes = Array("bplist00".utf8)
    var table: [UInt8] = []
    for object in objects {
      table += Self.bigEndian(UInt32(bytes.count))
      bytes += object
    }
    let positions = [objects.count, rootIndex, bytes.count].flatMap { Self.bigEndian(UInt64($0)) }
    return Data(bytes + table + [0, 0, 0, 0, 0, 0, 4, 4] + positions)
  }

  private mutating func add(_ value: PlistValue) -> Int {
    let object = encode(value)
    objects.append(object)
    return objects.count - 1
  }

  private mutating func encode(_ value: PlistValue) -> [UInt8] {
    switch value {
    case .null: return [0]
    case .bool(let flag): return [flag ? 0x09 : 0x08]
    case .integer(let number):
      return Int64(exactly: number).map { [0x13] + Self.bigEndian($0) }
        ?? [0x14] + Self.bigEndian(number)
    case .real(let number): return [0x23] + Self.bigEndian(number.bitPattern)
    case .date(let seconds): return [0x33] + Self.bigEndian(seconds.bitPattern)
    case .uid(let index):
      return UInt32(exactly: index).map { [0x83] + Self.bigEndian($0) }
        ?? [0x87] + Self.bigEndian(index)
    case .shortenedData: return [0x40]
    case .data(let bytes): return Self.marker(0x40, count: bytes.count) + bytes
    case .string(let text) where text.utf8.allSatisfy { $0 < 0x80 }:
      return Self.marker(0x50, count: text.utf8.count) + text.utf8
    case .string(let text):
      return Self.marker(0x60, count: text.utf16.count) + text.utf16.flatMap(Self.bigEndian)
    case .array(let elements):
      return Self.marker(0xA0, count: elements.count) + references(to: elements)
    case .dictionary(let entries):
      let sorted = entries.sorted { $0.key < $1.key }
      let members = sorted.map { PlistValue.string($0.key) } + sorted.map(\.value)
      return Self.marker(0xD0, count: entries.count) + references(to: members)
    }
  }

  private mutating func references(to members: [PlistValue]) -> [UInt8] {
    members.flatMap { Self.bigEndian(UInt32(add($0))) }
  }

  private static func marker(_ type: UInt8, count: Int) -> [UInt8] {
    count < 15 ? [type | UInt8(count)] : [type | 15, 0x12] + bigEndian(UInt32(count))
  }

  private static func bigEndian(_ number: some FixedWidthInteger) -> [UInt8] {
    withUnsafeBytes(of: number.bigEndian, Array.init)
  }
}
