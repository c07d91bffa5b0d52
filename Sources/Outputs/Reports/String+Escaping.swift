import Masking

extension String {
  /// One line that cannot move a cursor, reorder text or break XML: such characters are spelled out.
  package var harmless: String {
    guard unicodeScalars.contains(where: \.isHarmful) else { return self }
    return replacingScalars { scalar in
      guard scalar.isHarmful else { return nil }
      let names: [Unicode.Scalar: String] = ["\n": "\\n", "\r": "\\r", "\t": "\\t"]
      return names[scalar] ?? "\\u{\(String(scalar.value, radix: 16, uppercase: true))}"
    }
  }

  /// The lines of a longer text, such as a compiler's output, each made harmless.
  package var harmlessLines: [String] {
    split(omittingEmptySubsequences: false) { $0 == "\n" || $0 == "\r\n" }
      .map { String($0).replacingScalars { $0 == "\t" ? "  " : nil }.harmless }
  }

  /// Text for XML or HTML, in an element or a quoted attribute.
  var markup: String {
    replacingScalars { scalar in
      switch scalar {
      case "&": "&amp;"
      case "<": "&lt;"
      case ">": "&gt;"
      case "\"": "&quot;"
      case "'": "&#39;"
      default: scalar != "\n" && scalar.isHarmful ? String(scalar).harmless : nil
      }
    }
  }

  /// Works on scalars, because a combining mark after `<` would hide it from a search by character.
  func replacingScalars(_ replacement: (Unicode.Scalar) -> String?) -> String {
    var result = ""
    for scalar in unicodeScalars {
      if let text = replacement(scalar) {
        result += text
      } else {
        result.unicodeScalars.append(scalar)
      }
    }
    return result
  }

  package func padded(to width: Int) -> String {
    self + String(repeating: " ", count: Swift.max(0, width - count))
  }

  func shortened(to limit: Int) -> String {
    let scalars = unicodeScalars
    return scalars.count <= limit ? self : String(scalars.prefix(limit - 1)) + "…"
  }
}

extension MaskedText {
  package var harmless: String { text.harmless }
}

extension Unicode.Scalar {
  /// Controls, line separators, direction overrides, and the two code points that XML forbids.
  fileprivate var isHarmful: Bool {
    switch value {
    case 0..<0x20, 0x7F...0x9F, 0x2028...0x202E, 0x2066...0x2069, 0xFFFE, 0xFFFF: true
    default: false
    }
  }
}
