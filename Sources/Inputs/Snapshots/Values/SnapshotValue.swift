import AppleFormats

/// A stored value in which any part may be a placeholder.
indirect enum SnapshotValue: Hashable, Sendable {
  struct Member: Hashable, Sendable {
    var key: Template
    var value: SnapshotValue
  }

  enum NumberType: String, Sendable {
    case integer, real, date
  }

  case text(Template)
  case data(Template)
  case envelope(Envelope, SnapshotValue)
  /// A flag, a number, a date, null, or an archive's reference.
  case scalar(PlistValue)
  case hiddenNumber(NumberType)
  case array([SnapshotValue])
  case dictionary([Member])

  /// How deep a value may nest, envelopes included.
  static let depthLimit: Int = 100

  var template: Template? {
    switch self {
    case .text(let template), .data(let template): template
    default: nil
    }
  }

  /// Text or data, as this is, with other contents.
  func holding(_ template: Template) -> SnapshotValue {
    if case .text = self { .text(template) } else { .data(template) }
  }

  var elements: [SnapshotValue] {
    if case .array(let elements) = self { elements } else { [] }
  }

  var members: [Member] {
    if case .dictionary(let members) = self { members } else { [] }
  }

  subscript(key: String) -> SnapshotValue? {
    let name = Template(key)
    return members.first { $0.key == name }?.value
  }

  /// Those in text and data, keys aside.
  var placeholders: [Placeholder] {
    switch self {
    case .text(let template), .data(let template): template.placeholders
    case .envelope(_, let contents): contents.placeholders
    case .scalar, .hiddenNumber: []
    case .array(let elements): elements.flatMap(\.placeholders)
    case .dictionary(let members): members.flatMap(\.value.placeholders)
    }
  }
}
