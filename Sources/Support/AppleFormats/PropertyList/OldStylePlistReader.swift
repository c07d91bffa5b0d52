/// Reads `{ key = value; }` text, as `defaults read` prints it.
struct OldStylePlistReader {
  private var cursor: TextCursor
  private var path: [String] = []
  private(set) var keyLines: [[String]: Int] = [:]

  init(_ text: [UInt8]) {
    cursor = TextCursor(text, of: "the text property list")
  }

  mutating func read() throws(Malformed) -> PlistValue {
    let root = try value()
    try skipComments()
    guard cursor.next == nil else { throw cursor.damaged("more text follows its end") }
    return root
  }

  private mutating func value() throws(Malformed) -> PlistValue {
    guard path.count <= PlistValue.depthLimit else {
      throw cursor.damaged("it nests more than \(PlistValue.depthLimit) deep")
    }
    if try skip("{length = ") { return try dataOrDictionary() }
    if try skip("{") { return try dictionary() }
    if try skip("(") { return try array() }
    if try skip("<") { return try data(cursor.take(through: ">")) }
    return .string(try string())
  }

  /// Newer systems print data as `{length = 2, bytes = 0x0102}`.
  private mutating func dataOrDictionary() throws(Malformed) -> PlistValue {
    let length = PlistValue.string(try string())
    if try skip(";") { return try dictionary(startingWith: ["length": length]) }
    try cursor.expect(", bytes = 0x")
    let digits = try cursor.take(through: "}")
    return digits.contains(UInt8(ascii: ".")) ? .shortenedData : try data(digits)
  }

  private func data(_ digits: ArraySlice<UInt8>) throws(Malformed) -> PlistValue {
    guard let bytes = Hex.decode(digits.filter { $0 > 0x20 }) else {
      throw cursor.damaged("data is not pairs of hex digits")
    }
    return .data(bytes)
  }

  private mutating func dictionary(
    startingWith first: [String: PlistValue] = [:]
  ) throws(Malformed) -> PlistValue {
    var entries = first
    while try !skip("}") {
      let line = cursor.line
      let key = try string()
      guard try skip("=") else { throw cursor.damaged("'=' is missing after a key") }
      path.append(key)
      if path.isShort { keyLines[path] = line }
      entries[key] = try value()
      path.removeLast()
      guard try skip(";") else { throw cursor.damaged("';' is missing after a value") }
    }
    return .dictionary(entries)
  }

  private mutating func array() throws(Malformed) -> PlistValue {
    var elements: [PlistValue] = []
    while try !skip(")") {
      path.append(String(elements.count))
      elements.append(try value())
      path.removeLast()
      guard try skip(",") || cursor.isAt(")") else { throw cursor.damaged("',' or ')' is missing") }
    }
    return .array(elements)
  }

  private mutating func string() throws(Malformed) -> String {
    guard let quote = cursor.next, "\"'".utf8.contains(quote) else {
      let word = cursor.take { $0 > 0x20 && !"{}()<>=;,\"'".utf8.contains($0) }
      guard !word.isEmpty else { throw cursor.damaged("a key or value is missing") }
      return try cursor.text(word)
    }
    cursor.advance()
    var units: [UInt16] = []
    while true {
      let run = cursor.take { $0 != quote && $0 != UInt8(ascii: "\\") }
      units += try cursor.text(run).utf16
      guard let byte = cursor.advance() else { throw cursor.damaged("a quote is not closed") }
      if byte == quote { return String(decoding: units, as: UTF16.self) }
      units += try escape()
    }
  }

  private mutating func escape() throws(Malformed) -> [UInt16] {
    if cursor.skip("U") || cursor.skip("u") { return [try cursor.codeUnit()] }
    let octal = cursor.take(atMost: 3) { (0x30...0x37).contains($0) }
    if !octal.isEmpty { return [octal.reduce(0) { $0 * 8 + UInt16($1 - 0x30) }] }
    let controls: [UInt8: UInt16] = [
      0x61: 7, 0x62: 8, 0x66: 12, 0x6E: 10, 0x72: 13, 0x74: 9, 0x76: 11,
    ]
    return cursor.take(atMost: 1) { $0 < 0x80 }.map { controls[$0] ?? UInt16($0) }
  }

  private mutating func skip(_ token: String) throws(Malformed) -> Bool {
    try skipComments()
    return cursor.skip(token)
  }

  private mutating func skipComments() throws(Malformed) {
    while true {
      cursor.skipSpace()
      if cursor.skip("//") {
        _ = cursor.take { $0 != 0x0A && $0 != 0x0D }
      } else if cursor.skip("/*") {
        _ = try cursor.take(through: "*/")
      } else {
        return
      }
    }
  }
}
