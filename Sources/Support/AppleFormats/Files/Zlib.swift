import CZlib
import Foundation

enum Zlib {
  /// Unpacks raw deflate. Memory grows with what really comes out, not with the size claimed.
  static func inflate(_ packed: ByteRange, size: Int) throws(Malformed) -> Data {
    // An executable packs to about a third of its size; only filler packs to a hundredth.
    guard size <= min(1 << 30, max(32 << 20, packed.count * 100)), packed.count <= 1 << 30 else {
      throw packed.damaged("an entry claims to unpack to an implausible size")
    }
    let stream = UnsafeMutablePointer<z_stream>.allocate(capacity: 1)
    stream.initialize(to: z_stream())
    defer { stream.deallocate() }
    guard inflateInit2_(stream, -15, zlibVersion(), Int32(MemoryLayout<z_stream>.size)) == Z_OK
    else { throw Malformed("zlib could not start") }
    defer { inflateEnd(stream) }

    var output = Data()
    var status = Z_OK
    packed.data.withUnsafeBytes { input in
      stream.pointee.next_in = UnsafeMutablePointer(
        mutating: input.bindMemory(to: UInt8.self).baseAddress)
      stream.pointee.avail_in = uInt(input.count)
      withUnsafeTemporaryAllocation(of: UInt8.self, capacity: 1 << 16) { chunk in
        while status == Z_OK, output.count <= size, let start = chunk.baseAddress {
          stream.pointee.next_out = start
          stream.pointee.avail_out = uInt(chunk.count)
          status = CZlib.inflate(stream, Z_NO_FLUSH)
          output.append(start, count: chunk.count - Int(stream.pointee.avail_out))
        }
      }
    }
    guard status == Z_STREAM_END else { throw packed.damaged("an entry does not unpack") }
    return output
  }

  static func checksum(_ data: Data) -> Int {
    data.withUnsafeBytes { Int(crc32_z(0, $0.bindMemory(to: UInt8.self).baseAddress, $0.count)) }
  }
}
