import Basics
import Declarations
import SyntaxFacts

// Finds the instances of the app's own types: those that it uses itself, where it has any.
extension ExpressionWriter {
  private static let mostInstances: Int = 6
  private static let doubles: [String] = [
    "mock", "fake", "stub", "preview", "dummy", "test", "spy",
  ]

  /// Whether a type is a value that is stored, and not a thing that stores.
  func isData(_ type: String) -> Bool {
    catalog.isCodable(type)
      || (catalog.types[type]?.first?.kind == .structure && !isStore(type)
        && singletons[type] == nil)
  }

  func instances(of type: String, named name: String, depth: Int = 0) -> [String] {
    fuel -= 1
    guard depth <= Self.deepestValue, fuel > 0, typesInProgress.insert(type).inserted else {
      return []
    }
    defer { typesInProgress.remove(type) }
    let shared = sharedInstances(of: type)
    if catalog.types[type]?.first?.kind == .protocolType {
      return shared
        + conformers(of: type).prefix(2).flatMap { instances(of: $0, named: name, depth: depth) }
    }
    if isOnlyDecoded(type) {
      return ["KeydrillProbe.decoded(\(spelling(ofType: type)).self, from: \(Hole.named(name)))"]
    }
    let values = isData(type) ? newInstances(of: type, named: name, depth: depth) : []
    guard values.isEmpty else { return values }
    guard !code.wrappers.hasManyPlaces(type) else {
      let copied = copies(of: type, depth: depth)
      return copied.isEmpty
        ? shared + invented(type, named: name, depth: depth)
        : Array(copied.prefix(Self.mostInstances))
    }
    let held = shared.isEmpty ? heldInstances(of: type) : Array(shared.prefix(Self.mostInstances))
    guard held.isEmpty || (depth <= 1 && isStore(type) && shared.isEmpty) else { return held }
    let fresh = copies(of: type, depth: depth).prefix(1)
    let made = fresh.isEmpty ? invented(type, named: name, depth: depth) : Array(fresh)
    if !held.isEmpty { spares.formUnion(made) }
    return held + made
  }

  /// Whether it is only for when the instance that the app holds cannot be had.
  func isSpare(_ instance: String?) -> Bool { instance.map(spares.contains) == true }

  /// As the app itself makes them.
  private func copies(of type: String, depth: Int) -> [String] {
    let constructions = code.wrappers.constructions(of: type).filter {
      !Self.isDouble($0.entity.name)
    }
    return constructions.prefix(2 * Self.mostInstances).compactMap { entity, mention in
      lift(construction: mention, of: type, in: entity, depth: depth)
    }.distinct
  }

  /// A made-up service would judge a place that no user has.
  private func invented(_ type: String, named name: String, depth: Int) -> [String] {
    let mayInvent =
      code.isLibrary || !isStore(type) || !code.wrappers.constructions(of: type).isEmpty
    return newInstances(of: type, named: name, depth: depth).prefix(1)
      .filter { mayInvent || Hole.names(in: $0).isEmpty }
  }

  /// Whether its initialisers can only decode it or copy another.
  private func isOnlyDecoded(_ type: String) -> Bool {
    let initializers = catalog.types[type]?.first?.members.filter { $0.kind == .initializer } ?? []
    return catalog.isCodable(type) && !initializers.isEmpty
      && initializers.allSatisfy { initializer in
        initializer.detail.parameters.contains { parameter in
          parameter.type.name == "Decoder"
            || catalog.typeName(parameter.type.name ?? "", from: type) == type
        }
      }
  }

  private func isStore(_ type: String) -> Bool {
    catalog.members(ofType: type).contains(where: code.graph.contains)
  }

  private static func isDouble(_ name: String) -> Bool {
    doubles.contains(where: name.lowercased().contains)
  }

  /// A name can only put a test double last. What it stores, or fails to, shows when it runs.
  private func liveFirst<Value>(_ values: [Value], name: (Value) -> String) -> [Value] {
    let live = values.filter { !Self.isDouble(name($0)) }
    return live.isEmpty ? values : live
  }

