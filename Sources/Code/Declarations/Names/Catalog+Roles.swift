import SyntaxFacts

extension Catalog {
  package func isPropertyWrapper(_ type: String) -> Bool {
    types[type]?.contains { $0.hasAttribute("propertyWrapper") } == true
  }
}

extension Entity {
  /// Whether only Xcode's canvas runs it.
  package func isPreview(in catalog: Catalog) -> Bool {
    if kind == .other { return file.hasText("#Preview", at: range.lowerBound) }
    return owner.map { catalog.ancestors(of: $0).contains("PreviewProvider") } == true
  }

  /// Whether it is the subscript that answers for any member which its type does not declare.
  var looksUpMembers: Bool {
    kind == .subscriptMember && detail.parameters.first?.label == "dynamicMember"
  }

  /// Whether code that cannot see its module may call it through a protocol.
  func isWitness(in catalog: Catalog) -> Bool {
    owner.map { catalog.ancestors(of: $0).contains(where: catalog.declares) } == true
  }
}

extension NameUse {
  /// For an attribute, the type that it names, without its module and generic arguments.
  package var typeName: String {
    String(name.prefix { $0 != "<" }.split(separator: ".").last ?? "")
  }
}

extension Resolver {
  /// The property that is given the closure around a mention, as `load` is in `Client(load: { … })`.
  func property(givenClosureAround mention: Mention, in entity: Entity) -> Entity? {
    for chain in mention.enclosing.flatMap(\.references) {
      guard let labels = chain.links.last?.labels, let arguments = chain.spans?.last?.arguments,
        let index = arguments.firstIndex(where: { $0.contains(mention.chain.offset) }),
        let type = constructedType(by: chain, in: entity)
      else { continue }
      let closures = catalog.members(ofType: type).filter {
        $0.isInstanceStorage && $0.detail.result?.isFunction == true
      }
      let named = closures.first { $0.name == labels[index] }
      if let found = named ?? (labels[index] == "{" ? closures.last : nil) { return found }
    }
    return nil
  }

  /// The app's type that a chain makes an instance of, as `Store(…)`, `Self(…)` and `.init(…)` do.
  package func constructedType(by chain: NameChain, in entity: Entity) -> String? {
    guard let step = resolve(chain, in: entity).last, step.link.labels != nil else { return nil }
    let isInit = step.link.name == "init"
    var made = isInit ? step.receiver : step.result
    if isInit, chain.root == .unknown, chain.links.count == 1, entity.kind == .property {
      made = type(of: entity)
    }
    guard isInit || step.targets.contains(where: \.isType), case .own(let type) = made else {
      return nil
    }
    return type
  }
}
