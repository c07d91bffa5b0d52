import Basics
import SyntaxFacts

/// Tells the declarations that store whatever they are told to from those that decide the place.
///
/// A wrapper gives back any made-up key in both versions of an app, and so proves nothing.
package final class Wrappers {
  /// From a parameter to a kind of storage call.
  private struct Path: Hashable {
    let entity: Entity
    let offset: Int
    let effects: StorageEffects
  }

  private static let keyTypes: Set<String> = [
    "String", "CFString", "NSString", "Data", "URL", "CFDictionary", "NSDictionary",
  ]
  /// What a wrapper is given besides a key and a value.
  private static let optionNames: [String] = ["prompt", "reason", "message", "accessib"]
  /// How many types above storage a wrapper may be. Above that, a constant is no key.
  private static let highestWrapper: Int = 2
  /// In statements.
  private static let longestKeyMaker: Int = 8

  private let graph: StorageGraph
  /// The parameters that name the place, by where they are declared.
  private var keys: [Entity: Set<Int>] = [:]
  private var knownReaches: [Path: Bool] = [:]
  private var knownChoosers: [Entity: Bool] = [:]
  private var knownManyPlaces: [String: Bool] = [:]
  private var knownConstructions: [String: [(entity: Entity, mention: Mention)]] = [:]

  private var resolver: Resolver { graph.resolver }
  private var catalog: Catalog { graph.catalog }

  package init(_ graph: StorageGraph) {
    self.graph = graph
    // As `let add = SecItemAdd` does, it takes whatever query it is given.
    for entity in graph.entities where graph.accesses(in: entity).contains(where: \.isAlias) {
      keys[entity] = []
    }
    let own = graph.entities.filter { !$0.file.isDependency }
    for entity in own
    where graph.height(of: entity) <= Self.highestWrapper
      && graph.namesGenericType(in: entity.range, of: entity)
    {
      keys[entity] = []
    }
    for lookup in own where lookup.looksUpMembers {
      keys[lookup] = Set(lookup.detail.parameters.map(\.offset))
    }
    followKeys(from: own)
    // A type's read names its item as its save does, whatever each is given.
    let unsettled = own.filter { graph.accesses(to: $0).isEmpty || graph.height(of: $0) == 0 }
    for entity in unsettled where keys[entity] == nil { adoptKeys(of: entity) }
    followKeys(from: unsettled.filter { keys[$0] != nil })
  }

  package func isWrapper(_ entity: Entity) -> Bool {
    takesKey(entity)
      || (!entity.has(.isStatic) && entity.owner.map(hasManyPlaces) == true && choosesPlace(entity))
  }

  /// Whether what a caller gives for a parameter is handed down to a write of the keychain.
  package func stores(_ parameter: ParameterDetail, of entity: Entity) -> Bool {
    reaches(.writesKeychain, parameter, of: entity)
  }

  /// Whether it is a wrapper whichever instance it is called on.
  package func takesKey(_ entity: Entity) -> Bool {
    entity.file.isDependency || keys[entity] != nil
      || entity.owner.map(catalog.isPropertyWrapper) == true
  }

  /// The app's enums whose cases are keys. Each case can be tried with no caller.
  package private(set) lazy var keyEnums: Set<String> = {
    let types = keys.flatMap { entity, offsets in
      entity.detail.parameters.filter { offsets.contains($0.offset) }.compactMap(\.type.name)
        .map { catalog.typeName($0, from: entity.owner) }
    }
    return Set(
      types.filter {
        catalog.types[$0]?.first?.kind == .enumeration
          && catalog.ancestors(of: $0).contains("String")
      })
  }()

  /// Whether an access is the innermost code that decides its place.
  package func isSite(_ access: Access) -> Bool {
    guard !access.caller.file.isDependency, access.callees.allSatisfy(isWrapper) else {
      return false
    }
    guard isWrapper(access.holder) else { return true }
    let arguments = access.span?.arguments ?? []
    let passesKeyOn = arguments.contains { mentionsKey(in: $0, of: access.caller) }
    let hasOwnKey =
      !access.callees.isEmpty && arguments.contains { isConstant($0, in: access.caller) }
    return hasOwnKey && !passesKeyOn && keys[access.holder] != nil
  }

  /// Where the app makes an instance of a type, each spelling once.
  package func constructions(of type: String) -> [(entity: Entity, mention: Mention)] {
    knownConstructions.memoized(type) {
      resolver.constructions(of: type)
        .filter { $0.entity.kind != .initializer || $0.mention.chain.root != .enclosingType }
        .distinct { spelling(of: $0.mention, in: $0.entity) }
    }
  }

  private func spelling(of construction: Mention, in entity: Entity) -> String {
    let text = entity.file.text(of: construction.range).filter { !$0.isWhitespace }
    // The same words can mean other constants in another type.
    return text.contains("\"") || text.hasSuffix("()") ? text : text + (entity.owner ?? "")
  }

  /// Whether its instances are made with different constants, as `Keychain(service:)` is.
  /// A model's constants are only samples.
  package func hasManyPlaces(_ type: String) -> Bool {
    if let known = knownManyPlaces[type] { return known }
    // Set first, since its members may call one another.
    knownManyPlaces[type] = false
    guard catalog.declares(type), !catalog.isCodable(type), !catalog.descendsFromUI(type),
      !catalog.ancestors(of: type).contains("Identifiable"),
      ([type] + catalog.ancestors(of: type)).flatMap(catalog.members(ofType:)).contains(
        where: choosesPlace)
    else { return false }
    let made = constructions(of: type)
    let varies =
      made.count > 1
      && made.contains { entity, mention in
        mention.chain.spans?.last?.arguments.contains { isConstant($0, in: entity) } == true
      }
    knownManyPlaces[type] = varies
    return varies
  }

  /// Code that only calls another type, which has chosen the place, has no say in it.
  private func choosesPlace(_ entity: Entity) -> Bool {
    guard graph.height(of: entity) <= Self.highestWrapper else { return false }
    if let known = knownChoosers[entity] { return known }
    knownChoosers[entity] = false
    let chooses = graph.accesses(in: entity).contains { access in
      access.callees.allSatisfy {
        $0.owner == entity.owner ? takesKey($0) || choosesPlace($0) : isWrapper($0)
      }
    }
    knownChoosers[entity] = chooses
    return chooses
  }

  /// A function that is given a whole query or a service has decided nothing, whatever it is given.
  private static func namesPlace(_ parameter: ParameterDetail) -> Bool {
    if case .dictionary(_, let value) = parameter.type {
      return ["Any", "AnyObject"].contains(value.name) && parameter.name.contains(/(?i)query|attr/)
    }
    return parameter.name == "service"
      || ["CFDictionary", "NSDictionary"].contains(parameter.type.name)
  }

  private func mayBeKey(_ parameter: ParameterDetail, of entity: Entity) -> Bool {
    guard !Self.optionNames.contains(where: parameter.name.lowercased().contains),
      !parameter.type.isFunction
    else { return false }
    guard let name = parameter.type.name else { return true }
    let generics = sequence(first: entity, next: \.parent).flatMap(\.detail.genericParameters)
    let declared = catalog.types[catalog.typeName(name, from: entity.owner)]?.first
    return declared.map { $0.kind != .classOrActor || !catalog.descendsFromUI($0.path) }
      ?? (Self.keyTypes.contains(name) || generics.contains(name))
  }

  private func followKeys(from callers: [Entity]) {
    var pending = callers
    while let caller = pending.popLast() {
      for access in graph.accesses(in: caller) {
        pending += access.callees.filter { !$0.file.isDependency && addKeys(of: $0, at: access) }
      }
    }
  }

  /// Says whether the call shows a new key of the callee's.
  private func addKeys(of callee: Entity, at access: Access) -> Bool {
    guard let arguments = access.span?.arguments, callee.kind != .initializer,
      graph.height(of: callee) <= Self.highestWrapper, !takesOnlyValue(callee)
    else { return false }
    let isKey = arguments.map {
      isConstant($0, in: access.caller) || mentionsKey(in: $0, of: access.caller)
        || graph.namesGenericType(in: $0, of: access.caller)
    }
    var found: [Int] = []
    if callee.kind == .property {
      found = isKey.contains(true) && callee.detail.result?.isFunction == true ? [0] : []
    } else {
      let parameters =
        access.link?.labels.map(callee.parameters(forLabels:)) ?? callee.detail.parameters
      found = zip(parameters, isKey).compactMap { parameter, isKey in
        guard let parameter, isKey || Self.namesPlace(parameter), mayBeKey(parameter, of: callee)
        else {
          return nil
        }
        return reaches([.keychain, .readsPlain, .changesPlain], parameter, of: callee)
          ? parameter.offset : nil
      }
    }
    guard !keys[callee, default: []].isSuperset(of: found) else { return false }
    keys[callee, default: []].formUnion(found)
    return true
  }

  /// Whether it saves the one text that it is given, under a key of its own.
  private func takesOnlyValue(_ entity: Entity) -> Bool {
    let parameters = entity.detail.parameters
    guard parameters.count == 1, parameters[0].type.name == "String", entity.has(.returnsNothing)
    else { return false }
    return graph.accesses(in: entity).contains { access in
      access.effects.contains(.writesKeychain) && !access.callees.isEmpty
        && access.span?.arguments.contains { isConstant($0, in: entity) } == true
    } && stores(parameters[0], of: entity)
  }

  /// A function takes a key if another of its type has one by the same name.
  private func adoptKeys(of entity: Entity) {
    let siblings = entity.owner.map(catalog.members(ofType:)) ?? []
    let names = siblings.flatMap { sibling in
      sibling.detail.parameters.filter { keys[sibling]?.contains($0.offset) == true }.map(\.name)
    }
    let own = entity.detail.parameters.filter { names.contains($0.name) }
    if !own.isEmpty { keys[entity] = Set(own.map(\.offset)) }
  }

  private func mentionsKey(in range: Range<Int>, of entity: Entity) -> Bool {
    guard let own = keys[entity] else { return false }
    let derived = entity.locals(derivedFrom: own)
    return entity.mentions(in: range).contains { $0.chain.declaredAt.map(derived.contains) == true }
  }

  /// Whether a parameter's value is handed down, call by call, to the system or to a library.
  private func reaches(_ effects: StorageEffects, _ parameter: ParameterDetail, of entity: Entity)
    -> Bool
  {
    let path = Path(entity: entity, offset: parameter.offset, effects: effects)
    if let known = knownReaches[path] { return known }
    // Set first, since a function may call itself.
    knownReaches[path] = false
    let derived = entity.locals(derivedFrom: [parameter.offset]) { !entity.asksServer(in: $0) }
    func carries(_ range: Range<Int>) -> Bool {
      !entity.file.hasText("{", at: range.lowerBound)
        && entity.mentions(in: range).contains { $0.chain.declaredAt.map(derived.contains) == true }
    }
    let reaches = graph.accesses(in: entity).filter { $0.effects.overlaps(effects) }.contains {
      access in
      let arguments = access.span?.arguments ?? []
      let receiver =
        access.range.lowerBound..<(access.span?.name.lowerBound ?? access.range.upperBound)
      let own = access.callees.filter { !$0.file.isDependency && !$0.detail.parameters.isEmpty }
      let given =
        arguments
        + [access.isAssignment ? access.mention?.chain.assignedValue : nil].compactMap(\.self)
      if carries(receiver), access.callees.allSatisfy({ graph.height(of: $0) <= 1 }) { return true }
      guard !own.isEmpty else {
        return access.takesArgumentsUnseen && given.contains(where: carries)
      }
      return own.contains { callee in
        let parameters =
          access.link?.labels.map(callee.parameters(forLabels:)) ?? callee.detail.parameters
        return zip(parameters, arguments).contains { inner, range in
          carries(range) && inner.map { self.reaches(effects, $0, of: callee) } == true
        }
      }
    }
    knownReaches[path] = reaches
    return reaches
  }

  /// Whether an argument is text, a case or a constant that the code fixes.
  package func isConstant(_ range: Range<Int>, in entity: Entity, depth: Int = 0) -> Bool {
    let file = entity.file
    let first = file.lexed[file.tokens(in: range).lowerBound]
    if first.kind == .stringStart { return !file.literals(in: range).isEmpty }
    if first.text == "#function" { return true }
    guard let chain = entity.mentions.first(where: { $0.chain.offset == range.lowerBound })?.chain
    else { return false }
    if first.text == "." {
      return chain.links.first.map {
        $0.name != "init" && !["success", "failure"].contains($0.name)
      } == true
    }
    if chain.root == .local {
      let members =
        resolver.resolve(chain, in: entity).last.map { $0.receiver == .unknown ? [] : $0.targets }
        ?? []
      if !members.isEmpty, members.allSatisfy(spellsKey) { return true }
      if depth < 3, isGivenConstant(chain, in: entity, depth: depth + 1) { return true }
      guard depth < 3, let value = entity.local(startingChain: chain)?.value, value != range,
        !value.contains(range.lowerBound)
      else { return false }
      return isConstant(value, in: entity, depth: depth + 1)
    }
    return isFixed(chain, in: entity)
  }

  /// Whether it is a factory's parameter, for which some caller passes a constant.
  private func isGivenConstant(_ chain: NameChain, in factory: Entity, depth: Int) -> Bool {
    guard chain.links.count == 1,
      let parameter = factory.detail.parameters.first(where: { $0.offset == chain.declaredAt })
    else { return false }
    return resolver.calls(ofFactory: factory).contains { caller, call in
      zip(call.chain.links.last?.labels ?? [], call.chain.spans?.last?.arguments ?? []).contains {
        $0 == parameter.label && isConstant($1, in: caller, depth: depth)
      }
    }
  }

  private func isFixed(_ chain: NameChain, in entity: Entity) -> Bool {
    // A requirement is whatever its witnesses are.
    let steps = resolver.resolve(chain, in: entity).map { step in
      step.targets.filter { !$0.isType && $0.parent?.kind != .protocolType }
    }.filter { !$0.isEmpty }
    guard let last = steps.last else { return false }
    return steps.joined().allSatisfy(isFixed) || last.allSatisfy(spellsKey)
  }

  /// Whether it is a constant, a getter or a short function that gives a text which the code spells.
  private func spellsKey(_ entity: Entity) -> Bool {
    guard givesShortText(entity) else { return false }
    let parts = entity.mentions.flatMap { resolver.resolve($0.chain, in: entity).suffix(1) }
      .filter { $0.receiver != .unknown }.flatMap(\.targets).filter(givesShortText)
    return ([entity] + parts).contains { speller in
      speller.file.literals(in: speller.range).contains(where: Self.isWord)
    }
  }

  /// A format such as `%02x` spells a value.
  private static func isWord(_ literal: String) -> Bool {
    literal.contains(where: \.isLetter) && !literal.hasPrefix("%")
  }

  private func givesShortText(_ entity: Entity) -> Bool {
    guard resolver.type(of: entity) == .foreign("String"), !graph.contains(entity) else {
      return false
    }
    let isLet = entity.file.hasText("let", at: entity.detail.keywordOffset)
    return (isLet || !entity.has(.isStored)) && entity.statements.count <= Self.longestKeyMaker
      && !entity.file.literals(in: entity.range).contains { $0.contains(" ") }
  }

  private func isStore(_ type: String?) -> Bool {
    guard let type, !catalog.isCodable(type), !catalog.descendsFromUI(type) else { return false }
    return catalog.members(ofType: type).count { graph.height(of: $0) <= 1 } > 1
  }

  private func isFixed(_ entity: Entity) -> Bool {
    guard entity.kind == .property else { return entity.kind == .enumCase }
    guard entity.has(.isStored) else { return entity.parent?.kind == .enumeration }
    let isLet = entity.file.hasText("let", at: entity.detail.keywordOffset)
    // A field's text is whatever the user has typed.
    if case .foreign(let type) = resolver.type(of: entity), catalog.descendsFromUI(type) {
      return false
    }
    let hasText = entity.detail.values.contains { !entity.file.literals(in: $0.range).isEmpty }
    // A store may be given its keys when it is made. A model's texts are values.
    let isGivenKey = isLet && entity.detail.result?.name == "String" && isStore(entity.owner)
    return isGivenKey
      || (isLet && !entity.detail.values.isEmpty && resolver.type(of: entity).isForeign)
      || hasText
  }
}

extension Receiver {
  fileprivate var isForeign: Bool {
    if case .own = self { false } else { true }
  }
}

extension Access {
  fileprivate var isAlias: Bool { callees.isEmpty && link?.labels == nil && isKeptAsFunction }
}
