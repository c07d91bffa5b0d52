import Foundation

extension PlistValue {
  package init(json: Data) throws(Malformed) {
    let object: Any
    do {
      object = try JSONSerialization.jsonObject(with: json, options: .fragmentsAllowed)
    } catch {
      // Foundation's words can quote the input, so only the place is taken from them.
      let words = (error as NSError).userInfo[NSDebugDescriptionErrorKey] as? String
      let offset =
        words?.contains("end of file") == true
        ? json.count : words?.firstMatch(of: /character (\d+)/).flatMap { Int($0.1) }
      let line = offset.map { json.prefix($0).count { $0 == 0x0A } + 1 }
      throw Malformed("the JSON is cut short or damaged", line: line)
    }
    self = try Self.value(of: object, depth: 0)
  }

  /// This value as JSON, with keys in order. Foundation's writers would turn 3.0 into 3.
  package func json() throws(Malformed) -> String {
    switch self {
    case .string(let text): return text.quotedForJSON
    case .bool(let flag): return "\(flag)"
    case .integer(let number): return "\(number)"
    case .real(let number) where number.isFinite: return "\(number)"
    case .null: return "null"
    case .array(let elements):
      let members = try elements.map { element throws(Malformed) in try element.json() }
      return "[" + members.joined(separator: ",") + "]"
    case .dictionary(let entries):
      let members = try entries.sorted { $0.key < $1.key }.map { entry throws(Malformed) in
        try entry.key.quotedForJSON + ":" + entry.value.json()
      }
      return "{" + members.joined(separator: ",") + "}"
    default: throw Malformed("JSON cannot hold data, a date or an infinite number")
    }
  }

  private static func value(of object: Any, depth: Int) throws(Malformed) -> PlistValue {
    guard depth <= depthLimit else {
      throw Malformed("the JSON nests more than \(depthLimit) deep")
    }
    func inner(_ object: Any) throws(Malformed) -> PlistValue {
      try value(of: object, depth: depth + 1)
    }
    switch object {
    case let text as String: return .string(text)
    case let number as NSNumber: return value(of: number)
    case let elements as [Any]: return .array(try elements.map(inner))
    case let entries as [String: Any]:
      let values = try entries.values.map(inner)
      return .dictionary(Dictionary(uniqueKeysWithValues: zip(entries.keys, values)))
    default: return .null
    }
  }

  /// A cast would take 1 for a Bool, and 3.0 for an integer.
  private static func value(of number: NSNumber) -> PlistValue {
    switch String(cString: number.objCType) {
    case "c": .bool(number.boolValue)
    case "d" where !(number is NSDecimalNumber): .real(number.doubleValue)
    // A decimal's `doubleValue` is not the nearest one.
    default: Int128(number.stringValue).map(integer) ?? .real(Double(number.stringValue) ?? .nan)
    }
  }
}

extension String {
  package var quotedForJSON: String {
    let encoder = JSONEncoder()
    encoder.outputFormatting = .withoutEscapingSlashes
    return String(decoding: (try? encoder.encode(self)) ?? Data(), as: UTF8.self)
  }
}
