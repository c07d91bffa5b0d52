import Basics
import Staging
import SyntaxFacts

/// What a link of a chain is a member of.
package enum Receiver: Equatable {
  /// The link starts the chain.
  case scope
  /// A type that the app declares, by its dotted name.
  case own(String)
  /// Another's type, or something that came from it, by the name that the chain started with.
  case foreign(String)
  case unknown

  /// The type of a closure.
  package static let function: Receiver = .foreign(NameChain.functionOrigin)
}

/// One link of a chain, and the app's declarations that it could mean.
package struct ResolvedLink {
  package var link: NameChain.Link
  /// Its place among the chain's links.
  package var index: Int
  package var receiver: Receiver
  package var targets: [Entity]
  /// The type of what it gives.
  package var result: Receiver
}

/// Works out what names could mean, from declared types alone.
///
/// It may name too many declarations or too few. Only the compiler decides what runs.
package final class Resolver {
  private struct ChainKey: Hashable {
    let entity: Entity
    let offset: Int
    let root: NameChain.Root
    let links: [NameChain.Link]

    func hash(into hasher: inout Hasher) { hasher.combine(entity.key &+ UInt64(offset)) }
  }

  private static let deepestOrigin: Int = 6

  package let catalog: Catalog
  private var knownChains: [ChainKey: [ResolvedLink]] = [:]
  private var knownTypes: [Entity: Receiver] = [:]
  private var knownCalls: [Entity: [(entity: Entity, mention: Mention)]] = [:]
  private var knownConstructions: [String: [(entity: Entity, mention: Mention)]] = [:]

  package init(_ catalog: Catalog) {
    self.catalog = catalog
  }

  /// A local that starts the chain has no link in the result.
  package func resolve(_ chain: NameChain, in entity: Entity) -> [ResolvedLink] {
    let key = ChainKey(entity: entity, offset: chain.offset, root: chain.root, links: chain.links)
    if let known = knownChains[key] { return known }
    let found = meanings(of: chain, in: entity)
    knownChains[key] = found
    return found
  }

  private func meanings(of chain: NameChain, in entity: Entity) -> [ResolvedLink] {
    switch chain.root {
    case .text: []
    case .name: follow(chain.links[...], from: .scope, in: entity)
    case .local: follow(chain.links.dropFirst(), from: type(ofLocal: chain, in: entity), in: entity)
    case .enclosingType where entity.file.hasText("super", at: chain.offset):
      follow(chain.links[...], from: superclass(around: entity), in: entity)
    case .enclosingType:
      follow(chain.links[...], from: entity.owner.map(receiver) ?? .unknown, in: entity)
    case .unknown: follow(chain.links[...], from: .unknown, in: entity)
    }
  }

  package func type(ofLocal chain: NameChain, in entity: Entity) -> Receiver {
    type(from: chain.origin, in: entity)
  }

  /// The type of a declaration's value or result, or the type that it declares.
  package func type(of entity: Entity) -> Receiver {
    if entity.isNominal { return .own(entity.path) }
    if entity.kind == .enumCase || entity.kind == .initializer {
      return entity.owner.map(receiver) ?? .unknown
    }
    if let known = knownTypes[entity] { return known }
    // Set first, since `let a = a.b` leads back here.
    knownTypes[entity] = .unknown
    let found = injectedType(of: entity) ?? type(from: entity.head.origin, in: entity)
    knownTypes[entity] = found
    return found
  }

  /// What runs when a type is called with these labels.
  package func constructors(of type: String, labels: [String]?) -> [Entity] {
    ([type] + catalog.ancestors(of: type)).flatMap { catalog.groups[$0] ?? [] }
      .flatMap(\.members)
      .filter { $0.runsOnConstruction || ($0.kind == .initializer && $0.accepts(labels)) }
  }

  /// Where the app makes an instance of a type. Each mention ends with that call.
  package func constructions(of type: String) -> [(entity: Entity, mention: Mention)] {
    let name = String(type.split(separator: ".").last ?? "")
    return knownConstructions.memoized(type) {
      catalog.mentions(of: [name, "init"]) { $0.words.contains(name) }
        .filter { !$0.entity.isPreview(in: catalog) }
        .compactMap { entity, mention in
          mention.calls.first { constructedType(by: $0.chain, in: entity) == type }
            .map { (entity, $0) }
        }
    }
  }

  /// Where the app calls a static function that gives an instance of its own type. None for any other.
  package func calls(ofFactory function: Entity) -> [(entity: Entity, mention: Mention)] {
    guard function.kind == .function, function.has(.isStatic),
      type(of: function) == function.owner.map(Receiver.own)
    else { return [] }
    return calls(of: function)
  }

  /// Each mention ends with that call.
  package func calls(of function: Entity) -> [(entity: Entity, mention: Mention)] {
    knownCalls.memoized(function) {
      catalog.mentions(of: [function.name]).filter { !$0.entity.isPreview(in: catalog) }
        .compactMap { entity, mention in
          mention.calls.first {
            resolve($0.chain, in: entity).last?.targets.contains(function) == true
          }
          .map { (entity, $0) }
        }
    }
  }

  /// What a link runs: its targets, or for a type that is called, what makes an instance.
  package func callees(of step: ResolvedLink) -> [Entity] {
    guard step.link.labels != nil,
      step.link.name == "init" || step.targets.contains(where: \.isType),
      case .own(let type) = step.link.name == "init" ? step.receiver : step.result
    else { return step.targets }
    return step.targets + constructors(of: type, labels: step.link.labels)
  }

  /// A property such as `@Dependency(\.store) var store` has the type that its key path leads to.
  private func injectedType(of property: Entity) -> Receiver? {
    guard property.has(.hasCustomAttribute), property.has(.infersType), property.head.origin == nil
    else { return nil }
    let tokens = property.detail.attributes.flatMap {
      property.file.lexed.tokens[property.file.tokens(in: $0.range)].drop { $0.text != "(" }
    }
    let named = tokens.filter(\.isWord).map(\.text)
    if named.last == "self", let type = named.first, catalog.declares(type) { return .own(type) }
    let keys = catalog.members[named.last ?? "", default: []].filter {
      $0.kind == .property && $0.parent?.kind == .typeExtension
    }
    return keys.lazy.compactMap { key -> Receiver? in
      if case .own = self.type(of: key) { return self.type(of: key) }
      return self.product(of: key)
    }.first
  }

  /// What a property such as `var store: Factory<Store>` gives when it is called.
  package func product(of factory: Entity) -> Receiver? {
    guard factory.kind == .property, factory.head.origin?.last?.hasSuffix("Factory") == true,
      case .named(_, let arguments) = factory.detail.result, let name = arguments.last?.name
    else { return nil }
    return receiver(catalog.typeName(name, from: factory.owner))
  }

  private func type(from origin: [String]?, in entity: Entity) -> Receiver {
    guard let origin, origin.count <= Self.deepestOrigin else { return .unknown }
    let links = origin.map { NameChain.Link(name: $0) }.drop { ["self", "Self"].contains($0.name) }
    guard !links.isEmpty else { return entity.owner.map(receiver) ?? .unknown }
    return follow(links, from: .scope, in: entity).last?.result ?? .unknown
  }

  private func superclass(around entity: Entity) -> Receiver {
    let declaration = catalog.types[entity.owner ?? ""]?.first { $0.kind == .classOrActor }
    guard let name = declaration?.head.inherited?.first else { return .unknown }
    return receiver(catalog.typeName(name, from: entity.owner))
  }

  private func receiver(_ type: String) -> Receiver {
    catalog.declares(type) ? .own(type) : .foreign(type)
  }

  private func follow(_ links: ArraySlice<NameChain.Link>, from start: Receiver, in entity: Entity)
    -> [ResolvedLink]
  {
    var steps: [ResolvedLink] = []
    var receiver = start
    var isQualified = false
    for (index, link) in zip(links.indices, links) where link.name != "self" {
      let targets =
        isQualified && steps.isEmpty
        ? globals(link, from: entity.file) : targets(of: link, on: receiver, in: entity)
      if index == links.startIndex, start == .scope, targets.isEmpty, links.count > 1,
        isModule(link.name)
      {
        isQualified = true
        continue
      }
      let result = link.isProjection ? .unknown : result(of: link, on: receiver, targets: targets)
      steps.append(
        ResolvedLink(link: link, index: index, receiver: receiver, targets: targets, result: result)
      )
      receiver = result
    }
    return steps
  }

  private func isModule(_ name: String) -> Bool {
    catalog.modules.contains(name) || PlatformModules.isSystem(name)
  }

  private func targets(of link: NameChain.Link, on receiver: Receiver, in entity: Entity)
    -> [Entity]
  {
    let all = catalog.members[link.name, default: []]
    func fits(_ member: Entity) -> Bool {
      member.accepts(link.labels)
        && (!member.has(.isPrivate) || catalog.isVisible(member, from: entity.file))
    }
    func members(of type: String) -> [Entity] {
      guard !all.isEmpty else { return [] }
      return catalog.members(named: link.name, inFamilyOf: type).filter(fits)
    }
    switch receiver {
    case .own(let type):
      let declared = members(of: type)
      guard declared.isEmpty, link.labels == nil, link.name != "self" else { return declared }
      return catalog.members(named: "subscript", inFamilyOf: type).filter(\.looksUpMembers)
    case .foreign:
      return catalog.membersOfForeignTypes(named: link.name).filter {
        fits($0) && !isForeignInitializer($0, on: receiver)
      }
    case .unknown: return link.name == "init" || link.name == "subscript" ? [] : all.filter(fits)
    case .scope:
      var scope =
        (entity.head.members == nil ? entity.owner : entity.path)?.split(separator: ".") ?? []
      while !scope.isEmpty {
        let found = members(of: scope.joined(separator: "."))
        if !found.isEmpty { return found }
        scope.removeLast()
      }
      return globals(link, from: entity.file)
    }
  }

  private func isForeignInitializer(_ entity: Entity, on receiver: Receiver) -> Bool {
    [.initializer, .subscriptMember].contains(entity.kind)
      && receiver != .foreign(entity.owner ?? "")
  }

  private func globals(_ link: NameChain.Link, from file: CatalogFile) -> [Entity] {
    let found = catalog.globals[link.name, default: []].filter {
      $0.accepts(link.labels) && catalog.isVisible($0, from: file)
    }
    let own = found.filter { $0.file.module == file.module && $0.kind != .function }
    return own.isEmpty ? found : own
  }

  private func result(of link: NameChain.Link, on receiver: Receiver, targets: [Entity]) -> Receiver
  {
    if let first = targets.first {
      if link.labels != nil, let product = product(of: first) { return product }
      let type = type(of: first)
      return targets.allSatisfy { self.type(of: $0) == type } ? type : .unknown
    }
    switch receiver {
    case .scope where KnownNames.viewMembers.contains(link.name),
      .own where KnownNames.viewMembers.contains(link.name):
      return .foreign("UIView")
    case .scope: return .foreign(link.name)
    case .foreign(let name): return KnownNames.containers.contains(name) ? .unknown : receiver
    case .own: return link.name == "init" ? receiver : .unknown
    case .unknown: return .unknown
    }
  }
}

extension NameChain.Link {
  /// Whether it is what a property wrapper projects, as `$token` is.
  fileprivate var isProjection: Bool { name.hasPrefix("$") }
}
