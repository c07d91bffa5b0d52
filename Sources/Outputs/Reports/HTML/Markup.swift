import Masking

/// HTML in which every interpolated string is escaped, so that a name cannot become markup.
struct Markup: ExpressibleByStringInterpolation, Sendable {
  struct StringInterpolation: StringInterpolationProtocol {
    var html: String = ""

    init(literalCapacity: Int, interpolationCount: Int) {}

    mutating func appendLiteral(_ literal: StaticString) { html += literal.description }
    mutating func appendInterpolation(_ text: String) { html += text.markup }
    mutating func appendInterpolation(_ text: MaskedText) { html += text.text.markup }
    mutating func appendInterpolation(_ number: Int) { html += String(number) }
    mutating func appendInterpolation(_ markup: Markup?) { html += markup?.html ?? "" }

    mutating func appendInterpolation(_ list: [Markup]) {
      for markup in list { html += markup.html }
    }
  }

  let html: String

  init(stringLiteral literal: StaticString) { html = literal.description }
  init(stringInterpolation: StringInterpolation) { html = stringInterpolation.html }
}

extension Markup {
  /// Text in which each pair of backticks marks code.
  init(prose: String) {
    let parts = prose.split(separator: "`", omittingEmptySubsequences: false).map(String.init)
    let pieces: [Markup] = parts.enumerated().map { index, part in
      index.isMultiple(of: 2) ? "\(part)" : "<code>\(part)</code>"
    }
    self = parts.count.isMultiple(of: 2) ? "\(prose)" : "\(pieces)"
  }
}
