import Declarations
import SyntaxFacts

/// What is missing from the declarations that stay, and which code would mean something else for it.
struct Gaps {
  private let resolver: Resolver
  private let book: FlawBook
  private let skips: SkipList
  private var withdrawn: [Entity: CompileObstacle] = [:]
  /// Those with a placeholder for a type that a value in compiled code might really have.
  private var blurred: [Entity: CompileObstacle] = [:]
  /// By the name of the protocol.
  private var lostConformances: [String: CompileObstacle] = [:]

  private var catalog: Catalog { resolver.catalog }

  /// With `dropsUnmade`, a class loses each property whose value its initialiser cannot make.
  init(kept: Set<Entity>, resolver: Resolver, book: FlawBook, skips: SkipList, dropsUnmade: Bool) {
    self.resolver = resolver
    self.book = book
    self.skips = skips
    for entity in kept.sorted(by: { $0.key < $1.key }) {
      for flaw in book.flaws(of: entity) { note(flaw, of: entity) }
      if entity.runsOnConstruction, let name = skipName(ofValueOf: entity) {
        withdrawn[entity] = obstacle(
          "'\(entity.name)' has no value, since 'skip' names '\(name)'",
          at: entity.range.lowerBound, in: entity)
      }
    }
    for entity in kept.sorted(by: { $0.key < $1.key }) where entity.kind == .initializer {
      withdrawProperties(unmadeBy: entity, includingFailures: dropsUnmade)
    }
  }

  /// A property that takes a skipped result is absent, so that only the code which uses it stops.
  private mutating func withdrawProperties(unmadeBy initializer: Entity, includingFailures: Bool) {
    guard let owner = initializer.owner, !catalog.isCodable(owner),
      catalog.types[owner]?.first?.kind == .classOrActor
    else { return }
    var absentLocals: [(statement: Range<Int>, obstacle: CompileObstacle)] = []
    for statement in initializer.detail.bodies.flatMap(\.statements)
    where statement.form == .assignment || statement.form == .binding {
      let values = statement.references.dropFirst(statement.form == .assignment ? 1 : 0)
      let skipped = values.first.flatMap { skips.name(covering: $0, in: initializer) }.map {
        obstacle(
          "it has no value, since 'skip' names '\($0)'", at: statement.range.lowerBound,
          in: initializer)
      }
      let failed = book.flaw(.statement, of: initializer, at: statement.range.lowerBound).map {
        obstacle($0, in: initializer)
      }
      let absent = values.compactMap { chain in
        absentLocals.first { $0.statement.contains(chain.declaredAt ?? -1) }?.obstacle
          ?? (includingFailures ? obstacle(to: chain, in: initializer) : nil)
      }
      guard let reason = skipped ?? (includingFailures ? failed : nil) ?? absent.first else {
        continue
      }
      guard statement.form == .assignment, let subject = statement.references.first else {
        absentLocals.append((statement.range, reason))
        continue
      }
      let steps = resolver.resolve(subject, in: initializer)
      for property in steps.count == 1 ? steps[0].targets : []
      where property.isInstanceStorage && property.owner == owner && withdrawn[property] == nil {
        withdrawn[property] = reason
      }
    }
  }

  /// Why a declaration is gone, with the type that it is in or extends, if it is.
  func withdrawal(of entity: Entity) -> CompileObstacle? {
    if let obstacle = withdrawn[entity] ?? entity.parent.flatMap(withdrawal) { return obstacle }
    guard entity.kind == .typeExtension, let types = catalog.types[entity.path] else { return nil }
    let obstacles = types.compactMap(withdrawal)
    return obstacles.count == types.count ? obstacles.first : nil
  }

  /// The `skip` name that covers a property's initial value.
  func skipName(ofValueOf entity: Entity) -> String? {
    guard !catalog.isCodable(entity.owner ?? "") else {
      return nil
    }
    let hasFailed = book.flaw(.withdrawal, of: entity) != nil
    return skips.name(of: entity)
      ?? entity.detail.values.first?.references.first.flatMap {
        skips.name(covering: $0, in: entity, hasFailed: hasFailed)
      }
  }

