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
    guard depth <= Self.deepestValue, typesInProgress.insert(type).inserted else { return [] }
    defer { typesInProgress.remove(type) }
    let shared = sharedInstances(of: type)
    if catalog.types[type]?.first?.kind == .protocolType {
      return shared
        + conformers(of: type).prefix(2).flatMap { instances(of: $0, named: name, depth: depth) }
    }
    if isData(type), let made = newInstance(of: type, named: name, depth: depth) { return [made] }
    let hasManyPlaces = code.wrappers.hasManyPlaces(type)
    if !shared.isEmpty, !hasManyPlaces { return Array(shared.prefix(Self.mostInstances)) }
    let held = hasManyPlaces ? [] : heldInstances(of: type)
    guard held.isEmpty else { return held }
    let constructions = code.wrappers.constructions(of: type)
    let copied = constructions.compactMap { entity, mention in
      lift(construction: mention, of: type, in: entity, depth: depth)
    }
    var seen: Set<String> = []
    let all = copied.filter { seen.insert($0).inserted }
    guard all.isEmpty else { return Array(all.prefix(hasManyPlaces ? Self.mostInstances : 1)) }
    // A made-up service would judge a place that no user has.
    let made = newInstance(of: type, named: name, depth: depth)
    let mayInvent = code.isLibrary || !isStore(type) || !constructions.isEmpty
    return shared + [made].compactMap(\.self).filter { mayInvent || Hole.names(in: $0).isEmpty }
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
    let own = holders.filter { $0.owner == type }
    return liveFirst(own.isEmpty ? holders : own, name: \.name).map(spelling(ofStatic:))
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
  private func conformers(of type: String) -> [String] {
    let all = catalog.family(of: type).filter { name in
      catalog.ancestors(of: name).contains(type)
        && catalog.types[name]?.contains { $0.isNominal && $0.kind != .protocolType } == true
    }
    let stores = all.filter(isStore).sorted()
    return liveFirst(stores.isEmpty ? all.sorted() : stores, name: \.self)
  }

  /// By the initialiser that fills the most of a value, or that needs the least for anything else.
  func newInstance(of type: String, named name: String, depth: Int) -> String? {
    guard let declared = catalog.types[type]?.first(where: \.isNominal),
      declared.kind != .enumeration
    else { return nil }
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
      guard
        let list = argumentLists(
          for: choice.parameters, of: choice.scope, prefix: prefix, depth: depth + 1
        ).first
      else { continue }
      return "\(spelling(ofType: type))(\(list))" + (choice.isFailable ? "!" : "")
    }
    return nil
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
          type: self.type(ofProperty: property) ?? .other, defaultValue: value)
      }
    }
  }
}
