import Declarations
import SyntaxFacts

/// The declarations that stay: all that the compiled code could mean, by name alone.
///
/// A member stays if its type does and anything names it, whatever the receiver. So a call keeps
/// every overload, override and witness that it had.
final class Selection {
  private(set) var kept: Set<Entity> = []
  /// Those whose code is compiled. The others have bodies that only report being reached.
  let live: Set<Entity>

  private let catalog: Catalog
  private var keptTypes: Set<String> = []
  /// The labels with which each name is called, and nil if it is used without a call.
  private var mentions: [String: Set<[String]?>] = [:]
  private var globalMentions: Set<GlobalMention> = []
  private var pending: [Entity] = []
  /// Overloads of what all code uses, which wait until something could call them.
  private var waiting: Set<Entity> = []

  private struct GlobalMention: Hashable {
    var link: NameChain.Link
    var file: UInt64
  }

  init(_ catalog: Catalog, live: Set<Entity>) {
    self.catalog = catalog
    self.live = live
    for entity in catalog.entries { keep(entity) }
    for name in KnownNames.implicitOverloads {
      waiting.formUnion(catalog.members[name, default: []].filter { !isInOwnType($0) })
      waiting.formUnion(catalog.globals[name, default: []].filter(\.isOperator))
    }
    for (type, groups) in catalog.groups where !catalog.declares(type) {
      waiting.formUnion(groups.filter { $0.head.inherited != nil })
    }
    repeat {
      while !pending.isEmpty {
        let batch = pending
        pending = []
        CatalogFile.load(batch.map(\.file))
        for entity in batch { mentionNames(in: entity) }
      }
      CatalogFile.load(waiting.filter { $0.kind == .function }.map(\.file))
      for entity in waiting where mayBeUsed(entity) {
        waiting.remove(entity)
        keep(entity)
      }
    } while !pending.isEmpty
  }

  static func isImplicit(initializerLabel label: String) -> Bool {
    label.hasSuffix("Literal")
      || [
        "from", "rawValue", "coder", "wrappedValue", "projectedValue", "stringValue", "intValue",
        "stringInterpolation", "literalCapacity", "codingKey",
      ].contains(label)
  }

  /// Whether a property's initial value is compiled. If not, it only reports being reached.
  func compilesValue(of entity: Entity) -> Bool {
    live.contains(entity) || entity.kind != .property || !entity.has(.computesValue)
      || entity.has(.infersType) || entity.has(.hasCustomAttribute)
  }

  func compilesBody(of entity: Entity) -> Bool {
    guard entity.isView else { return live.contains(entity) }
    // The body of a `some` result is its type, but there is no view here for one to give.
    return entity.head.origin?.first.map(KnownNames.isUserInterface) != true
  }

  private func keep(_ entity: Entity) {
    guard kept.insert(entity).inserted else { return }
    pending.append(entity)
    if let parent = entity.parent { keep(parent) }
    if entity.kind == .typeExtension {
      for type in catalog.types[entity.path] ?? [] where catalog.isVisible(type, from: entity.file)
      {
        keep(type)
      }
    }
    if entity.kind == .typeExtension, entity.head.inherited != nil {
      for member in entity.members where isNeeded(member) { keep(member) }
    }
    guard entity.isNominal else { return }
    keptTypes.insert(entity.path)
    for group in catalog.groups[entity.path] ?? [] {
      if group.head.inherited != nil, group.kind == .typeExtension { keep(group) }
      for member in group.members where isNeeded(member) { consider(member) }
    }
  }

  /// Keeps a member that is named, if the type that it belongs to is in use.
  private func consider(_ member: Entity) {
    guard let parent = member.parent, !kept.contains(member) else { return }
    if isInOwnType(member) {
      // Another module's type of the same name may be the one that is in use.
      let isInUse = parent.isNominal ? kept.contains(parent) : keptTypes.contains(parent.path)
      if isInUse { keep(member) }
    } else if member.isOperator || member.kind == .initializer
      || KnownNames.isUserInterface(parent.path)
    {
      waiting.insert(member)
    } else {
      keep(member)
    }
  }

  private func isInOwnType(_ member: Entity) -> Bool { catalog.declares(member.owner ?? "") }

  private func isNeeded(_ member: Entity) -> Bool {
    guard let parent = member.parent else { return false }
    if isMentioned(member) || member.isOperator || KnownNames.implicitMembers.contains(member.name)
    {
      return true
    }
    // The types that a conformer leaves to be inferred may come from any requirement.
    if parent.kind == .protocolType, parent.members.contains(where: { $0.kind == .associatedType })
    {
      return true
    }
    switch member.kind {
    case .enumCase, .associatedType, .deinitializer, .subscriptMember: return true
    case .initializer:
      let label = member.head.parameters?.first?.label ?? ""
      return parent.isNominal || Self.isImplicit(initializerLabel: label)
    case .property where member.isInstanceStorage:
      return parent.kind == .structure || catalog.isCodable(parent.path)
        || (member.runsOnConstruction && live.contains(member)) || mentions["Mirror"] != nil
    case .property, .function:
      return member.has(.isOverride) && overridesSystem(member, in: parent.path)
    case .enumeration:
      // The compiler looks for one of these for each case of a Codable enum.
      return member.name.hasSuffix("CodingKeys")
    case .classOrActor, .structure, .protocolType, .typeAlias, .typeExtension, .other:
      return false
    }
  }

