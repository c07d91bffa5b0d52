import Foundation

/// Reads the `[Dict]`, `[Key]`, `[Value]` outline that `codesign -d --entitlements -` prints.
struct CodesignText {
  private struct Line {
    var number: Int
    var indent: Int
    var tag: String
    var text: String
  }

  private var lines: ArraySlice<Line> = []
  private var lastNumber: Int = 1

  static func read(_ text: [String]) throws(Malformed) -> [String: PlistValue] {
    var reader = CodesignText()
    for (index, line) in text.enumerated() {
      let content = line.trimmingCharacters(in: .whitespaces)
      if content.isEmpty { continue }
      guard content.hasPrefix("["), let end = content.firstIndex(of: "]") else {
        throw damaged("a line has no tag such as [Key] or [String]", line: index + 1)
      }
      let indent = line.prefix(while: \.isWhitespace).reduce(0) { $0 + ($1 == "\t" ? 4 : 1) }
      reader.lines.append(
        Line(
          number: index + 1, indent: indent, tag: String(content[..<end].dropFirst()),
          text: content[end...].dropFirst().trimmingCharacters(in: .whitespaces)))
    }
    let root = try reader.value(deeperThan: -1, depth: 0)
    guard let entries = root.dictionary, reader.lines.isEmpty else {
      throw damaged("a line is not indented under [Dict]", line: reader.lines.first?.number)
    }
    return entries
  }

  private mutating func value(deeperThan indent: Int, depth: Int) throws(Malformed) -> PlistValue {
    guard let line = take(deeperThan: indent), line.tag != "Key", line.tag != "Value" else {
      throw Self.damaged("a value is missing", line: lastNumber)
    }
    guard depth <= PlistValue.depthLimit else {
      throw Self.damaged("it nests more than \(PlistValue.depthLimit) deep", line: line.number)
    }
    switch line.tag {
    case "Dict":
      var entries: [String: PlistValue] = [:]
      while let key = take(deeperThan: line.indent) {
        guard key.tag == "Key", let marker = take(deeperThan: line.indent), marker.tag == "Value"
        else { throw Self.damaged("[Key] and then [Value] are expected", line: key.number) }
        entries[key.text] = try value(deeperThan: marker.indent, depth: depth + 1)
      }
      return .dictionary(entries)
    case "Array":
      var elements: [PlistValue] = []
      while let next = lines.first, next.indent > line.indent {
        elements.append(try value(deeperThan: line.indent, depth: depth + 1))
      }
      return .array(elements)
    case "String": return .string(line.text)
    case "Bool": return .bool(line.text == "true")
    case "Int", "Integer", "Number", "Data", "Date", "Real":
      return Int128(line.text).map(PlistValue.integer) ?? .null
    default: throw Self.damaged("a value is of no known type", line: line.number)
    }
  }

  private mutating func take(deeperThan indent: Int) -> Line? {
    guard let line = lines.first, line.indent > indent else { return nil }
    lastNumber = line.number
    return lines.popFirst()
  }

  private static func damaged(_ cause: String, line: Int?) -> Malformed {
    Malformed("the codesign output is cut short or damaged: \(cause)", line: line)
  }
}
