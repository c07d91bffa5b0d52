import Foundation

/// Reads the XML that Apple's reader accepts, which allows `--` in a comment and loads no entity.
struct XMLPlistReader {
  private var cursor: TextCursor
  private var path: [String] = []
  private(set) var keyLines: [[String]: Int] = [:]

  init(_ text: [UInt8]) {
    cursor = TextCursor(text, of: "the XML property list")
  }

  mutating func read() throws(Malformed) -> PlistValue {
    try skipMarkup()
    let isWrapped = cursor.isAt("<plist")
    if isWrapped, try openTag().isEmpty { throw cursor.damaged("it holds no value") }
    let root = try value()
    if isWrapped, try !closes("plist") { throw cursor.damaged("'</plist>' is missing") }
    try skipMarkup()
    // A signature's copy can end in NUL bytes.
    _ = cursor.take { $0 <= 0x20 }
    guard cursor.next == nil else { throw cursor.damaged("more text follows its end") }
    return root
  }

  private mutating func value() throws(Malformed) -> PlistValue {
    guard path.count <= PlistValue.depthLimit else {
      throw cursor.damaged("it nests more than \(PlistValue.depthLimit) deep")
    }
    let (name, isEmpty) = try openTag()
    switch name {
    case "dict": return .dictionary(isEmpty ? [:] : try entries())
    case "array": return .array(isEmpty ? [] : try elements())
    case "string": return .string(isEmpty ? "" : try content(of: name))
    case "true", "false", "integer", "real", "date", "data":
      let text = isEmpty ? "" : try content(of: name)
      guard let scalar = Self.scalar(name, text.trimmingCharacters(in: .whitespacesAndNewlines))
      else { throw cursor.damaged("the content of <\(name)> is not valid") }
      return scalar
    default: throw cursor.damaged("a value such as <string> or <array> is missing")
    }
  }

  private mutating func entries() throws(Malformed) -> [String: PlistValue] {
    var entries: [String: PlistValue] = [:]
    while try !closes("dict") {
      let line = cursor.line
      guard cursor.isAt("<key") else { throw cursor.damaged("<key> or </dict> is missing") }
      let key = try openTag().isEmpty ? "" : try content(of: "key")
      path.append(key)
      if path.isShort { keyLines[path] = line }
      entries[key] = try value()
      path.removeLast()
    }
    return entries
  }

  private mutating func elements() throws(Malformed) -> [PlistValue] {
    var elements: [PlistValue] = []
    while try !closes("array") {
      path.append(String(elements.count))
      elements.append(try value())
      path.removeLast()
    }
    return elements
  }

  private static func scalar(_ name: String, _ text: String) -> PlistValue? {
    switch name {
    case "integer":
      let isHex = text.lowercased().contains("0x")
      let digits = text.lowercased().replacingOccurrences(of: "0x", with: "")
      return Int128(digits, radix: isHex ? 16 : 10).map(PlistValue.integer)
    case "real": return Double(text).map(PlistValue.real)
    case "date": return Timestamp.seconds(text).map(PlistValue.date)
    case "data":
      return Data(base64Encoded: Data(text.utf8.filter { $0 > 0x20 })).map { .data(Array($0)) }
    default: return text.isEmpty ? .bool(name == "true") : nil
    }
  }

  private mutating func openTag() throws(Malformed) -> (name: String, isEmpty: Bool) {
    try skipMarkup()
    guard cursor.skip("<") else { throw cursor.damaged("an element is missing") }
    let name = cursor.take { $0 > 0x20 && $0 != UInt8(ascii: ">") && $0 != UInt8(ascii: "/") }
    let rest = try cursor.take(through: ">")
    return (String(decoding: name, as: UTF8.self), rest.last == UInt8(ascii: "/"))
  }

  private mutating func closes(_ name: String) throws(Malformed) -> Bool {
    try skipMarkup()
    guard cursor.skip("</" + name) else { return false }
    cursor.skipSpace()
    try cursor.expect(">")
    return true
  }

  private mutating func content(of name: String) throws(Malformed) -> String {
    var utf8: [UInt8] = []
    while true {
      utf8 += cursor.take { $0 != UInt8(ascii: "<") && $0 != UInt8(ascii: "&") }
      if cursor.skip("&") {
        utf8 += try entity().utf8
      } else if cursor.skip("<![CDATA[") {
        utf8 += try cursor.take(through: "]]>")
      } else if cursor.skip("<!--") {
        _ = try cursor.take(through: "-->")
      } else {
        guard try closes(name) else { throw cursor.damaged("'</\(name)>' is missing") }
        return try cursor.text(utf8)
      }
    }
  }

  private mutating func entity() throws(Malformed) -> String {
    let name = String(decoding: cursor.take(atMost: 12) { $0 != 0x3B && $0 > 0x20 }, as: UTF8.self)
    let number =
      name.hasPrefix("#x") ? UInt32(name.dropFirst(2), radix: 16) : UInt32(name.dropFirst())
    let named = ["lt": "<", "gt": ">", "amp": "&", "quot": "\"", "apos": "'"]
    let text =
      name.hasPrefix("#") ? number.flatMap(Unicode.Scalar.init).map(String.init) : named[name]
    guard let text, cursor.skip(";") else {
      throw cursor.damaged("an '&' starts no known entity; write '&amp;'")
    }
    return text
  }

  private mutating func skipMarkup() throws(Malformed) {
    while true {
      cursor.skipSpace()
      if cursor.skip("<!--") {
        _ = try cursor.take(through: "-->")
      } else if cursor.skip("<?") {
        _ = try cursor.take(through: "?>")
      } else if cursor.skip("<!DOCTYPE") {
        guard try !cursor.take(through: ">").contains(UInt8(ascii: "[")) else {
          throw cursor.damaged("it declares entities of its own")
        }
      } else {
        return
      }
    }
  }
}
