import AppleFormats
import Foundation

/// How a structure was packed into one string or data value.
struct Envelope: Hashable, Sendable {
  enum Format: String, Sendable {
    case json
    /// Keyed archives are these too.
    case binaryPlist = "binary-plist"
    case xmlPlist = "xml-plist"
  }

  var format: Format
  var codec: Codec?
  var isText: Bool

  /// Nil unless `bytes` is a whole, sound structure, perhaps in hex or Base64.
  static func open(_ bytes: [UInt8], isText: Bool) -> (envelope: Envelope, contents: PlistValue)? {
    if let (format, contents) = parse(bytes) {
      return (Envelope(format: format, isText: isText), contents)
    }
    guard bytes.count >= 12, let (codec, decoded) = Codec.decoding(bytes),
      let (format, contents) = parse(decoded)
    else { return nil }
    return (Envelope(format: format, codec: codec, isText: isText), contents)
  }

  func seal(_ contents: PlistValue) throws(Malformed) -> [UInt8] {
    let bytes =
      switch format {
      case .json: Array(try contents.json().utf8)
      case .binaryPlist: Array(contents.binaryPlist)
      case .xmlPlist: Array(contents.xmlPlist)
      }
    return codec?.encode(bytes) ?? bytes
  }

  private static func parse(_ bytes: [UInt8]) -> (Format, PlistValue)? {
    let start = bytes.drop { $0 <= 0x20 }
    if let first = start.first, "{[\"".utf8.contains(first) {
      return (try? PlistValue(json: Data(bytes))).map { (.json, $0) }
    }
    guard ["bplist", "<?xml", "<plist"].contains(where: { start.starts(with: $0.utf8) }),
      let list = try? PropertyList(Data(bytes))
    else { return nil }
    return (list.format == .binary ? .binaryPlist : .xmlPlist, list.root)
  }
}

extension Envelope {
  /// The key that marks it in YAML, such as `<json data>` or `<binary-plist base64 text>`.
  var tag: String {
    "<"
      + [format.rawValue, codec?.rawValue, isText ? "text" : "data"].compactMap { $0 }.joined(
        separator: " ") + ">"
  }

  init?(tag: String) {
    let words = tag.dropFirst().dropLast().split(separator: " ").map(String.init)
    guard words.count >= 2, let format = Format(rawValue: words[0]) else { return nil }
    self.init(format: format, codec: Codec(rawValue: words[1]), isText: words.last == "text")
    guard self.tag == tag else { return nil }
  }
}
