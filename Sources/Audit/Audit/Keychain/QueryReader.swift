import Masking
import SourceIndex

/// Works out a query from literals, variables, later assignments and the functions that build it.
struct QueryReader {
  let project: Project
  private var fuel: Int = 200

  private static let copies: Set<String> = Words.set(
    """
    merging mutableCopy copy NSMutableDictionary NSDictionary dictionaryWithDictionary
    initWithDictionary
    """)

  private init(project: Project) {
    self.project = project
  }

  static func query(_ code: Code?, in project: Project) -> Query {
    var reader = QueryReader(project: project)
    return code.map { reader.read($0) } ?? .unknown
  }

  private mutating func read(_ expression: Code) -> Query {
    let code = expression.bare
    fuel -= 1
    guard fuel > 0 else { return .unknown }
    var query = Query()
    if let entries = code.dictionaryEntries {
      for entry in entries { set(entry.key, to: entry.value, in: &query) }
      return query
    }
    if code.last.text == "}" {
      let closure = code.file.source.partner(of: code.range.upperBound - 1)
      return read(code.file[code.range.prefix { $0 < closure }])
    }
    guard let reference = code.reference else { return .unknown }
    if reference.name.hasSuffix("WithObjectsAndKeys"), let list = reference[0]?.split(at: ",") {
      for key in stride(from: 1, to: list.count, by: 2) {
        set(list[key], to: list[key - 1], in: &query)
      }
      return query
    }
    if Self.copies.contains(reference.name) {
      let isMaker = reference.name.hasSuffix("WithDictionary")
      for part in [isMaker ? nil : reference.base, reference[0]] {
        part.map { query.merge(read($0)) }
      }
      return query
    }
    guard let symbol = project.symbol(for: reference, fuel: &fuel) else { return .unknown }
    query = symbol.declaration.kind == .parameter ? .unknown : read(symbol.result)
    let changes =
      symbol.declaration.scope == nil
      ? symbol.file.types(around: symbol.declaration.token).first?.body
        ?? symbol.file.source.tokens.indices
      : symbol.declaration.token..<max(symbol.declaration.token, reference.token)
    guard symbol.declaration.body.isEmpty else { return query }
    for index in changes
    where index != symbol.declaration.token && symbol.file[index].text == reference.name {
      // Another function's local of the same name is not this property.
      let mention = Reference(file: symbol.file, token: index)
      guard project.symbol(for: mention)?.declaration.token == symbol.declaration.token else {
        continue
      }
      let isLocal = symbol.declaration.scope != nil
      if isLocal, !symbol.file.flows(from: index, to: reference.token) { continue }
      let before = query.attributes
      apply(changeAt: index, in: symbol.file, to: &query)
      if !isLocal || !symbol.file.alwaysRuns(index, before: reference.token) {
        query.doubtfulKeys.formUnion(query.attributes.keys.filter { before[$0] == nil })
      }
    }
    return query
  }

  private mutating func apply(changeAt index: Int, in file: IndexedFile, to query: inout Query) {
    let next = file[index + 1].text
    if next == "[", file[file.source.index(skipping: index + 1)].text == "=" {
      let equals = file.source.index(skipping: index + 1)
      set(
        file[index + 2..<max(index + 2, equals - 1)],
        to: file[file.source.expression(from: equals + 1)], in: &query)
    } else if next == "=" {
      query = read(file[file.source.expression(from: index + 2)])
    } else if file[index - 1].text == "&" {
      query.isComplete = false
      query.doubtfulKeys.formUnion(query.attributes.keys)
    } else if next == "." || file[index + 1].isWord {
      apply(Reference(file: file, token: next == "." ? index + 2 : index + 1), to: &query)
    }
  }

  private mutating func apply(_ call: Reference, to query: inout Query) {
    guard let first = call[0] else { return }
    switch call.name {
    case "removeValue", "removeObject", "removeObjectForKey":
      query.attributes[key(first) ?? ""] = nil
    case "updateValue", "setObject", "setValue":
      call["forKey"].map { set($0, to: first, in: &query) }
    case "merge", "addEntries", "addEntriesFromDictionary": query.merge(read(first))
    default: break
    }
  }

  private mutating func set(_ name: Code, to value: Code, in query: inout Query) {
    guard let key = key(name) else {
      query.isComplete = false
      return
    }
    query.attributes[key] = value.bare.spelling == "nil" ? nil : value.bare.spelling
  }

  /// The `kSec` constant that a key is, or that a wrapper's own constant stands for.
  private mutating func key(_ code: Code) -> String? {
    if let constant = code.words.first(where: { $0.hasPrefix("kSec") }) { return constant }
    guard let reference = code.bare.reference else { return nil }
    return project.symbol(for: reference, fuel: &fuel).flatMap { key($0.result) }
  }
}
