/// A position in UTF-8 text that knows its line.
package struct TextCursor {
  private let bytes: [UInt8]
  private let subject: String
  private var index: Int = 0
  package private(set) var line: Int = 1

  /// `subject` is what errors call the text, such as "the XML property list".
  package init(_ bytes: [UInt8], of subject: String) {
    self.bytes = bytes
    self.subject = subject
  }

  package var next: UInt8? { index < bytes.count ? bytes[index] : nil }

  package func damaged(_ cause: String) -> Malformed {
    Malformed("\(subject) is \(next == nil ? "cut short or " : "")damaged: \(cause)", line: line)
  }

  @discardableResult
  package mutating func advance() -> UInt8? {
    guard let byte = next else { return nil }
    index += 1
    if byte == 0x0A || (byte == 0x0D && next != 0x0A) { line += 1 }
    return byte
  }

  package func isAt(_ text: String) -> Bool {
    next == text.utf8.first && bytes[index...].starts(with: text.utf8)
  }

  package mutating func skip(_ text: String) -> Bool {
    guard isAt(text) else { return false }
    for _ in text.utf8 { advance() }
    return true
  }

  package mutating func expect(_ text: String) throws(Malformed) {
    guard skip(text) else { throw damaged("'\(text)' is missing") }
  }

  package mutating func skipSpace() {
    _ = take { $0 == 0x20 || (0x09...0x0D).contains($0) }
  }

  package mutating func take(
    atMost limit: Int = .max, while matches: (UInt8) -> Bool
  ) -> ArraySlice<UInt8> {
    let start = index
    while index - start < limit, let byte = next, matches(byte) { advance() }
    return bytes[start..<index]
  }

  /// The bytes before `end`, which is passed over too.
  package mutating func take(through end: String) throws(Malformed) -> ArraySlice<UInt8> {
    let start = index
    while next != nil, !isAt(end) { advance() }
    let taken = bytes[start..<index]
    try expect(end)
    return taken
  }

  /// Reads the four hex digits of a `\u` escape.
  package mutating func codeUnit() throws(Malformed) -> UInt16 {
    let digits = take(atMost: 4) { Character(Unicode.Scalar($0)).isHexDigit }
    guard let unit = UInt16(String(decoding: digits, as: UTF8.self), radix: 16) else {
      throw damaged("an escape has no hex digits")
    }
    return unit
  }

  package func text(_ utf8: some Sequence<UInt8>) throws(Malformed) -> String {
    guard let text = String(validating: utf8, as: UTF8.self) else {
      throw Malformed("\(subject) is not UTF-8 text", line: line, help: "save it as UTF-8")
    }
    return text
  }
}
