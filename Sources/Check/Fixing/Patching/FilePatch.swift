import Basics
import Foundation
import OSSupport

/// One of the user's files as it was read, and as a patch leaves it.
struct FilePatch {
  private static let context: Int = 3
  private static let byteOrderMark: String = "\u{FEFF}"
  private static let largestFile: Int = 64 << 20

  /// Absolute, with links followed.
  let path: String
  private let original: [UInt8]
  /// Each with its own line end.
  private let oldLines: [String]
  /// With `\n` line ends and no byte-order mark, as the check reads a file.
  var text: String

  /// `text` is what the check read, which the file must still hold.
  init(of file: String, readAs text: String) throws {
    path = Paths.resolved(file) ?? file
    original = try TextFile.bytes(of: file, limit: Self.largestFile)
    guard let whole = String(validating: original, as: UTF8.self) else {
      throw NoVerdict("only UTF-8 text can be patched", at: SourcePosition(file: file))
    }
    oldLines = Self.lines(of: whole)
    self.text = text
    guard oldLines.map(Self.plain).joined() == text else { throw Self.staleness(of: file) }
  }

  var bytes: Data { Data(newLines.joined().utf8) }

  /// The hunks of a unified diff.
  var hunks: String {
    let rows = Self.align(oldLines, newLines)
    let changed = rows.indices.filter { rows[$0].mark != " " }
    var spans: [Range<Int>] = []
    for index in changed {
      let span = max(0, index - Self.context)..<min(rows.count, index + Self.context + 1)
      if let last = spans.last, last.upperBound >= span.lowerBound {
        spans[spans.count - 1] = last.lowerBound..<span.upperBound
      } else {
        spans.append(span)
      }
    }
    return spans.map { span in
      func extent(without mark: String) -> String {
        let before = rows[..<span.lowerBound].count { $0.mark != mark }
        return "\(before + 1),\(rows[span].count { $0.mark != mark })"
      }
      let body = rows[span].map { row in
        let ending = row.line.utf8.last == 0x0A ? "" : "\n\\ No newline at end of file\n"
        return row.mark + row.line + ending
      }
      return "@@ -\(extent(without: "+")) +\(extent(without: "-")) @@\n" + body.joined()
    }.joined()
  }

  func requireUnchanged() throws {
    guard (try? TextFile.bytes(of: path, limit: Self.largestFile)) == original else {
      throw Self.staleness(of: path)
    }
  }

  func write() throws {
    var info = stat()
    let hasMode = stat(path, &info) == 0
    try AtomicFile.write(bytes, to: path)
    if hasMode { chmod(path, info.st_mode & 0o7777) }
  }

  /// A line that stays keeps its bytes, and a new one ends as the file's first does.
  private var newLines: [String] {
    let ending = oldLines.first?.hasSuffix("\r\n") == true ? "\r\n" : "\n"
    var old = oldLines.map { $0.replacing(Self.byteOrderMark, with: "", maxReplacements: 1) }[...]
    var lines = Self.align(oldLines.map(Self.plain), Self.lines(of: text)).compactMap { row in
      guard row.mark != "+" else { return row.line.replacing("\n", with: ending) }
      let line = old.removeFirst()
      return row.mark == " " ? line : nil
    }
    if oldLines.first?.hasPrefix(Self.byteOrderMark) == true, !lines.isEmpty {
      lines[0] = Self.byteOrderMark + lines[0]
    }
    return lines
  }

  private static func align(_ old: [String], _ new: [String]) -> [(mark: String, line: String)] {
    var (removed, inserted): (Set<Int>, Set<Int>) = ([], [])
    for change in new.difference(from: old) {
      switch change {
      case .remove(let offset, _, _): removed.insert(offset)
      case .insert(let offset, _, _): inserted.insert(offset)
      }
    }
    var rows: [(mark: String, line: String)] = []
    var (left, right) = (0, 0)
    while left < old.count || right < new.count {
      if removed.contains(left) {
        rows.append(("-", old[left]))
        left += 1
      } else if inserted.contains(right) {
        rows.append(("+", new[right]))
        right += 1
      } else {
        rows.append((" ", old[left]))
        (left, right) = (left + 1, right + 1)
      }
    }
    return rows
  }

  private static func lines(of text: String) -> [String] {
    var lines = text.utf8.split(separator: 0x0A, omittingEmptySubsequences: false)
      .map { String(decoding: $0, as: UTF8.self) }
    let last = lines.removeLast()
    return lines.map { $0 + "\n" } + (last.isEmpty ? [] : [last])
  }

  private static func plain(_ line: String) -> String {
    let bare = line.hasPrefix(byteOrderMark) ? String(line.dropFirst()) : line
    return bare.replacing("\r\n", with: "\n")
  }

  private static func staleness(of file: String) -> NoVerdict {
    NoVerdict(
      "this file has changed since it was read, so nothing was written\nhelp: run the command again",
      at: SourcePosition(file: file))
  }
}
