extension String {
  /// As a string literal of Swift's.
  var literal: String {
    let escaped = unicodeScalars.map { scalar -> String in
      if scalar == "\"" || scalar == "\\" { return "\\" + String(scalar) }
      let isControl = scalar.value < 0x20 || scalar.value == 0x7F
      return isControl ? "\\u{\(String(scalar.value, radix: 16))}" : String(scalar)
    }
    return "\"" + escaped.joined() + "\""
  }

  /// One level deeper.
  var indented: String {
    split(separator: "\n", omittingEmptySubsequences: false)
      .map { $0.isEmpty ? "" : "    " + $0 }.joined(separator: "\n")
  }

  /// The same for `auth_token` and `authToken`.
  var folded: String { lowercased().filter { $0.isLetter || $0.isNumber } }

  /// `head`, with these lines in braces.
  static func block(_ head: String, _ lines: [String]) -> String {
    head + " {\n" + lines.joined(separator: "\n").indented + "\n}"
  }
}

extension Sequence<String> {
  /// Such as `'a', 'b'`.
  var quotedList: String { Set(self).sorted().map { "'\($0)'" }.joined(separator: ", ") }
}
