import Foundation

/// Reads the DER form of entitlements.
enum DEREntitlements {
  private typealias Element = (tag: Int, body: ByteRange)

  /// Both opening tags are also letters, so the bytes after the length must fit as well.
  static func matches(_ data: Data) -> Bool {
    let start = Array(data.prefix(8))
    guard start.count >= 2, start[0] == 0x70 || start[0] == 0x31 else { return false }
    let body = start.dropFirst(start[1] < 0x80 ? 2 : 2 + Int(start[1] & 0x7F))
    return start[1] == 0 || body.first == (start[0] == 0x70 ? 0x02 : 0x30)
  }

  static func read(_ data: Data) throws(Malformed) -> [String: PlistValue] {
    var bytes = ByteRange(data, of: "the DER form of the entitlements")
    var top = try takeElement(from: &bytes)
    if top.tag == 0x70 {
      guard try value(takeElement(from: &top.body), depth: 0) == .integer(1) else {
        throw Malformed("the DER form of the entitlements is of a version other than 1")
      }
      top = try takeElement(from: &top.body)
    }
    guard let entries = try value(top, depth: 0).dictionary else {
      throw bytes.damaged("it is not a dictionary")
    }
    return entries
  }

  private static func value(_ element: Element, depth: Int) throws(Malformed) -> PlistValue {
    var body = element.body
    guard depth <= PlistValue.depthLimit else {
      throw body.damaged("it nests more than \(PlistValue.depthLimit) deep")
    }
    switch element.tag {
    case 0x01: return .bool(try body.big(at: 0, width: 1) != 0)
    case 0x02 where body.count <= 16:
      let sign: Int128 = try body.big(at: 0, width: 1) < 0x80 ? 0 : -1
      return .integer(body.data.reduce(sign) { $0 << 8 | Int128($1) })
    case 0x04: return .data(Array(body.data))
    case 0x05: return .null
    // A date (0x18) stays text: none bears on the keychain.
    case 0x0C, 0x18:
      guard let text = String(validating: body.data, as: UTF8.self) else {
        throw body.damaged("a string is not UTF-8")
      }
      return .string(text)
    case 0x30:
      var elements: [PlistValue] = []
      while body.count > 0 {
        elements.append(try value(takeElement(from: &body), depth: depth + 1))
      }
      return .array(elements)
    case 0x31, 0xB0:
      var entries: [String: PlistValue] = [:]
      while body.count > 0 {
        let pair = try value(takeElement(from: &body), depth: depth + 1).array ?? []
        guard pair.count == 2, let key = pair[0].string else {
          throw body.damaged("an entry is not a key and a value")
        }
        entries[key] = pair[1]
      }
      return .dictionary(entries)
    default: throw body.damaged("a value is of no known type")
    }
  }

  private static func takeElement(from bytes: inout ByteRange) throws(Malformed) -> Element {
    let tag = try bytes.big(at: 0, width: 1)
    let first = try bytes.big(at: 1, width: 1)
    guard first != 0x80, first <= 0x88 else { throw bytes.damaged("a length is not valid") }
    let width = max(0, first - 0x80)
    let length = width == 0 ? first : try bytes.big(at: 2, width: width)
    let body = try bytes.part(at: 2 + width, count: length)
    bytes = try bytes.rest(from: 2 + width + length)
    return (tag, body)
  }
}
