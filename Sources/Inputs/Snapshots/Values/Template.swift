import AppleFormats

/// What stands where something was taken out. None gives away a length or a digest.
enum Placeholder: Hashable, Sendable {
  case hidden
  /// Equal names have equal numbers, so that an account still matches the key that names it.
  case name(Int)
  case secret(String)
}

/// Text or data with placeholders in it, written like `Basic <base64 user:<secret token>>`.
struct Template: Hashable, Sendable {
  enum Piece: Hashable, Sendable {
    case literal([UInt8])
    case placeholder(Placeholder)
    case encoded(Codec, Template)
  }

  let pieces: [Piece]

  /// Joins neighbouring literals, so that equal contents make equal templates.
  init(pieces: [Piece]) {
    if pieces.count == 1, pieces[0] != .literal([]) {
      self.pieces = pieces
      return
    }
    var joined: [Piece] = []
    var literal: [UInt8] = []
    for piece in pieces {
      if case .literal(let bytes) = piece {
        literal += bytes
      } else {
        if !literal.isEmpty { joined.append(.literal(literal)) }
        joined.append(piece)
        literal = []
      }
    }
    if !literal.isEmpty { joined.append(.literal(literal)) }
    self.pieces = joined
  }

  init(_ text: String) { self.init(pieces: [.literal(Array(text.utf8))]) }

  init(_ placeholder: Placeholder) { self.init(pieces: [.placeholder(placeholder)]) }

  /// The bytes, when there is no placeholder.
  var literal: [UInt8]? {
    if pieces.count == 1, case .literal(let bytes) = pieces[0] { return bytes }
    return placeholders.isEmpty ? bytes { _ in [] } : nil
  }

  var literalText: String? { literal.flatMap { String(validating: $0, as: UTF8.self) } }

  var placeholders: [Placeholder] {
    pieces.flatMap { piece -> [Placeholder] in
      switch piece {
      case .literal: []
      case .placeholder(let placeholder): [placeholder]
      case .encoded(_, let inner): inner.placeholders
      }
    }
  }

  func bytes(filling fill: (Placeholder) -> [UInt8]) -> [UInt8] {
    pieces.flatMap { piece in
      switch piece {
      case .literal(let bytes): bytes
      case .placeholder(let placeholder): fill(placeholder)
      case .encoded(let codec, let inner): codec.encode(inner.bytes(filling: fill))
      }
    }
  }

  func mapPlaceholders(_ transform: (Placeholder) -> Placeholder) -> Template {
    Template(
      pieces: pieces.map { piece in
        switch piece {
        case .literal: piece
        case .placeholder(let placeholder): .placeholder(transform(placeholder))
        case .encoded(let codec, let inner): .encoded(codec, inner.mapPlaceholders(transform))
        }
      })
  }
}
