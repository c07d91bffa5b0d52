import SourceLexer

/// How each case of a `Codable` enum is written when it is stored.
package struct CodedCases {
  package struct Case {
    package let name: String
    /// Its raw value, or else its name and what it carries.
    package let form: String
    package let declaration: Entity
  }

  package let type: Entity
  package private(set) var cases: [Case] = []

  /// Nil for any other type.
  package init?(of path: String, in catalog: Catalog) {
    guard let type = catalog.types[path]?.first, type.kind == .enumeration, catalog.isCodable(path)
    else { return nil }
    self.type = type
    let isCounted = catalog.ancestors(of: path).contains {
      $0.hasPrefix("Int") || $0.hasPrefix("UInt")
    }
    for declaration in type.members where declaration.kind == .enumCase {
      for name in declaration.head.names {
        let next = cases.last.flatMap { Int($0.form) }.map { $0 &+ 1 } ?? 0
        let payload = declaration.detail.payloads[name, default: []].map {
          $0.label + ":" + ($0.type.name ?? "")
        }
        let implicit = isCounted ? String(next) : name + payload.joined()
        let form = Self.rawValue(of: name, in: declaration) ?? implicit
        cases.append(Case(name: name, form: form, declaration: declaration))
      }
    }
  }

  /// Its cases in a form that none of a later version's has.
  package func retired(in later: CodedCases) -> [Case] {
    cases.filter { own in !later.cases.contains { $0.form == own.form } }
  }

  /// Its cases whose form a later version gives to another case, while it still has them.
  package func displaced(in later: CodedCases) -> [(own: Case, usurper: Case)] {
    cases.compactMap { own in
      guard later.cases.contains(where: { $0.name == own.name && $0.form != own.form }) else {
        return nil
      }
      return later.cases.first { $0.form == own.form }.map { (own, $0) }
    }
  }

  private static func rawValue(of name: String, in declaration: Entity) -> String? {
    let source = declaration.file.lexed
    let tokens = declaration.file.tokens(in: declaration.range)
    guard let start = tokens.first(where: { source.matches(name, "=", at: $0) }) else { return nil }
    let value = source.tokens[(start + 2)..<tokens.upperBound]
      .prefix { $0.kind != .symbol || $0.text != "," }
    return value.filter { $0.kind != .stringStart && $0.kind != .stringEnd }.map(source.spelling)
      .joined()
  }
}
