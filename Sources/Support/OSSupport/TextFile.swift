import Basics
import Foundation

/// Reads text as people save it: UTF-8, -16 or -32, with or without a BOM, with any line ends.
package enum TextFile {
  /// The text with no BOM and with `\n` line ends. `limit` is in bytes.
  package static func read(_ path: String, limit: Int) throws(InputError) -> String {
    try decode(bytes(of: path, limit: limit), file: path)
  }

  package static func bytes(of path: String, limit: Int) throws(InputError) -> [UInt8] {
    let position = SourcePosition(file: path)
    let file: Descriptor
    do {
      file = try Descriptor(opening: path, flags: O_RDONLY | O_NONBLOCK)
    } catch {
      let reason = (error as? SystemError)?.reason ?? "\(error)"
      throw InputError("cannot read this file: \(reason)", at: position)
    }
    let isPipe = file.awaitWriter()
    var bytes: [UInt8] = []
    while case let count = file.read(into: &bytes), count != 0 {
      guard count > 0 else {
        throw InputError("cannot read this file: \(SystemError("read").reason)", at: position)
      }
      guard bytes.count <= limit else {
        throw InputError("this file is larger than the limit of \(limit) bytes", at: position)
      }
    }
    if isPipe, bytes.isEmpty {
      throw InputError("this is a pipe, and nothing was written to it", at: position)
    }
    return bytes
  }

  package static func decode(_ bytes: [UInt8], file: String) throws(InputError) -> String {
    let (width, isBigEndian) = layout(of: bytes)
    let units = stride(from: 0, to: bytes.count - width + 1, by: width).lazy.map { start in
      (0..<width).reduce(UInt32(0)) {
        $0 << 8 | UInt32(bytes[start + (isBigEndian ? $1 : width - 1 - $1)])
      }
    }
    var text: [UInt8] = []
    var previous: UInt8 = 0
    let append = { (byte: UInt8) in
      if byte != 0x0A || previous != 0x0D { text.append(byte == 0x0D ? 0x0A : byte) }
      previous = byte
    }
    func convert<Encoding: Unicode.Encoding>(
      _ units: some Sequence<Encoding.CodeUnit>, _ encoding: Encoding.Type
    ) -> Bool {
      transcode(
        units.makeIterator(), from: encoding, to: UTF8.self, stoppingOnError: true, into: append)
    }
    var failed = false
    if width == 1, !bytes.contains(0x0D), String(validating: bytes, as: UTF8.self) != nil {
      text = bytes
    } else if width == 1 {
      failed = convert(bytes, UTF8.self)
    } else {
      failed =
        width == 2 ? convert(units.map { UInt16($0) }, UTF16.self) : convert(units, UTF32.self)
    }
    guard !failed, bytes.count % width == 0 else {
      throw InputError(
        "this is not UTF-\(width * 8) text",
        at: SourcePosition(file: file, line: text.count { $0 == 0x0A } + 1),
        help: "save the file as UTF-8")
    }
    let start = text.starts(with: [0xEF, 0xBB, 0xBF]) ? 3 : 0
    return String(decoding: text[start...], as: UTF8.self)
  }

  /// From the BOM, or from the zero bytes around a first character that is ASCII.
  private static func layout(of bytes: [UInt8]) -> (width: Int, isBigEndian: Bool) {
    let head = (0..<4).map { $0 < bytes.count ? Int(bytes[$0]) : -1 }
    switch (head[0], head[1], head[2], head[3]) {
    case (0, 0, 0xFE, 0xFF), (0, 0, 0, 1...): return (4, true)
    case (0xFF, 0xFE, 0, 0), (1..., 0, 0, 0): return (4, false)
    case (0xFE, 0xFF, _, _), (0, 1..., _, _): return (2, true)
    case (0xFF, 0xFE, _, _), (1..., 0, _, _): return (2, false)
    default: return (1, false)
    }
  }
}
