import AppleFormats
import Masking

/// YAML to be written, always in block style and with every string quoted.
indirect enum YAMLOutput {
  case inline(String)
  case list([YAMLOutput])
  case map([(key: String, value: YAMLOutput)])

  init(text: String) {
    self = .inline(Self.quoted(text))
  }

  init(_ value: SnapshotValue) {
    switch value {
    case .text(let template): self.init(text: template.notation)
    case .data(let template): self = .inline("{ <data>: \(Self.quoted(template.notation)) }")
    case .envelope(let envelope, let contents): self = .map([(envelope.tag, YAMLOutput(contents))])
    case .scalar(let scalar): self = .inline(Self.text(of: scalar))
    case .hiddenNumber(let type): self = .inline("{ <\(type.rawValue)>: hidden }")
    case .array(let elements): self = .list(elements.map(YAMLOutput.init))
    case .dictionary(let members):
      self = .map(members.map { (Self.key($0.key), YAMLOutput($0.value)) })
    }
  }

  /// Unquoted only where no YAML reader could take it for anything but text.
  static func key(_ name: Template) -> String {
    let text = name.notation
    let isPlain =
      text.utf8.first.map { !"0123456789.-/".utf8.contains($0) } == true
      && text.utf8.allSatisfy { ASCII.isAlphanumeric($0) || "_.-/".utf8.contains($0) }
      && !["true", "false", "null", "yes", "no", "on", "off", "y", "n"].contains(text.lowercased())
    return isPlain ? text : quoted(text)
  }

  var lines: [String] {
    switch self {
    case .inline(let text): return [text]
    case .list(let items) where items.isEmpty: return ["[]"]
    case .map(let entries) where entries.isEmpty: return ["{}"]
    case .list(let items):
      return items.flatMap {
        $0.lines.enumerated().map { ($0.offset == 0 ? "- " : "  ") + $0.element }
      }
    case .map(let entries):
      return entries.flatMap { key, value -> [String] in
        // YAML allows a key of over 1024 characters only after a question mark.
        let (opening, head) = key.utf8.count > 1000 ? (["? " + key], ":") : ([], key + ":")
        return opening
          + (value.isInline
            ? ["\(head) \(value.lines[0])"] : [head] + value.lines.map { "  " + $0 })
      }
    }
  }

  private var isInline: Bool {
    switch self {
    case .inline: true
    case .list(let items): items.isEmpty
    case .map(let entries): entries.isEmpty
    }
  }

  private static func quoted(_ text: String) -> String {
    JSONText.quoted(text) { scalar in
      let hidden: [Unicode.GeneralCategory] = [
        .control, .format, .lineSeparator, .paragraphSeparator, .unassigned,
      ]
      return scalar.value >= 0x7F && hidden.contains(scalar.properties.generalCategory)
    }
  }

  private static func text(of scalar: PlistValue) -> String {
    switch scalar {
    case .bool(let flag): "\(flag)"
    case .integer(let number): "\(number)"
    case .real(let number): number.isFinite ? "\(number)" : "{ <real>: \"\(number)\" }"
    case .date(let seconds): "{ <date>: \"\(Timestamp.text(seconds) ?? "\(seconds)")\" }"
    case .uid(let index): "{ <uid>: \(index) }"
    default: "null"
    }
  }
}
