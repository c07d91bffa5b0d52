import Basics
import CYAML
import Foundation

/// One of libyaml's events, copied out of its memory.
struct Event {
  enum Kind {
    case scalar(String, YAMLNode.Style)
    case alias(String)
    case sequenceStart
    case mappingStart
    case collectionEnd
    case documentBoundary
    case streamEnd
  }

  var kind: Kind
  var span: YAMLSpan
  var anchor: String?
  var tag: String?
}

/// Owns a libyaml parser and the bytes that it reads.
final class EventStream {
  private let parser: UnsafeMutablePointer<yaml_parser_t> = .allocate(capacity: 1)
  private let input: UnsafeMutablePointer<UInt8>
  private let text: String
  private let file: String

  init(text: String, file: String) {
    self.text = Self.joiningSurrogateEscapes(inJSON: text)
    self.file = file
    let bytes = Array(self.text.utf8)
    input = .allocate(capacity: bytes.count + 1)
    input.initialize(from: bytes, count: bytes.count)
    yaml_parser_initialize(parser)
    yaml_parser_set_input_string(parser, input, bytes.count)
  }

  deinit {
    yaml_parser_delete(parser)
    parser.deallocate()
    input.deallocate()
  }

  func next() throws(InputError) -> Event {
    var raw = yaml_event_t()
    guard yaml_parser_parse(parser, &raw) == 1 else {
      throw SyntaxProblem(parser.pointee, text: text, file: file).error
    }
    defer { yaml_event_delete(&raw) }
    let span = YAMLSpan(
      line: raw.start_mark.line, column: raw.start_mark.column,
      endLine: raw.end_mark.line, endColumn: raw.end_mark.column)
    func event(
      _ kind: Event.Kind, _ anchor: UnsafePointer<UInt8>? = nil, _ tag: UnsafePointer<UInt8>? = nil
    ) -> Event {
      Event(
        kind: kind, span: span, anchor: anchor.map { String(cString: $0) },
        tag: tag.map { String(cString: $0) })
    }
    switch raw.type {
    case YAML_SCALAR_EVENT:
      let scalar = raw.data.scalar
      // By length, because an escape can put a NUL inside.
      let bytes = UnsafeBufferPointer(start: scalar.value, count: scalar.length)
      let kind = Event.Kind.scalar(String(decoding: bytes, as: UTF8.self), Self.style(scalar.style))
      return event(kind, scalar.anchor, scalar.tag)
    case YAML_ALIAS_EVENT:
      return event(.alias(String(cString: raw.data.alias.anchor)))
    case YAML_SEQUENCE_START_EVENT:
      return event(.sequenceStart, raw.data.sequence_start.anchor, raw.data.sequence_start.tag)
    case YAML_MAPPING_START_EVENT:
      return event(.mappingStart, raw.data.mapping_start.anchor, raw.data.mapping_start.tag)
    case YAML_SEQUENCE_END_EVENT, YAML_MAPPING_END_EVENT: return event(.collectionEnd)
    case YAML_STREAM_END_EVENT, YAML_NO_EVENT: return event(.streamEnd)
    default: return event(.documentBoundary)
    }
  }

  private static func style(_ style: yaml_scalar_style_t) -> YAMLNode.Style {
    switch style {
    case YAML_PLAIN_SCALAR_STYLE: .plain
    case YAML_LITERAL_SCALAR_STYLE, YAML_FOLDED_SCALAR_STYLE: .block
    default: .quoted
    }
  }

  /// JSON writes a character beyond U+FFFF as two escapes, which libyaml refuses.
  private static func joiningSurrogateEscapes(inJSON text: String) -> String {
    guard text.first(where: { !$0.isWhitespace && $0 != "\u{FEFF}" }) == "{" else { return text }
    let bytes = Array(text.utf8)
    func unit(at index: Int) -> UInt32? {
      guard index + 6 <= bytes.count, bytes[index] == 0x5C, bytes[index + 1] == 0x75 else {
        return nil
      }
      return UInt32(String(decoding: bytes[index + 2..<index + 6], as: UTF8.self), radix: 16)
    }
    var result: [UInt8] = []
    var index = 0
    while index < bytes.count {
      if let high = unit(at: index), high >> 10 == 0x36,
        let low = unit(at: index + 6), low >> 10 == 0x37
      {
        result += String(format: "\\U%08X", 0x10000 + (high & 0x3FF) << 10 + (low & 0x3FF)).utf8
        index += 12
      } else if bytes[index] == 0x5C, index + 1 < bytes.count {
        result += bytes[index...index + 1]
        index += 2
      } else {
        result.append(bytes[index])
        index += 1
      }
    }
    return String(decoding: result, as: UTF8.self)
  }
}
