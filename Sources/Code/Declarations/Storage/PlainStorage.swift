import SyntaxFacts

/// Tells which code reads or changes defaults or a file, itself or through a few calls.
package final class PlainStorage {
  /// A chain that does, or with no mention, a property whose wrapper does.
  package struct Use {
    package let entity: Entity
    package let mention: Mention?
    package let effects: StorageEffects
    /// Whether it gives the key itself, to the system or to a wrapper.
    package var isDirect: Bool = true

    package init(entity: Entity, mention: Mention?, effects: StorageEffects) {
      self.entity = entity
      self.mention = mention
      self.effects = effects
    }

    package func isSame(as access: Access) -> Bool {
      entity == access.caller && mention?.chain.offset == access.mention?.chain.offset
    }
  }

  private static let deepestCall: Int = 3
  private static let defaultsReaders: Set<String> = [
    "array", "bool", "data", "dictionary", "double", "float", "integer", "object", "string",
    "stringArray", "url", "value",
  ]
  private static let defaultsChangers: Set<String> = ["set", "setValue", "removeObject"]
  private static let changers: Set<String> = [
    "removePersistentDomain", "setPersistentDomain", "createFile", "createDirectory", "removeItem",
    "moveItem", "copyItem", "replaceItemAt",
  ]

  private let resolver: Resolver
  private var known: [Entity: StorageEffects] = [:]

  package init(_ resolver: Resolver) {
    self.resolver = resolver
  }

  package func uses(in entity: Entity) -> [Use] {
    let wrapped = Use(entity: entity, mention: nil, effects: effects(ofWrapperOf: entity, depth: 0))
    let written = entity.mentions.map { mention in
      var use = Use(
        entity: entity, mention: mention, effects: effects(of: mention.chain, in: entity))
      let isSystemCall = !effects(of: mention.chain, in: entity, depth: Self.deepestCall).isEmpty
      use.isDirect = isSystemCall || mention.chain.links.last?.labels?.last == "forKey"
      return use
    }
    return ([wrapped] + written).filter { !$0.effects.isEmpty }
  }

  package func effects(of chain: NameChain, in entity: Entity, depth: Int = 0) -> StorageEffects {
    guard chain.use != .type, chain.use != .cast else { return [] }
    return resolver.resolve(chain, in: entity).map { step -> StorageEffects in
      let isOwn = !step.targets.isEmpty && step.receiver != .unknown
      let system = Self.effects(ofSystemCall: step)
      guard system.isEmpty, isOwn, depth < Self.deepestCall else { return system }
      // A method that is called on a property may change it, as `append` does.
      let isChanged =
        chain.use == .assigned || (chain.use == .performed && step.index + 2 == chain.links.count)
      return step.targets.filter { !$0.isType }.map { target in
        let all = effects(of: target, depth: depth + 1)
        return target.kind == .property && !isChanged && hasSetter(target)
          ? all.subtracting(.changesPlain) : all
      }.union
    }.union
  }

  private func hasSetter(_ property: Entity) -> Bool {
    !property.detail.setters.isEmpty || property.has(.hasCustomAttribute)
  }

  private func effects(of entity: Entity, depth: Int) -> StorageEffects {
    if let effects = known[entity] { return effects }
    // Reading a stored property does not compute its initial value again.
    let mentions = entity.has(.isStored) && entity.detail.setters.isEmpty ? [] : entity.mentions
    let found = mentions.map { effects(of: $0.chain, in: entity, depth: depth) }.union
      .union(effects(ofWrapperOf: entity, depth: depth))
    if depth <= 1 || !found.isEmpty { known[entity] = found }
    return found
  }

  private func effects(ofWrapperOf entity: Entity, depth: Int) -> StorageEffects {
    guard entity.kind == .property, entity.has(.hasCustomAttribute) else { return [] }
    return entity.detail.attributes.map { attribute -> StorageEffects in
      if attribute.typeName == "AppStorage" { return [.readsPlain, .changesPlain] }
      let type = resolver.catalog.typeName(attribute.typeName, from: entity.owner)
      let value = resolver.catalog.members(ofType: type).filter { $0.name == "wrappedValue" }
      return depth < Self.deepestCall ? value.map { effects(of: $0, depth: depth + 1) }.union : []
    }.union
  }

  private static func effects(ofSystemCall step: ResolvedLink) -> StorageEffects {
    guard let labels = step.link.labels else { return [] }
    if case .own = step.receiver, !step.targets.isEmpty { return [] }
    let name = step.link.name
    if labels.last == "forKey" {
      if defaultsChangers.contains(name) { return .changesPlain }
      return defaultsReaders.contains(name) ? .readsPlain : []
    }
    if changers.contains(name) || labels.contains("toFile") { return .changesPlain }
    if name == "write", labels.first == "to" { return .changesPlain }
    let readsFile =
      name == "fileExists" || labels.contains("contentsOfFile") || labels.contains("withFile")
      || (labels.first == "contentsOf" && name.first?.isUppercase == true)
      || (name == "contents" && labels == ["atPath"])
    return readsFile ? .readsPlain : []
  }
}