  private func sharedInstances(of type: String) -> [String] {
    let holders = singletons[type, default: []].filter {
      $0.owner.map(catalog.declares) != false && !$0.isPreview(in: catalog)
        && ($0.has(.computesValue) || !$0.has(.isStored))
    }
    let live = holders.filter { !Self.isDouble($0.name) }
    let own = live.filter { $0.owner == type }
    return (own.isEmpty ? live : own).map(spelling(ofStatic:))
  }

  /// As in `Store.shared.billing`.
  private func heldInstances(of type: String) -> [String] {
    let holders = code.wrappers.constructions(of: type).compactMap(\.entity.owner)
    return Set(holders).sorted().flatMap { holder -> [String] in
      guard let root = sharedInstances(of: holder).first,
        code.graph.entities.contains(where: { $0.owner == holder })
          || catalog.members(ofType: holder).count(where: \.isInstanceStorage) <= 3
      else { return [] }
      return catalog.members(ofType: holder).filter { property in
        guard property.isInstanceStorage, resolver.type(of: property) == .own(type) else {
          return false
        }
        if case .optional = property.detail.result { return false }
        return true
      }.map { root + "." + $0.name }
    }
  }

  /// Those that use storage come first.
  func conformers(of type: String) -> [String] {
    let all = catalog.family(of: type).filter { name in
      catalog.ancestors(of: name).contains(type)
        && catalog.types[name]?.contains { $0.isNominal && $0.kind != .protocolType } == true
    }
    let stores = all.filter(isStore).sorted()
    return liveFirst(stores.isEmpty ? all.sorted() : stores, name: \.self)
  }

  /// By the initialiser that fills the most of a value, or that needs the least for anything else.
  /// There is one for each key that it can hold.
  func newInstances(of type: String, named name: String, depth: Int) -> [String] {
    guard let declared = catalog.types[type]?.first(where: \.isNominal),
      declared.kind != .enumeration
    else { return [] }
    let written =
      ([type] + catalog.ancestors(of: type)).lazy.map { owner in
        self.catalog.members(ofType: owner).filter {
          $0.kind == .initializer && $0.parent?.kind != .protocolType
        }
      }.first { !$0.isEmpty } ?? []
    var choices = written.filter { !["from", "coder"].contains($0.detail.parameters.first?.label) }
      .map { (scope: $0, parameters: $0.detail.parameters, isFailable: $0.detail.isFailable) }
    if !written.contains(where: { $0.parent?.isNominal == true }) {
      choices.insert(
        (declared, declared.kind == .structure ? memberwise(declared) : [], false), at: 0)
    }
    let sign = isData(type) ? -1 : 1
    for choice in choices.sorted(by: { sign * $0.parameters.count < sign * $1.parameters.count }) {
      let prefix = name.isEmpty ? "" : name + "."
      let lists = argumentLists(
        for: choice.parameters, of: choice.scope, prefix: prefix, depth: depth + 1)
      guard !lists.isEmpty else { continue }
      return lists.map { "\(spelling(ofType: type))(\($0))" + (choice.isFailable ? "!" : "") }
    }
    return []
  }

  /// The parameters of the initialiser that Swift gives a structure.
  private func memberwise(_ type: Entity) -> [ParameterDetail] {
    type.members.filter { $0.isInstanceStorage && !$0.has(.isLazy) }.flatMap {
      property -> [ParameterDetail] in
      let value = property.detail.values.first?.range
      let isConstant = property.file.hasText("let", at: property.detail.keywordOffset)
      let isOwnAffair = property.has(.hasCustomAttribute) || property.has(.isPrivate)
      guard value == nil || (!isConstant && !isOwnAffair),
        value != nil || !property.has(.hasCustomAttribute) || !property.has(.isPrivate)
      else { return [] }
      return property.head.names.map {
        ParameterDetail(
          label: $0, name: $0, offset: property.range.lowerBound,
          type: property.detail.laterResults[$0] ?? self.type(ofProperty: property) ?? .other,
          defaultValue: value)
      }
    }
  }
}
