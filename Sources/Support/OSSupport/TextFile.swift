import Basics
import Foundation

/// Reads text as people save it: UTF-8, or UTF-16 or UTF-32 with a BOM, with any line ends.
package enum TextFile {
  private typealias Form = (mark: [UInt8], encoding: String.Encoding, width: Int)

  private static let markedForms: [Form] = [
    ([0xFF, 0xFE, 0, 0], .utf32LittleEndian, 4), ([0, 0, 0xFE, 0xFF], .utf32BigEndian, 4),
    ([0xFF, 0xFE], .utf16LittleEndian, 2), ([0xFE, 0xFF], .utf16BigEndian, 2),
    ([0xEF, 0xBB, 0xBF], .utf8, 1),
  ]

  /// The text with no BOM and with `\n` line ends. `limit` is in bytes.
  package static func read(_ path: String, limit: Int) throws(InputError) -> String {
    let text = try decode(bytes(of: path, limit: limit), file: path)
    return text.utf8.contains(0x0D) ? lines(of: text).joined(separator: "\n") : text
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

  /// The text with no BOM, and with its line ends as they are.
  package static func decode(_ bytes: [UInt8], file: String) throws(InputError) -> String {
    let form = markedForms.first { bytes.starts(with: $0.mark) } ?? ([], .utf8, 1)
    let help = "save the file as UTF-8"
    if form.mark.isEmpty, bytes.prefix(2).contains(0) {
      throw InputError(
        "this is not UTF-8 text: it is binary, or UTF-16 or UTF-32 with no byte-order mark",
        at: SourcePosition(file: file), help: help)
    }
    let body = Data(bytes.dropFirst(form.mark.count))
    if body.count.isMultiple(of: form.width), let text = String(data: body, encoding: form.encoding)
    {
      return text
    }
    let line = form.width == 1 ? firstLineThatIsNotUTF8(in: bytes) : nil
    throw InputError(
      "this is not UTF-\(form.width * 8) text", at: SourcePosition(file: file, line: line),
      help: help)
  }

  /// The lines of `text`, whichever way they end.
  package static func lines(of text: String) -> [String] {
    text.split(omittingEmptySubsequences: false) { $0 == "\n" || $0 == "\r\n" || $0 == "\r" }
      .map(String.init)
  }

  private static func firstLineThatIsNotUTF8(in bytes: [UInt8]) -> Int? {
    let lines = bytes.split(separator: 0x0A, omittingEmptySubsequences: false)
    return lines.firstIndex { String(validating: $0, as: UTF8.self) == nil }.map { $0 + 1 }
  }
}
