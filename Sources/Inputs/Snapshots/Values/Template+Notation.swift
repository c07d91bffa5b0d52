import AppleFormats

extension Template {
  /// Encodings can multiply a value's size, so they may nest only this deep.
  static let depthLimit: Int = 6

  var notation: String { notation(isNested: false) }

  init(notation: String) throws(Malformed) {
    var rest = Array(notation.utf8)[...]
    self = try Self.parse(&rest, depth: 0)
  }

  private func notation(isNested: Bool) -> String {
    if pieces.count == 1, case .literal(let bytes) = pieces[0] {
      return Self.notation(of: bytes, isNested: isNested)
    }
    return pieces.map { piece in
      switch piece {
      case .literal(let bytes): Self.notation(of: bytes, isNested: isNested)
      case .placeholder(.hidden): "<hidden>"
      case .placeholder(.name(let number)): "<name \(number)>"
      case .placeholder(.secret(let name)): "<secret \(Template(name).notation(isNested: true))>"
      case .encoded(let codec, let inner): "<\(codec.rawValue) \(inner.notation(isNested: true))>"
      }
    }.joined()
  }

  private static func notation(of bytes: [UInt8], isNested: Bool) -> String {
    guard !bytes.contains(where: { $0 < 0x09 }), let text = String(validating: bytes, as: UTF8.self)
    else { return "<bytes \(String(decoding: Hex.encode(bytes), as: UTF8.self))>" }
    guard bytes.contains(where: { $0 == UInt8(ascii: "<") || $0 == UInt8(ascii: ">") }) else {
      return text
    }
    return text.unicodeScalars.map { scalar in
      switch scalar {
      case "<": "<lt>"
      case ">" where isNested: "<gt>"
      default: String(scalar)
      }
    }
    .joined()
  }

  private static func parse(_ rest: inout ArraySlice<UInt8>, depth: Int) throws(Malformed)
    -> Template
  {
    guard depth <= depthLimit else { throw Malformed("placeholders nest too deeply") }
    let (opener, closer) = (UInt8(ascii: "<"), UInt8(ascii: ">"))
    var pieces: [Piece] = []
    while true {
      let literal = rest.prefix { $0 != opener && (depth == 0 || $0 != closer) }
      pieces.append(.literal(Array(literal)))
      rest = rest.dropFirst(literal.count)
      guard let bracket = rest.popFirst() else { break }
      if bracket == closer { return Template(pieces: pieces) }
      let word = rest.prefix { $0 != 0x20 && $0 != closer }
      rest = rest.dropFirst(word.count)
      if rest.first == 0x20 { rest.removeFirst() }
      pieces.append(
        try piece(String(decoding: word, as: UTF8.self), parse(&rest, depth: depth + 1)))
    }
    guard depth == 0 else {
      throw Malformed("a '<' is not closed", help: "write a plain '<' as <lt>")
    }
    return Template(pieces: pieces)
  }

  private static func piece(_ word: String, _ argument: Template) throws(Malformed) -> Piece {
    if let codec = Codec(rawValue: word) { return .encoded(codec, argument) }
    switch (word, argument.literalText) {
    case ("hidden", ""): return .placeholder(.hidden)
    case ("lt", ""): return .literal([UInt8(ascii: "<")])
    case ("gt", ""): return .literal([UInt8(ascii: ">")])
    case ("secret", let name?) where !name.isEmpty: return .placeholder(.secret(name))
    case ("name", let digits?): if let number = Int(digits) { return .placeholder(.name(number)) }
    case ("bytes", let digits?): if let bytes = Hex.decode(digits.utf8) { return .literal(bytes) }
    default: break
    }
    throw Malformed(
      "this is not a known placeholder",
      help: "write <hidden>, <name 1>, <secret NAME>, <bytes HEX>, or <lt> for a plain '<'")
  }
}
