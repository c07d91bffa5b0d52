import Foundation

/// Finds the modules that Swift may import, with no parser. It errs on the side of too many.
enum ImportScan {
  private static let kinds: Set<String> = [
    "struct", "class", "enum", "protocol", "typealias", "func", "var", "let",
  ]

  static func modules(in files: [SourceFile]) -> Set<String> {
    let texts = files.lazy.filter { $0.path.hasSuffix(".swift") }.compactMap { try? $0.text() }
    return Set(texts.flatMap(modules(in:)))
  }

  static func modules(in text: String) -> [String] {
    text.withCString { start in
      var modules: [String] = []
      var rest = start
      // Also the end of `canImport`.
      while let found = strstr(rest, "mport") {
        rest = UnsafePointer(found) + 5
        let first = word(at: &rest)
        modules.append(kinds.contains(first) ? word(at: &rest) : first)
      }
      return modules.filter { !$0.isEmpty }
    }
  }

  private static func word(at cursor: inout UnsafePointer<CChar>) -> String {
    cursor += strspn(cursor, " \t(`")
    let length = strcspn(cursor, " \t\r\n.,;()`/")
    defer { cursor += length }
    return String(decoding: UnsafeRawBufferPointer(start: cursor, count: length), as: UTF8.self)
  }
}
