import SourceIndex

/// The entries of a dictionary, or of a list of them, as far as the code that stores it shows them.
struct DictionaryFields {
  typealias Field = (key: Code, value: Code)

  /// How many tokens back from the write its variable is looked for.
  private static let reach: Int = 600
  /// How many variables and nested literals deep entries are looked for.
  private static let deepest: Int = 4

  static func of(_ value: Code) -> [Field] {
    var seen: Set<String> = []
    return fields(in: value, depth: 0, seen: &seen)
  }

  /// `seen` holds the variables that have been followed, so that each is read once.
  private static func fields(in value: Code, depth: Int, seen: inout Set<String>) -> [Field] {
    guard depth < deepest else { return [] }
    let code = value.bare
    if let entries = code.dictionaryEntries {
      let inner =
        entries.isEmpty && code.first.text == "["
        ? code.file.source.elements(ofGroup: code.range.lowerBound).map { code.file[$0] }
        : entries.map(\.value)
      return entries + inner.flatMap { fields(in: $0, depth: depth + 1, seen: &seen) }
    }
    let file = code.file
    guard let variable = code.reference, variable.base == nil, variable.arguments == nil,
      seen.insert(variable.name).inserted, let function = file.function(around: variable.token)
    else { return [] }
    let start = max(function.body.lowerBound, variable.token - reach)
    return (start..<max(start, variable.token)).flatMap { index -> [Field] in
      guard file[index].text == variable.name, file[index - 1].text != ".",
        let (key, given) = assignment(toVariableAt: index, in: file)
      else { return [] }
      return (key.map { [($0, given)] } ?? []) + fields(in: given, depth: depth + 1, seen: &seen)
    }
  }

  /// From `name = value`, `name[…][key] = value` and `name.append(value)`.
  private static func assignment(toVariableAt index: Int, in file: IndexedFile) -> (Code?, Code)? {
    var next = index + 1
    var key: Code?
    while file[next].text == "[", !file[next].startsLine {
      let end = file.source.index(skipping: next)
      key = file[next + 1..<max(next + 1, end - 1)]
      next = file[end].text == "?" ? end + 1 : end
    }
    if file.source.matches(".", "append", "(", at: next) {
      return (nil, file[file.source.expression(from: next + 3)])
    }
    if let declaration = file.declarations(in: index..<index + 1).first, key == nil {
      return (nil, file[declaration.value])
    }
    return file[next].text == "=" ? (key, file[file.source.expression(from: next + 1)]) : nil
  }
}
