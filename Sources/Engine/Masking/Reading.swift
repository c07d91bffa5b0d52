/// One way to read some text, such as with its escapes undone, that knows where each byte came from.
struct Reading {
  private(set) var bytes: [UInt8]
  /// For each byte, the part of the text that it stands for. Nil when nobody will ask.
  private var origins: [Range<Int>]?

  /// The text as it is.
  init(_ bytes: [UInt8], tracksOrigins: Bool = false) {
    self.bytes = bytes
    origins = tracksOrigins ? bytes.indices.map { $0..<$0 + 1 } : nil
  }

  /// An empty reading, to be filled from this one.
  var emptied: Reading { Reading([], tracksOrigins: origins != nil) }

  /// The part of the text that `range` stands for. Nil unless origins are tracked.
  func origin(of range: Range<Int>) -> Range<Int>? {
    guard let origins else { return nil }
    let start = origins[range.lowerBound].lowerBound
    return start..<max(start, origins[range.upperBound - 1].upperBound)
  }

  mutating func append(_ byte: UInt8, for range: Range<Int>, of source: Reading) {
    bytes.append(byte)
    if let origin = source.origin(of: range) { origins?.append(origin) }
  }

  mutating func append(_ decoded: [UInt8], for range: Range<Int>, of source: Reading) {
    for byte in decoded { append(byte, for: range, of: source) }
  }

  mutating func copy(_ range: Range<Int>, of source: Reading) {
    bytes += source.bytes[range]
    if let copied = source.origins?[range] { origins? += copied }
  }

  /// Lets the last byte stand for `range` too, which has no bytes of its own.
  mutating func absorb(_ range: Range<Int>, of source: Reading) {
    guard let origin = source.origin(of: range), let last = origins?.popLast() else { return }
    origins?.append(last.lowerBound..<max(last.upperBound, origin.upperBound))
  }

  var withASCIILowercased: Reading {
    var result = self
    result.bytes = bytes.map(ASCII.lowercased)
    return result
  }

  /// What `decode` gives in place of each stretch that it recognises. Nil if there is none.
  func replacing(
    where canStart: (UInt8) -> Bool, _ decode: (_ index: Int) -> (bytes: [UInt8], length: Int)?
  ) -> Reading? {
    var result = emptied
    var copied = 0
    var index = 0
    while index < bytes.count {
      guard canStart(bytes[index]), let (decoded, length) = decode(index) else {
        index += 1
        continue
      }
      result.copy(copied..<index, of: self)
      result.append(decoded, for: index..<index + length, of: self)
      if decoded.isEmpty { result.absorb(index..<index + length, of: self) }
      index += length
      copied = index
    }
    guard copied > 0 else { return nil }
    result.copy(copied..<bytes.count, of: self)
    return result
  }

  /// The stretches of at least `minimum` bytes. `length` measures one unit, or gives 0 at a break.
  func runs(ofAtLeast minimum: Int, _ length: (_ index: Int) -> Int) -> [Range<Int>] {
    var runs: [Range<Int>] = []
    var start = 0
    var index = 0
    while index <= bytes.count {
      let step = index < bytes.count ? length(index) : 0
      if step == 0 {
        if index - start >= minimum { runs.append(start..<index) }
        start = index + 1
      }
      index += max(step, 1)
    }
    return runs
  }

  /// The scalar of two to four bytes that starts at `index`, if it is well formed.
  func wideScalar(at index: Int) -> Unicode.Scalar? {
    let length = (~bytes[index]).leadingZeroBitCount
    guard (2...4).contains(length), index + length <= bytes.count, bytes[index + 1] & 0xC0 == 0x80
    else { return nil }
    return String(validating: bytes[index..<index + length], as: UTF8.self)?.unicodeScalars.first
  }
}
