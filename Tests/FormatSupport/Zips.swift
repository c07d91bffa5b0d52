import CZlib
import Foundation

package enum Zips {
  /// An archive whose local headers leave out the sizes, as a streaming writer's do.
  package static func archive(_ files: [String: Data], deflates: Bool = true, isZip64: Bool = false)
    -> Data
  {
    var body: [UInt8] = []
    var directory: [UInt8] = []
    for (name, data) in files.sorted(by: { $0.key < $1.key }) {
      let packed = deflates ? deflated(Array(data)) : Array(data)
      let common = [20, 8, deflates ? 8 : 0, 0, 0].flatMap { $0.bytes(2) }
      let numbers = [data.count, packed.count, body.count]
      let short = numbers.map { (isZip64 ? 0xFFFF_FFFF : $0).bytes() }
      let extra: [UInt8] =
        isZip64 ? [0x55, 0x54, 1, 0, 0, 1, 0, 24, 0] + numbers.flatMap { $0.bytes(8) } : []
      let checksum = crc32(0, Array(data), uInt(data.count)).bytes()
      let lengths = [name.utf8.count, extra.count, 0, 0, 0, 0, 0].flatMap { $0.bytes(2) }
      directory += [
        0x0201_4B50.bytes(), 20.bytes(2), common, checksum, short[1], short[0], lengths, short[2],
        Array(name.utf8), extra,
      ].joined()
      body += [
        0x0403_4B50.bytes(), common, 0.bytes(12), name.utf8.count.bytes(), Array(name.utf8), packed,
      ].joined()
    }
    var end: [UInt8] = []
    if isZip64 {
      end += 0x0606_4B50.bytes() + 44.bytes(8) + 0.bytes(12)
      end += [files.count, files.count, directory.count, body.count].flatMap { $0.bytes(8) }
      end += 0x0706_4B50.bytes(8) + (body.count + directory.count).bytes(8) + 1.bytes()
    }
    let count = (isZip64 ? 0xFFFF : files.count).bytes(2)
    end += [
      0x0605_4B50.bytes(8), count, count, directory.count.bytes(),
      (isZip64 ? 0xFFFF_FFFF : body.count).bytes(), [0, 0],
    ].joined()
    return Data(body + directory + end)
  }

  /// zlib's format is raw deflate between a 2-byte header and a 4-byte checksum.
  private static func deflated(_ bytes: [UInt8]) -> [UInt8] {
    var count = compressBound(uLong(bytes.count))
    var output = [UInt8](repeating: 0, count: Int(count))
    precondition(compress(&output, &count, bytes, uLong(bytes.count)) == Z_OK)
    return Array(output[2..<Int(count) - 4])
  }
}
