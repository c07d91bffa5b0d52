import Basics
import Foundation

/// A property list in any of Apple's three syntaxes, told apart by content.
///
/// Foundation's reader gives no line for a key, quotes the input in its errors, logs to standard
/// error, and refuses the data syntax of `defaults read`. In a binary list it hides the references
/// of a keyed archive, and never ends if shared objects unfold without limit. Hence these readers.
package struct PropertyList: Sendable {
  package enum Format: Sendable {
    case xml
    case binary
    /// What `defaults read` prints. Every scalar but data is a string.
    case oldStyle
  }

  package var root: PlistValue
  package var format: Format
  /// The line of each key, by its path from the root; an array's index counts as a key.
  /// Empty for a binary list.
  package var keyLines: [[String]: Int] = [:]

  package init(_ data: Data) throws(Malformed) {
    if data.starts(with: "bplist".utf8) {
      var reader = try BinaryPlistReader(data)
      (root, format) = (try reader.read(), .binary)
      return
    }
    let text = Array(try data.decodedText().utf8)
    switch Self.syntax(of: text) {
    case .xml:
      var reader = XMLPlistReader(text)
      (root, format) = (try reader.read(), .xml)
      keyLines = reader.keyLines
    case .oldStyle:
      var reader = OldStylePlistReader(text)
      (root, format) = (try reader.read(), .oldStyle)
      keyLines = reader.keyLines
    default:
      throw Malformed(
        data.isEmpty ? "the file is empty" : "this is not an XML, binary or text property list")
    }
  }

  package static func read(_ path: String) throws(InputError) -> PropertyList {
    try Malformed.blaming(path) { try PropertyList(InputFile.contents(path)) }
  }

  /// `path` is the file that the text came from.
  package static func read(text: String, of path: String) throws(InputError) -> PropertyList {
    try Malformed.blaming(path) { try PropertyList(Data(text.utf8)) }
  }

  /// The syntax that `data` begins in, whether or not the rest is sound.
  package static func format(of data: Data) -> Format? {
    if data.starts(with: "bplist".utf8) { return .binary }
    return syntax(of: (try? Array(data.decodedText().utf8)) ?? Array(data))
  }

  private static func syntax(of text: [UInt8]) -> Format? {
    var cursor = TextCursor(text, of: "")
    cursor.skipSpace()
    if ["<?", "<!", "<plist", "<dict", "<array"].contains(where: cursor.isAt) { return .xml }
    return ["{", "(", "//", "/*"].contains(where: cursor.isAt) ? .oldStyle : nil
  }
}

extension [String] {
  /// Whether this key path is worth a line. Hashing a vast key for each of its children is not.
  var isShort: Bool { reduce(0) { $0 + $1.utf8.count } <= 4096 }
}
