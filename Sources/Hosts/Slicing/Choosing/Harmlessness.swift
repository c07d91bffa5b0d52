import Declarations
import Staging
import SyntaxFacts

/// Decides whether code can be left unrun: whether it can reach neither storage nor state that
/// other code reads. Whatever it cannot account for is not harmless.
final class Harmlessness {
  /// A call that leads to more declarations than this is not followed to its end.
  private static let mostDeclarations: Int = 200

  private let resolver: Resolver
  private let skips: SkipList
  /// What a declaration's own code calls, or nil if that code is itself not harmless.
  private var knownCallees: [Entity: [Entity]?] = [:]

  private var catalog: Catalog { resolver.catalog }

  init(resolver: Resolver, skips: SkipList) {
    self.resolver = resolver
    self.skips = skips
  }

  /// Locals that are declared in `region` may change, since nothing that runs can see them.
  func isHarmless(_ chains: [NameChain], in entity: Entity, region: Range<Int>) -> Bool {
    guard var pending = callees(of: chains, in: entity, region: region) else { return false }
    var seen: Set<Entity> = []
    while let next = pending.popLast() {
      guard seen.insert(next).inserted else { continue }
      guard seen.count <= Self.mostDeclarations, let more = callees(of: next) else { return false }
      pending += more
    }
    return true
  }

  /// Whether a call of this function could be passed over.
  func isHarmless(function entity: Entity) -> Bool {
    entity.has(.returnsNothing) && !entity.has(.canThrow)
      && isHarmless(
        entity.detail.bodies.flatMap(\.allReferences), in: entity, region: Self.code(of: entity))
  }

  private static func code(of entity: Entity) -> Range<Int> {
    let start = entity.detail.bodies.first?.range.lowerBound ?? entity.range.lowerBound
    return start..<entity.range.upperBound
  }

  private func callees(of entity: Entity) -> [Entity]? {
    if let known = knownCallees[entity] { return known }
    var found: [Entity]? = []
    if entity.has(.canThrow) || (entity.kind == .property && entity.has(.hasCustomAttribute)) {
      found = nil
    } else if !entity.isType, skips.name(of: entity) == nil {
      found = callees(
        of: entity.statements.flatMap(\.references), in: entity, region: Self.code(of: entity))
    }
    knownCallees[entity] = .some(found)
    return found
  }

  private func callees(of chains: [NameChain], in entity: Entity, region: Range<Int>) -> [Entity]? {
    var found: [Entity] = []
    for chain in chains where chain.root != .text && chain.use != .type && chain.use != .cast {
      guard skips.name(covering: chain, in: entity) == nil else { continue }
      var steps = resolver.resolve(chain, in: entity)
      if steps.count == 1, steps[0].link.labels == nil, entity.file.hasText(".", at: chain.offset) {
        // `.info` is a case or a constant of its own type, whatever functions share its name.
        steps[0].targets.removeAll { $0.kind == .function || !$0.has(.isStatic) }
      }
      guard !involvesClosure(chain, steps, in: entity),
        steps.allSatisfy({ isAccountedFor($0, in: entity) }),
        leavesStateAlone(chain, steps, in: entity, region: region)
      else { return nil }
      for step in steps {
        // Reading a stored property does not compute its initial value again.
        let isRead = { (callee: Entity) in
          step.targets.contains(callee) && callee.isInstanceStorage && !callee.has(.isLazy)
            && !callee.has(.hasCustomAttribute) && callee.detail.bodies.isEmpty
        }
        found += resolver.callees(of: step).filter { !isRead($0) }
      }
    }
    return found
  }

  /// A closure that is called or handed on could do anything.
  private func involvesClosure(_ chain: NameChain, _ steps: [ResolvedLink], in entity: Entity)
    -> Bool
  {
    if chain.root == .local,
      chain.links[0].labels != nil || resolver.type(ofLocal: chain, in: entity) == .function
    {
      return true
    }
    return steps.contains { step in
      step.result == .function
        || (step.link.labels != nil && step.targets.contains { $0.kind == .property })
    }
  }

