/// Splits a stream into messages, each behind its length in four bytes.
package struct WireFrames {
  package static let largest: Int = 64 << 20

  private var received: [UInt8] = []
  private var start: Int = 0
  private var chunk: [UInt8] = [UInt8](repeating: 0, count: 1 << 16)

  package init() {}

  static func frame(_ message: some WireCodable) -> [UInt8] {
    var writer = WireWriter()
    writer.put(message)
    let length = UInt32(clamping: writer.bytes.count).littleEndian
    return withUnsafeBytes(of: length) { Array($0) } + writer.bytes
  }

  /// Takes in what one call of `read` gives, and passes on its result.
  package mutating func receive(_ read: (UnsafeMutableRawPointer?, Int) -> Int) -> Int {
    let count = chunk.withUnsafeMutableBytes { read($0.baseAddress, $0.count) }
    received += chunk.prefix(max(count, 0))
    return count
  }

  // These two are not generic, so that callers built without optimisation get specialised code.
  package mutating func nextHostMessage() throws(MalformedMessage) -> HostMessage? { try next() }
  package mutating func nextBuildMessage() throws(MalformedMessage) -> BuildMessage? { try next() }

  /// The next message, or nil until all of it has arrived.
  mutating func next<Message: WireCodable>() throws(MalformedMessage) -> Message? {
    let unread = received.count - start
    let length = unread < 4 ? 0 : (0..<4).reduce(0) { $0 | Int(received[start + $1]) << (8 * $1) }
    guard length <= Self.largest else { throw MalformedMessage() }
    guard unread >= 4 + length else {
      received.removeFirst(start)
      start = 0
      return nil
    }
    var reader = WireReader(received[start + 4..<start + 4 + length])
    start += 4 + length
    let message: Message = try reader.next()
    guard reader.isAtEnd else { throw MalformedMessage() }
    return message
  }
}
