import Results

/// A terminal colour. Raw values are SGR parameters.
enum Tint: String {
  case bold = "1"
  case faint = "2"
  case red = "1;31"
  case green = "1;32"
  case yellow = "1;33"
  case cyan = "36"

  init(_ standing: Standing) {
    self =
      switch standing {
      case .error: .red
      case .warning: .yellow
      case .known, .allowed, .reproduced: .cyan
      }
  }

  init(_ verdict: Verdict) {
    self =
      switch verdict {
      case .pass: .green
      case .fail: .red
      default: .yellow
      }
  }

  func paint(_ text: String, if colour: Bool) -> String {
    colour ? "\u{1B}[\(rawValue)m\(text)\u{1B}[0m" : text
  }
}