  /// Whether a link is the app's own code, which is then looked at, or is known to be harmless.
  private func isAccountedFor(_ step: ResolvedLink, in entity: Entity) -> Bool {
    let name = step.link.name
    if name.first.map({ !$0.isLetter && $0 != "_" }) == true { return true }
    if case .foreign(let type) = step.receiver, !isKnown(type) { return false }
    guard step.targets.isEmpty else { return isImplemented(step) && isSurelyOwn(step) }
    guard !([name] + (step.link.labels ?? [])).contains(where: StorageNames.suggestsStorage) else {
      return false
    }
    let isPlain = step.link.labels == nil || KnownNames.standardMethods.contains(name)
    switch step.receiver {
    case .scope:
      return isKnown(name)
        || entity.owner.map { isInheritedFromUI(name, by: $0) || isLogger(extended: $0) } == true
    case .foreign(let type): return isOutput(type) || isPlain
    case .own(let type):
      return isInheritedFromUI(name, by: type) || ["init", "rawValue", "allCases"].contains(name)
    case .unknown:
      return isPlain || KnownNames.viewMembers.contains(name)
    }
  }

  /// A name on a receiver of unknown type may be an absent library's, though the app has one too.
  private func isSurelyOwn(_ step: ResolvedLink) -> Bool {
    switch step.receiver {
    case .scope, .own: true
    case .foreign(let type): isOutput(type) || step.targets.contains { $0.owner == type }
    case .unknown: step.link.labels == nil || step.targets.allSatisfy { $0.kind == .enumCase }
    }
  }

  /// A requirement that nothing here implements is implemented elsewhere, and so is a superclass.
  private func isImplemented(_ step: ResolvedLink) -> Bool {
    if step.link.labels != nil, step.targets.contains(where: \.isType) {
      guard case .own(let type) = step.result else {
        if case .foreign(let type) = step.result { return isKnown(type) }
        return false
      }
      let base = step.targets.first { $0.kind == .classOrActor }?.head.inherited?.first
      return base.map { $0 == "NSObject" || catalog.declares($0) || catalog.descendsFromUI(type) }
        ?? true
    }
    return step.targets.contains { $0.parent?.kind != .protocolType }
  }

  /// Whether an assignment, or a call that is made for its effect, changes only what is shown or logged.
  private func leavesStateAlone(
    _ chain: NameChain, _ steps: [ResolvedLink], in entity: Entity, region: Range<Int>
  ) -> Bool {
    guard chain.use != .read else { return true }
    let isOwnLocal = chain.declaredAt.map(region.contains) == true
    guard let last = steps.last else { return isOwnLocal }
    if isOwnLocal, steps.count == 1, last.targets.isEmpty { return true }
    if case .foreign(let type) = last.receiver, isOutput(type) { return true }
    if last.targets.isEmpty, KnownNames.viewMembers.contains(last.link.name) { return true }
    guard chain.use == .assigned else {
      let isSystemCall = chain.root == .name && steps.allSatisfy(\.targets.isEmpty)
      return !last.targets.isEmpty || isSystemCall
    }
    if entity.kind == .initializer, steps.count == 1, chain.root != .local { return true }
    if case .foreign(let type) = last.result, KnownNames.isUserInterface(type) { return true }
    return !last.targets.isEmpty && last.targets.allSatisfy { !$0.has(.isStored) }
  }

  private func isInheritedFromUI(_ name: String, by type: String) -> Bool {
    KnownNames.viewMembers.contains(name) && catalog.descendsFromUI(type)
  }

  private func isLogger(extended type: String) -> Bool {
    !catalog.declares(type) && KnownNames.isLogger(type, among: catalog.imported)
  }

  private func isKnown(_ name: String) -> Bool {
    KnownNames.standard.contains(name) || isOutput(name)
  }

  /// Whether it is part of Apple's UI or of a logging library.
  private func isOutput(_ name: String) -> Bool {
    KnownNames.isUserInterface(name) || KnownNames.isLogger(name, among: catalog.imported)
  }
}
