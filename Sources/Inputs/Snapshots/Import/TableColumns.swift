import Foundation

/// The columns of a text table, as the dashed rule under its heading marks them.
struct TableColumns {
  private let starts: [Int]

  init(rule: String) {
    let scalars = Array(rule.unicodeScalars)
    starts = scalars.indices.filter { scalars[$0] == "-" && ($0 == 0 || scalars[$0 - 1] != "-") }
  }

  /// Nil when the line does not fit, since a misplaced secret would be taken for a name.
  func cells(of line: String) -> [String]? {
    // A table is aligned by width on screen or by code point, depending on what is installed.
    cells(of: line, width: Self.widthOnScreen) ?? cells(of: line) { _ in 1 }
  }

  private func cells(of line: String, width: (Unicode.Scalar) -> Int) -> [String]? {
    guard !starts.isEmpty else { return nil }
    var cells = [String](repeating: "", count: starts.count)
    var (column, position) = (0, 0)
    for scalar in line.unicodeScalars {
      if column + 1 < starts.count, position >= starts[column + 1] {
        guard cells[column].hasSuffix("  ") else { return nil }
        column += 1
      }
      cells[column].unicodeScalars.append(scalar)
      position += width(scalar)
    }
    let trimmed = cells.map { $0.trimmingCharacters(in: .whitespaces) }
    // Only the first column is indented, and only numbers are aligned to the right.
    let isShifted = zip(cells, trimmed).dropFirst().dropLast().contains { cell, text in
      text.contains("  ") || (cell.hasPrefix(" ") && !text.isEmpty && Double(text) == nil)
    }
    return isShifted ? nil : trimmed
  }

  private static func widthOnScreen(_ scalar: Unicode.Scalar) -> Int {
    switch scalar.value {
    case 0..<0x300: 1
    case 0x1100...0x115F, 0x2E80...0xA4CF, 0xAC00...0xD7A3, 0xF900...0xFAFF, 0xFE30...0xFE6F,
      0xFF00...0xFF60, 0xFFE0...0xFFE6, 0x20000...0x3FFFD:
      2
    case _ where scalar.properties.isEmojiPresentation: 2
    default: [.nonspacingMark, .format].contains(scalar.properties.generalCategory) ? 0 : 1
    }
  }
}
