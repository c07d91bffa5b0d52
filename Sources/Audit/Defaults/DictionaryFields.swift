import SourceIndex

/// The entries of a dictionary, or of a list of them, as far as the code that stores it shows them.
struct DictionaryFields {
  typealias Field = (key: Code, value: Code)

  /// How many tokens back from the write its variable is looked for.
  private static let reach: Int = 600

  static func of(_ value: Code) -> [Field] {
    guard let variable = value.bare.reference, variable.base == nil, variable.arguments == nil
    else {
      return literalFields(in: value.bare)
    }
    let file = variable.file
    guard let function = file.function(around: variable.token) else { return [] }
    let start = max(function.body.lowerBound, variable.token - reach)
    return (start..<max(start, variable.token)).flatMap { index -> [Field] in
      guard file[index].text == variable.name, file[index - 1].text != "." else { return [] }
      return fields(givenToVariableAt: index, in: file)
    }
  }

  /// From `name = [key: value]`, `name[…][key] = value` and `name.append([key: value])`.
  private static func fields(givenToVariableAt index: Int, in file: SourceFile) -> [Field] {
    var next = index + 1
    var key: Code?
    while file[next].text == "[", !file[next].startsLine {
      let end = file.source.index(skipping: next)
      key = file[next + 1..<max(next + 1, end - 1)]
      next = file[end].text == "?" ? end + 1 : end
    }
    if file.source.matches(".", "append", "(", at: next) {
      return literalFields(in: file[file.source.expression(from: next + 3)])
    }
    if let declaration = file.declarations(in: index..<index + 1).first, key == nil {
      return literalFields(in: file[declaration.value].bare)
    }
    guard file[next].text == "=" else { return [] }
    let value = file[file.source.expression(from: next + 1)]
    return (key.map { [($0, value)] } ?? []) + literalFields(in: value.bare)
  }

  private static func literalFields(in code: Code, depth: Int = 0) -> [Field] {
    guard depth < 4, let entries = code.dictionaryEntries else { return [] }
    let inner =
      entries.isEmpty && code.first.text == "["
      ? code.file.source.elements(ofGroup: code.range.lowerBound).map { code.file[$0] }
      : entries.map(\.value)
    return entries + inner.flatMap { literalFields(in: $0.bare, depth: depth + 1) }
  }
}
