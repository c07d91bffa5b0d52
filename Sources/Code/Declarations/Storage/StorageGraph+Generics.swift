import SyntaxFacts

extension StorageGraph {
  /// Whether some code asks a generic type for a name, as `"\(T.self)"` and `T.storageKey` do, itself or
  /// through a member of its type. Its callers then choose the place, with their type.
  func namesGenericType(in range: Range<Int>, of entity: Entity) -> Bool {
    let ofOwner = catalog.types[entity.owner ?? ""]?.first?.detail.genericParameters ?? []
    let generics = ofOwner + entity.detail.genericParameters
    guard !generics.isEmpty else { return false }
    let used = Set(entity.mentions(in: range).flatMap(\.chain.links).map(\.name))
    let helpers = catalog.members(ofType: entity.owner ?? "").filter {
      used.contains($0.name) && !contains($0)
    }
    return entity.spells(generics, in: range)
      || helpers.contains { $0.spells(generics, in: $0.range) }
  }
}

extension Entity {
  fileprivate func spells(_ generics: [String], in range: Range<Int>) -> Bool {
    let source = file.lexed
    // What is only said in a log or an error names nothing.
    let remarks = statements.filter { statement in
      statement.references.first?.links.contains(where: \.isLogging) == true
        || file.hasText("throw", at: statement.range.lowerBound)
    }
    return file.tokens(in: range).contains { index in
      guard generics.contains(source[index].text), source[index + 1].text == ".",
        !remarks.contains(where: { $0.range.overlaps(source[index].bytes) })
      else { return false }
      let member = source[index + 2].text
      guard member == "self" else {
        return member.first?.isLowercase == true && source[index + 3].text != "("
      }
      return source[index - 1].kind == .interpolationStart
        || ["describing", "reflecting"].contains(source[index - 2].text)
    }
  }
}
