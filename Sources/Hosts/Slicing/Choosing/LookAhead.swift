import Declarations
import SyntaxFacts

/// Guesses which bodies a launch will run, so that few are found only by running into them.
///
/// A wrong guess costs time and nothing else: a body that is left out reports that it was reached.
struct LookAhead {
  /// An app with no more source than this has every body compiled that its names lead to.
  private static let smallAppBytes: Int = 120_000
  private static let bytesFromEntries: Int = 90_000
  private static let bytesFromReached: Int = 30_000
  private static let bytesOfLikelyCode: Int = 12_000
  /// A guess that rests on more calls than this is seldom right, and every run pays to compile it.
  private static let furthestCall: Int = 10
  /// A name with more meanings than this is not followed, unless its receiver's type is known.
  private static let mostMeanings: Int = 3

  let resolver: Resolver
  let skips: SkipList

  /// The declarations whose code is compiled, given those that launches have reached.
  func live(reached: [Entity]) -> Set<Entity> {
    let catalog = resolver.catalog
    let size = catalog.files.reduce(0) { $0 + $1.file.source.text.utf8.count }
    guard size > Self.smallAppBytes else { return Set(catalog.byKey.values) }
    var live = Set(explore(from: catalog.entries, budget: Self.bytesFromEntries))
    for entity in reached {
      // One property's initial value is never all that an instance needs.
      let siblings = entity.parent?.members.filter(\.runsOnConstruction) ?? []
      let roots = [entity] + (entity.runsOnConstruction ? siblings : [])
      live.formUnion(explore(from: roots, budget: Self.bytesFromReached))
    }
    return live
  }

  /// What else to compile once a guess has proved too small: some of the code that is only named so
  /// far, from the files and then the modules of `reached`. Each miss costs a whole compile.
  func likely(after reached: [Entity], in selection: Selection) -> [Entity] {
    func distance(_ entity: Entity) -> Int {
      if reached.contains(where: { $0.file === entity.file }) { return 0 }
      return reached.contains { $0.file.module == entity.file.module } ? 1 : 2
    }
    let deferred = selection.kept.subtracting(selection.live).filter {
      $0.head.members == nil && !$0.statements.isEmpty && skips.name(around: $0) == nil
    }
    let ranked = deferred.map { (entity: $0, distance: distance($0)) }
      .sorted {
        ($0.distance, $0.entity.range.count, $0.entity.key) < (
          $1.distance, $1.entity.range.count, $1.entity.key
        )
      }
    var left = Self.bytesOfLikelyCode
    return ranked.map(\.entity).prefix { entity in
      left -= entity.range.count
      return left > 0
    }
  }

  /// The roots and then what they seem to call, nearest first, until the budget of bytes is spent.
  func explore(from roots: [Entity], budget: Int) -> [Entity] {
    var found = roots
    var seen = Set(roots)
    var left = budget
    var index = 0
    var (distance, endOfDistance) = (0, roots.count)
    while index < found.count, left > 0 {
      if index == endOfDistance { (distance, endOfDistance) = (distance + 1, found.count) }
      guard distance < Self.furthestCall else { break }
      if !found[index].file.isLoaded { CatalogFile.load(found[index...].map(\.file)) }
      for callee in callees(of: found[index]) where left > 0 && seen.insert(callee).inserted {
        found.append(callee)
        if !callee.isNominal { left -= callee.range.count }
      }
      index += 1
    }
    return found
  }

  func callees(of chain: NameChain, in entity: Entity) -> [Entity] {
    guard chain.use != .type, chain.use != .cast else { return [] }
    return resolver.resolve(chain, in: entity).flatMap { step in
      let isVague = step.receiver == .unknown && step.targets.count > Self.mostMeanings
      return isVague ? [] : resolver.callees(of: step)
    }
  }

  private func callees(of entity: Entity) -> [Entity] {
    guard !entity.isNominal else { return implicitCallees(ofType: entity.path) }
    guard skips.name(of: entity) == nil else { return [] }
    let skipped = entity.statements.filter { skips.name(covering: $0, in: entity) != nil }
    let subjects = Set(skipped.compactMap(\.references.first?.offset))
    var found = entity.statements.flatMap(\.references).filter { !subjects.contains($0.offset) }
      .flatMap { callees(of: $0, in: entity) }
    if entity.has(.hasCustomAttribute) {
      for step in entity.detail.signature.flatMap({ resolver.resolve($0, in: entity) }) {
        found += step.targets
        guard case .own(let type) = step.result else { continue }
        found += resolver.constructors(of: type, labels: nil)
      }
    }
    return found
  }

  /// What may run with no call in the source. Coding a type codes the types of its parts too.
  private func implicitCallees(ofType type: String) -> [Entity] {
    let members = resolver.catalog.groups[type, default: []].flatMap(\.members)
    guard resolver.catalog.isCodable(type) else { return members.filter(isImplicit) }
    let parts = members.filter { $0.isInstanceStorage || $0.kind == .enumCase }
    let partTypes = parts.flatMap { part in
      part.detail.signature.flatMap { resolver.resolve($0, in: part) }.flatMap(\.targets)
    }
    return members.filter(isImplicit) + parts.filter(\.runsOnConstruction) + partTypes
  }

  private func isImplicit(_ member: Entity) -> Bool {
    let isCalledForYou = ["wrappedValue", "description", "encode", "hash", "deinit", "rawValue"]
    let label = member.head.parameters?.first?.label ?? ""
    return member.isOperator || isCalledForYou.contains(member.name)
      || (member.kind == .initializer && Selection.isImplicit(initializerLabel: label))
  }
}
