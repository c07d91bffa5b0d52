/// A value that crosses between keydrill and a build's process.
package protocol WireCodable {
  func encode(to writer: inout WireWriter)
  init(from reader: inout WireReader) throws(MalformedMessage)
}

/// Bytes that no writer produced. It says no more, because they may hold a secret.
package struct MalformedMessage: Error, Sendable {}

package struct WireWriter {
  package private(set) var bytes: [UInt8] = []

  init() { bytes.reserveCapacity(256) }

  /// Seven bits to a byte, low bits first.
  package mutating func put(number: UInt64) {
    var rest = number
    while rest >= 0x80 {
      bytes.append(UInt8(truncatingIfNeeded: rest) | 0x80)
      rest >>= 7
    }
    bytes.append(UInt8(rest))
  }

  package mutating func put(bytes run: some Collection<UInt8>) {
    put(number: UInt64(run.count))
    bytes.append(contentsOf: run)
  }

  /// Writes which case of an enum this is, and then its payload.
  mutating func put(case tag: UInt64, _ fields: any WireCodable...) {
    put(number: tag)
    for field in fields { field.encode(to: &self) }
  }

  package mutating func put(_ value: some WireCodable) { value.encode(to: &self) }
}

package struct WireReader {
  private static let deepestNesting: Int = 100

  private var rest: ArraySlice<UInt8>
  private var depth: Int = 0

  init(_ bytes: ArraySlice<UInt8>) {
    rest = bytes
  }

  var isAtEnd: Bool { rest.isEmpty }

  package mutating func number() throws(MalformedMessage) -> UInt64 {
    var number: UInt64 = 0
    var shift: UInt64 = 0
    while shift < 64, let byte = rest.popFirst() {
      number |= UInt64(byte & 0x7F) << shift
      if byte < 0x80 { return number }
      shift += 7
    }
    throw MalformedMessage()
  }

  /// Every element takes a byte at least, so a count cannot ask for more than the message holds.
  package mutating func count() throws(MalformedMessage) -> Int {
    let count = try number()
    guard count <= UInt64(rest.count) else { throw MalformedMessage() }
    return Int(count)
  }

  package mutating func bytes() throws(MalformedMessage) -> ArraySlice<UInt8> {
    let count = try count()
    defer { rest = rest.dropFirst(count) }
    return rest.prefix(count)
  }

  package mutating func next<Value: WireCodable>() throws(MalformedMessage) -> Value {
    guard depth < Self.deepestNesting else { throw MalformedMessage() }
    depth += 1
    defer { depth -= 1 }
    return try Value(from: &self)
  }
}
