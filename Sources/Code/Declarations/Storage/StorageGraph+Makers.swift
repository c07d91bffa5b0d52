extension StorageGraph {
  /// By its title, the texts with which each of the project's declarations makes a store of secrets.
  package var storeMakers: [String: Set<String>] {
    let members = entities.filter {
      height(of: $0) <= 1 && !$0.has(.isStatic) && effects(of: $0).overlaps(.keychain)
    }
    let stores = Set(members.compactMap(\.owner)).filter {
      !catalog.isCodable($0) && !catalog.descendsFromUI($0)
    }
    var makers: [String: Set<String>] = [:]
    for (entity, mention) in stores.flatMap(resolver.constructions(of:))
    where !entity.file.isDependency {
      let texts = KeyTexts(in: mention.range, of: entity, graph: self).texts
      if !texts.isEmpty { makers[entity.title, default: []].formUnion(texts) }
    }
    return makers
  }
}