  /// Whether Foundation could call it, as it does an operation's `main`.
  private func overridesSystem(_ member: Entity, in type: String) -> Bool {
    !catalog.descendsFromUI(type)
      && !catalog.members[member.name, default: []].contains {
        !$0.has(.isOverride) && $0.parent?.kind == .classOrActor
          && catalog.ancestors(of: type).contains($0.owner ?? "")
      }
  }

  /// Whether any code that stays could use an overload, or a conformance of another's type.
  private func mayBeUsed(_ entity: Entity) -> Bool {
    let extended = entity.kind == .typeExtension ? entity.path : entity.owner ?? ""
    let isNamed = mentions[String(extended.split(separator: ".").last ?? "")] != nil
    if KnownNames.isUserInterface(extended), !isNamed { return false }
    let named: [String]
    if entity.kind == .typeExtension {
      named = entity.head.inherited ?? []
    } else if entity.kind == .initializer {
      return isNamed || (entity.head.parameters?.first?.label ?? "_") != "_"
    } else {
      named = entity.detail.signature.map { $0.links.map(\.name).joined(separator: ".") }
    }
    let own = named.map { catalog.typeName($0, from: entity.owner) }.filter(catalog.declares)
    if own.contains(where: keptTypes.contains) { return true }
    guard entity.kind == .typeExtension else { return own.isEmpty }
    let isInUse =
      isNamed || KnownNames.standard.contains(extended) || KnownNames.containers.contains(extended)
    // A protocol that no code names may still lend its methods to the type.
    let lent = own.flatMap { [$0] + catalog.ancestors(of: $0) }.flatMap { catalog.groups[$0] ?? [] }
    return isInUse && (own.isEmpty || lent.flatMap(\.members).contains(where: isMentioned))
  }

  private func isMentioned(_ member: Entity) -> Bool {
    member.head.names.contains { mentions[$0]?.contains(where: member.accepts) == true }
  }

  private func mentionNames(in entity: Entity) {
    let detail = entity.detail
    var chains = detail.signature
    if compilesValue(of: entity) { chains += detail.values.flatMap(\.allReferences) }
    if compilesBody(of: entity) { chains += detail.bodies.flatMap(\.allReferences) }
    for chain in chains {
      for (index, link) in chain.links.enumerated() {
        let isAfterModule = index == 1 && catalog.modules.contains(chain.links[0].name)
        if index == 0 || isAfterModule { mentionGlobal(link, from: entity.file) }
        mention(link)
      }
    }
    // An override or a witness may lack the defaults that let a call leave arguments out.
    if let parameters = entity.head.parameters, entity.parent != nil {
      mention(NameChain.Link(name: entity.name, labels: parameters.map(\.label)))
    }
    if entity.isOperator { mentionGlobal(NameChain.Link(name: entity.name), from: entity.file) }
  }

  private func mention(_ link: NameChain.Link) {
    guard mentions[link.name, default: []].insert(link.labels).inserted else { return }
    for member in Self.meanings(of: link, among: catalog.members[link.name] ?? []) {
      consider(member)
    }
    if link.labels != nil, link.name.first?.isUppercase == true {
      mention(NameChain.Link(name: "init", labels: link.labels))
    }
    if link.name.hasPrefix("$") || link.name.hasPrefix("_") {
      mention(NameChain.Link(name: String(link.name.dropFirst())))
    }
    if link.name == "NSKeyedUnarchiver" { keepArchivableClasses() }
    if link.name == "Mirror" {
      for member in kept.flatMap(\.members) where member.isInstanceStorage { keep(member) }
    }
  }

  private func mentionGlobal(_ link: NameChain.Link, from file: CatalogFile) {
    guard let named = catalog.globals[link.name],
      globalMentions.insert(GlobalMention(link: link, file: file.key)).inserted
    else { return }
    let visible = named.filter { catalog.isVisible($0, from: file) }
    let isCustomOperator = visible.contains { $0.kind == .other }
    for entity in Self.meanings(of: link, among: visible) {
      if entity.isOperator, !isCustomOperator { waiting.insert(entity) } else { keep(entity) }
    }
  }

  /// A name's only declaration stays even if its labels differ, so that the compiler says they do.
  private static func meanings(of link: NameChain.Link, among named: [Entity]) -> [Entity] {
    named.count == 1 ? named : named.filter { $0.accepts(link.labels) }
  }

  /// An archive names its classes itself.
  private func keepArchivableClasses() {
    for (type, entities) in catalog.types
    where catalog.ancestors(of: type).contains(where: ["NSCoding", "NSSecureCoding"].contains) {
      for entity in entities where entity.kind == .classOrActor { keep(entity) }
    }
  }
}
