import Masking
import SourceIndex

/// The entries of a dictionary, or of a list of them, wherever the project's code puts them there.
final class DictionaryFields {
  typealias Field = (key: Code, value: Code)

  /// How many variables, calls and nested literals deep entries are looked for.
  private static let deepest: Int = 5
  /// How many tokens back from a write its local variable is looked for.
  private static let reach: Int = 600
  /// Calls whose result holds what their first argument does.
  private static let converters: Set<String> = Words.set(
    """
    archivedData archivedDataWithRootObject encode data dataWithJSONObject dataWithPropertyList
    dictionaryWithDictionary initWithDictionary NSDictionary NSMutableDictionary
    """)
  /// Methods that put their first argument, or its entries, into their receiver.
  private static let fillers: Set<String> = Words.set(
    """
    append insert add addObject insertObject merge addEntries addEntriesFromDictionary setDictionary
    """)

  private let project: Project
  private let names: NameUses
  /// What has been found for each property, which many writes may share.
  private var known: [Place: [Field]] = [:]

  private struct Place: Hashable {
    var path: String
    var token: Int
  }

  init(project: Project, names: NameUses) {
    self.project = project
    self.names = names
  }

  func fields(in value: Code) -> [Field] {
    var seen: Set<Place> = []
    return fields(in: value, depth: 0, seen: &seen)
  }

  /// `seen` holds the declarations that have been followed, so that each is read once.
  private func fields(in value: Code, depth: Int, seen: inout Set<Place>) -> [Field] {
    guard depth < Self.deepest else { return [] }
    let code = value.bare
    if let entries = code.dictionaryEntries {
      let inner =
        entries.isEmpty && code.first.text == "["
        ? code.file.source.elements(ofGroup: code.range.lowerBound).map { code.file[$0] }
        : entries.map(\.value)
      return entries + inner.flatMap { fields(in: $0, depth: depth + 1, seen: &seen) }
    }
    guard let reference = code.reference else { return [] }
    if let inner = Self.contents(of: reference) {
      return fields(in: inner, depth: depth + 1, seen: &seen)
    }
    guard let symbol = project.symbol(for: reference) ?? Self.undeclared(reference) else {
      return []
    }
    let place = Place(path: symbol.file.path, token: symbol.declaration.token)
    guard seen.insert(place).inserted else { return [] }
    if depth == 0, let found = known[place] { return found }
    let given = [(nil, symbol.result)] + uses(of: symbol, before: reference).compactMap(Self.entry)
    let found = given.flatMap { key, value in
      (key.map { [($0, value)] } ?? []) + fields(in: value, depth: depth + 1, seen: &seen)
    }
    if depth == 0, symbol.declaration.scope == nil { known[place] = found }
    return found
  }

  /// A plain name whose declaration is out of sight is taken for a variable of its function.
  private static func undeclared(_ name: Reference) -> Symbol? {
    guard name.base == nil, name.arguments == nil,
      let function = name.file.function(around: name.token),
      let first = function.body.first(where: { name.file[$0].text == name.name })
    else { return nil }
    return Symbol(
      file: name.file, declaration: Declaration(local: name.name, at: first - 1, in: function.body))
  }

  /// A property can be filled anywhere, and a local variable only before it is stored.
  private func uses(of symbol: Symbol, before write: Reference) -> [Reference] {
    let declaration = symbol.declaration
    guard declaration.kind != .function, declaration.kind != .enumCase else { return [] }
    guard let scope = declaration.scope else {
      guard Self.mayBeCollection(symbol) else { return [] }
      return names.uses(of: symbol).filter { use in
        use.file === symbol.file || use.file === write.file || project.symbol(for: use) != nil
      }
    }
    let start = max(scope.lowerBound, declaration.token + 1, write.token - Self.reach)
    return (start..<max(start, write.token))
      .filter { write.file[$0].text == declaration.name && write.file[$0 - 1].text != "." }
      .map { Reference(file: write.file, token: $0) }
  }

  private static func mayBeCollection(_ property: Symbol) -> Bool {
    let evidence = property.type.isEmpty ? property.result : property.type
    return evidence.first.text == "["
      || evidence.words.contains { $0.hasSuffix("Dictionary") || $0.hasSuffix("Array") }
  }

  /// What a copy, an archive or an encoding was made from.
  private static func contents(of call: Reference) -> Code? {
    if ["copy", "mutableCopy"].contains(call.name) { return call.base }
    return converters.contains(call.name) && call["forKey"] == nil ? call[0] : nil
  }

  /// What one use of a variable puts into it, and under which key.
  private static func entry(at use: Reference) -> (key: Code?, value: Code)? {
    let file = use.file
    var next = use.token + 1
    var key: Code?
    while true {
      if ["?", "!"].contains(file[next].text) { next += 1 }
      guard file[next].text == "[", !file[next].startsLine else { break }
      let end = file.source.index(skipping: next)
      key = file[next + 1..<max(next + 1, end - 1)]
      next = end
    }
    if file[next].text == "=" { return (key, file[file.source.expression(from: next + 1)]) }
    let method = file[next].text == "." ? next + 1 : next
    // As the receiver of a call, or as an argument of a helper that is given a key and a value too.
    let isReceiver = file[method].isWord && file[method].text != "forKey"
    if isReceiver, case let call = Reference(file: file, token: method), let first = call[0] {
      if fillers.contains(call.name) { return (nil, first) }
      if let key = call["forKey"] ?? call["forKeyPath"], call.name != "removeValue",
        key.range != first.range
      {
        return (key, first)
      }
    }
    guard let helper = file.call(around: use.token), let key = helper["forKey"] ?? helper["key"],
      let arguments = helper.arguments?.map(\.value), arguments.count >= 3,
      arguments.contains(where: { $0.range.upperBound == next })
    else { return nil }
    return arguments.first { $0.range != key.range && !$0.range.contains(use.token) }.map {
      (key, $0)
    }
  }
}
