import AppleFormats

/// JSON to and from values. Unlike Foundation's, it keeps 3.0 a real and gives the line of an error.
struct JSONText {
  private static let controls: [UInt8: UInt16] = [0x62: 8, 0x66: 12, 0x6E: 10, 0x72: 13, 0x74: 9]

  private var cursor: TextCursor

  static func read(_ bytes: [UInt8]) throws(Malformed) -> PlistValue {
    var reader = JSONText(cursor: TextCursor(bytes, of: "the JSON"))
    let root = try reader.value(depth: 0)
    reader.cursor.skipSpace()
    guard reader.cursor.next == nil else {
      throw reader.cursor.damaged("more text follows its end")
    }
    return root
  }

  static func write(_ value: PlistValue) throws(Malformed) -> String {
    switch value {
    case .string(let text): return quoted(text)
    case .bool(let flag): return "\(flag)"
    case .integer(let number): return "\(number)"
    case .real(let number) where number.isFinite: return "\(number)"
    case .null: return "null"
    case .array(let elements): return try "[" + elements.map(write).joined(separator: ",") + "]"
    case .dictionary(let entries):
      let members = try entries.sorted { $0.key < $1.key }.map { entry throws(Malformed) in
        try quoted(entry.key) + ":" + write(entry.value)
      }
      return "{" + members.joined(separator: ",") + "}"
    default: throw Malformed("JSON cannot hold data, a date or an infinite number")
    }
  }

  /// `text` in double quotes. With `escaping`, also what YAML would not take as it is.
  static func quoted(_ text: String, escaping: (Unicode.Scalar) -> Bool = { _ in false }) -> String
  {
    let isPlain = text.utf8.allSatisfy { (0x20..<0x7F).contains($0) && $0 != 0x22 && $0 != 0x5C }
    guard !isPlain else { return "\"" + text + "\"" }
    var result = "\""
    for scalar in text.unicodeScalars {
      switch scalar {
      case "\"", "\\": result += "\\" + String(scalar)
      case "\n": result += "\\n"
      case "\r": result += "\\r"
      case "\t": result += "\\t"
      case _ where scalar.value < 0x20 || (scalar.value <= 0xFFFF && escaping(scalar)):
        result += "\\u" + String(0x10000 + scalar.value, radix: 16).dropFirst()
      default: result.unicodeScalars.append(scalar)
      }
    }
    return result + "\""
  }

  private mutating func value(depth: Int) throws(Malformed) -> PlistValue {
    guard depth <= PlistValue.depthLimit else {
      throw cursor.damaged("it nests more than \(PlistValue.depthLimit) deep")
    }
    if skip("{") {
      var entries: [String: PlistValue] = [:]
      while try hasMember(before: "}", isFirst: entries.isEmpty) {
        guard skip("\"") else { throw cursor.damaged("a key is missing") }
        let key = try string()
        guard skip(":") else { throw cursor.damaged("':' is missing") }
        entries[key] = try value(depth: depth + 1)
      }
      return .dictionary(entries)
    }
    if skip("[") {
      var elements: [PlistValue] = []
      while try hasMember(before: "]", isFirst: elements.isEmpty) {
        elements.append(try value(depth: depth + 1))
      }
      return .array(elements)
    }
    if skip("\"") { return .string(try string()) }
    if skip("true") { return .bool(true) }
    if skip("false") { return .bool(false) }
    if skip("null") { return .null }
    let digits = String(
      decoding: cursor.take(while: "0123456789+-.eE".utf8.contains), as: UTF8.self)
    if let number = Int128(digits) { return .integer(number) }
    guard let number = Double(digits), number.isFinite else {
      throw cursor.damaged("a value is missing")
    }
    return .real(number)
  }

  private mutating func hasMember(before closer: String, isFirst: Bool) throws(Malformed) -> Bool {
    if skip(closer) { return false }
    guard isFirst || skip(",") else { throw cursor.damaged("',' or '\(closer)' is missing") }
    return true
  }

  private mutating func string() throws(Malformed) -> String {
    var units: [UInt16] = []
    while true {
      let run = cursor.take { $0 != UInt8(ascii: "\"") && $0 != UInt8(ascii: "\\") }
      units += try cursor.text(run).utf16
      if cursor.skip("\"") { return String(decoding: units, as: UTF16.self) }
      guard cursor.skip("\\"), let escape = cursor.advance() else {
        throw cursor.damaged("a quote is not closed")
      }
      units.append(
        escape == UInt8(ascii: "u")
          ? try cursor.codeUnit() : Self.controls[escape] ?? UInt16(escape))
    }
  }

  private mutating func skip(_ token: String) -> Bool {
    cursor.skipSpace()
    return cursor.skip(token)
  }
}
