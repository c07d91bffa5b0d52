import Foundation

/// Reads `bplist00`: objects, a table of their offsets, and a 32-byte trailer.
struct BinaryPlistReader {
  private let objects: ByteRange
  private let table: ByteRange
  private let offsetWidth: Int
  private let referenceWidth: Int
  private let rootIndex: Int
  private var ancestors: [Int] = []
  /// Objects may be shared, so a small file could otherwise unfold into a vast tree.
  private var budget: Int

  init(_ data: Data) throws(Malformed) {
    let bytes = ByteRange(data, of: "the binary property list")
    guard data.count < 8 || data.starts(with: "bplist0".utf8) else {
      throw Malformed("this binary property list is of a version other than bplist00")
    }
    let noTrailer = Malformed("the binary property list is cut short or damaged: it has no trailer")
    guard bytes.count > 40 else { throw noTrailer }
    let trailer = try bytes.rest(from: bytes.count - 32)
    offsetWidth = try trailer.big(at: 6, width: 1)
    referenceWidth = try trailer.big(at: 7, width: 1)
    rootIndex = try trailer.big(at: 16, width: 8)
    let tableSize = try trailer.big(at: 8, width: 8) * offsetWidth
    let tableStart = try trailer.big(at: 24, width: 8)
    guard (1...8).contains(offsetWidth), (1...8).contains(referenceWidth),
      tableStart + tableSize == bytes.count - 32
    else { throw noTrailer }
    objects = try bytes.part(at: 0, count: tableStart)
    table = try bytes.part(at: tableStart, count: tableSize)
    budget = (4 << 20) + bytes.count * 64
  }

  mutating func read() throws(Malformed) -> PlistValue { try object(rootIndex) }

  private mutating func object(_ index: Int) throws(Malformed) -> PlistValue {
    guard !ancestors.contains(index) else { throw objects.damaged("an object contains itself") }
    guard ancestors.count <= PlistValue.depthLimit else {
      throw objects.damaged("it nests more than \(PlistValue.depthLimit) deep")
    }
    try spend(32)
    let offset = try table.big(at: index * offsetWidth, width: offsetWidth)
    guard offset >= 8 else { throw objects.damaged("an object lies in the header") }
    let marker = try objects.big(at: offset, width: 1)
    switch marker {
    case 0x00: return .null
    case 0x08, 0x09: return .bool(marker == 0x09)
    case 0x10...0x14: return .integer(try integer(at: offset + 1, width: 1 << (marker & 15)))
    case 0x22:
      let bits = UInt32(try objects.bits(at: offset + 1, width: 4))
      return .real(Double(Float(bitPattern: bits)))
    case 0x23: return .real(Double(bitPattern: try objects.bits(at: offset + 1, width: 8)))
    case 0x33: return .date(Double(bitPattern: try objects.bits(at: offset + 1, width: 8)))
    case 0x40...0x4F: return .data(Array(try body(at: offset, unit: 1).data))
    case 0x50...0x5F:
      let units = try body(at: offset, unit: 1).data.map(UInt16.init)
      return .string(String(decoding: units, as: UTF16.self))
    case 0x60...0x6F:
      let bytes = Array(try body(at: offset, unit: 2).data)
      let units = (0..<bytes.count / 2).map {
        UInt16(bytes[2 * $0]) << 8 | UInt16(bytes[2 * $0 + 1])
      }
      return .string(String(decoding: units, as: UTF16.self))
    case 0x80...0x87: return .uid(try objects.bits(at: offset + 1, width: (marker & 15) + 1))
    case 0xA0...0xAF, 0xC0...0xCF:
      return .array(try members(of: index, in: body(at: offset, unit: referenceWidth)))
    case 0xD0...0xDF:
      return try dictionary(members(of: index, in: body(at: offset, unit: 2 * referenceWidth)))
    default: throw objects.damaged("an object is of no known type")
    }
  }

  /// Up to four bytes are unsigned, eight or sixteen are signed.
  private func integer(at offset: Int, width: Int) throws(Malformed) -> Int128 {
    let high = Int128(Int64(bitPattern: try objects.bits(at: offset, width: min(width, 8))))
    return width <= 8 ? high : high << 64 | Int128(try objects.bits(at: offset + 8, width: 8))
  }

  /// The elements of the object at `offset`, whose count is in its marker or follows it.
  private mutating func body(at offset: Int, unit: Int) throws(Malformed) -> ByteRange {
    var count = try objects.big(at: offset, width: 1) & 15
    var start = offset + 1
    if count == 15 {
      let marker = try objects.big(at: start, width: 1)
      guard (0x10...0x13).contains(marker) else { throw objects.damaged("a length is no integer") }
      count = try objects.big(at: start + 1, width: 1 << (marker & 15))
      start += 1 + 1 << (marker & 15)
    }
    let body = try objects.part(at: start, count: count * unit)
    try spend(body.count)
    return body
  }

  private mutating func members(
    of index: Int, in references: ByteRange
  ) throws(Malformed) -> [PlistValue] {
    ancestors.append(index)
    defer { ancestors.removeLast() }
    var members: [PlistValue] = []
    for offset in stride(from: 0, to: references.count, by: referenceWidth) {
      members.append(try object(references.big(at: offset, width: referenceWidth)))
    }
    return members
  }

  private func dictionary(_ members: [PlistValue]) throws(Malformed) -> PlistValue {
    var entries: [String: PlistValue] = [:]
    for (key, value) in zip(members, members[(members.count / 2)...]) {
      guard let name = key.string else { throw objects.damaged("a key is not a string") }
      entries[name] = value
    }
    return .dictionary(entries)
  }

  private mutating func spend(_ cost: Int) throws(Malformed) {
    budget -= cost
    if budget < 0 { throw objects.damaged("its shared objects unfold to far more than its size") }
  }
}
