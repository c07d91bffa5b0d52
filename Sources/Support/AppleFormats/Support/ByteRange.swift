import Foundation

/// Bytes of a binary format, where every read is checked against the end.
struct ByteRange {
  let data: Data
  /// What errors call the bytes, such as "the zip archive".
  let subject: String

  init(_ data: Data, of subject: String) {
    self.data = data
    self.subject = subject
  }

  var count: Int { data.count }

  func damaged(_ cause: String) -> Malformed { Malformed("\(subject) is damaged: \(cause)") }

  func part(at offset: Int, count length: Int) throws(Malformed) -> ByteRange {
    guard offset >= 0, length >= 0, offset <= count, length <= count - offset else {
      throw Malformed("\(subject) is cut short or damaged: it refers to bytes beyond its end")
    }
    let start = data.startIndex + offset
    return ByteRange(data[start..<start + length], of: subject)
  }

  func rest(from offset: Int) throws(Malformed) -> ByteRange {
    try part(at: offset, count: count - offset)
  }

  func bits(at offset: Int, width: Int) throws(Malformed) -> UInt64 {
    try part(at: offset, count: width).data.reduce(0) { $0 << 8 | UInt64($1) }
  }

  /// A big-endian size or offset.
  func big(at offset: Int, width: Int = 4) throws(Malformed) -> Int {
    Self.size(try bits(at: offset, width: width))
  }

  /// A little-endian size or offset.
  func little(at offset: Int, width: Int = 4) throws(Malformed) -> Int {
    Self.size(try bits(at: offset, width: width).byteSwapped >> (64 - 8 * width))
  }

  /// No file is this large, and a sum or small multiple of such sizes cannot overflow.
  private static func size(_ bits: UInt64) -> Int { Int(min(bits, 1 << 48)) }
}
