import AppleFormats
import YAMLTree

extension SnapshotValue {
  var yaml: YAMLValue {
    switch self {
    case .text(let template): .text(template.notation)
    case .data(let template): Self.tagged("data", .text(template.notation))
    case .envelope(let envelope, let contents): .mapping([(envelope.tag, contents.yaml)])
    case .scalar(let scalar): Self.yaml(of: scalar)
    case .hiddenNumber(let type): Self.tagged(type.rawValue, .plain("hidden"))
    case .array(let elements): .sequence(elements.map(\.yaml))
    case .dictionary(let members): .mapping(members.map { ($0.key.notation, $0.value.yaml) })
    }
  }

  private static func yaml(of scalar: PlistValue) -> YAMLValue {
    switch scalar {
    case .bool(let flag): .plain("\(flag)")
    case .integer(let number): .plain("\(number)")
    case .real(let number) where number.isFinite: .plain("\(number)")
    case .real(let number): tagged("real", .text("\(number)"))
    case .date(let seconds): tagged("date", .text(Timestamp.text(seconds) ?? "\(seconds)"))
    case .uid(let index): tagged("uid", .plain("\(index)"))
    default: .plain("null")
    }
  }

  private static func tagged(_ tag: String, _ value: YAMLValue) -> YAMLValue {
    .flow(.mapping([("<\(tag)>", value)]))
  }
}