  /// Whether a type in a signature is one that has been withdrawn. Another of its name must not take its place.
  func isWithdrawn(type: NameUse, in entity: Entity) -> Bool {
    let named = catalog.types[catalog.typeName(type.name, from: entity.owner)] ?? []
    let own = named.filter { $0.file.module == entity.file.module }
    return !named.isEmpty && (own.isEmpty ? named : own).allSatisfy { withdrawal(of: $0) != nil }
  }

  /// Why a chain cannot be trusted to mean what it did, though the compiler might accept it.
  func obstacle(to chain: NameChain, in entity: Entity) -> CompileObstacle? {
    if chain.use == .cast, let lost = chain.links.last.flatMap({ lostConformances[$0.name] }) {
      return lost
    }
    if chain.root == .name, chain.use != .type, chain.use != .cast,
      let name = chain.links.first?.name,
      book.isAbsent(name, in: entity.file)
    {
      return obstacle("cannot find '\(name)' in scope", at: chain.offset, in: entity)
    }
    guard !withdrawn.isEmpty || !blurred.isEmpty else { return nil }
    for step in resolver.resolve(chain, in: entity) {
      let gone = step.targets.filter { withdrawal(of: $0) != nil }
      let isSure = step.receiver == .scope || step.receiver == .own(gone.first?.owner ?? "")
      let culprit =
        isSure && gone.count == step.targets.count ? gone.first : gone.first(where: hasRival)
      if let culprit { return withdrawal(of: culprit) }
      for target in step.targets {
        guard let obstacle = blurred[target] else { continue }
        let isAmbiguous = step.targets.contains { $0.owner == target.owner && blurred[$0] == nil }
        if target.kind == .typeAlias ? chain.use == .cast : isAmbiguous { return obstacle }
      }
    }
    return nil
  }

  func obstacle(_ flaw: Flaw, in entity: Entity) -> CompileObstacle {
    var obstacle = obstacle(flaw.reason, at: flaw.offset, in: entity)
    obstacle.help = flaw.help
    return obstacle
  }

  func obstacle(_ reason: String, at offset: Int, in entity: Entity) -> CompileObstacle {
    CompileObstacle(
      reason: reason, position: entity.file.position(at: offset),
      absentModules: entity.file.imports.filter(catalog.isAbsent))
  }

  /// Whether a use of a withdrawn member could compile as a use of another.
  private func hasRival(_ member: Entity) -> Bool {
    guard let owner = member.owner else { return true }
    // The system's members are rivals too, unless the type that has them is absent.
    guard catalog.declares(owner) else { return withdrawn[member] != nil }
    // No code has a value of a type that is gone.
    guard member.parent.flatMap(withdrawal) == nil else { return false }
    if member.has(.isOverride), withdrawn[member] != nil { return true }
    let family = Set([owner] + catalog.ancestors(of: owner))
    return catalog.members[member.name, default: []].contains {
      $0 !== member && family.contains($0.owner ?? "") && withdrawal(of: $0) == nil
    }
  }

  private mutating func note(_ flaw: Flaw, of entity: Entity) {
    switch flaw.repair {
    case .withdrawal: withdrawn[entity] = obstacle(flaw, in: entity)
    case .absentType:
      let type = entity.detail.types.first { $0.range.lowerBound == flaw.offset }
      let isResult = type?.name == entity.head.origin?.joined(separator: ".")
      let isApples = KnownNames.isUserInterface(type?.name ?? "")
      if entity.kind == .typeAlias
        || (entity.kind == .function && !entity.isOperator && !isApples && !isResult)
      {
        blurred[entity] = obstacle(flaw, in: entity)
      }
    case .inheritance:
      guard let type = entity.detail.inherited.first(where: { $0.range.lowerBound == flaw.offset })
      else { return }
      let name = catalog.typeName(type.name, from: entity.path)
      for lost in [name] + catalog.ancestors(of: name)
      where lost != "AnyObject" && lost != "NSObject" {
        lostConformances[String(lost.split(separator: ".").last ?? "")] = obstacle(flaw, in: entity)
      }
    case .statement, .finalStop, .operand, .blockEnd, .attribute, .removeOverride, .addOverride,
      .staysPrivate:
      break
    }
  }
}
