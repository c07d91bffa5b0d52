import Foundation
import SyntaxFacts

/// The declarations that lead to the keychain, found by climbing from the system's calls to their
/// callers. Where a receiver's type is not written, a call is followed by its name.
package final class StorageGraph {
  /// What each way of using one declaration does.
  private struct Node: Equatable {
    var whenUsed: StorageEffects = []
    var whenAssigned: StorageEffects = []
    /// For a stored property, when an instance of its type is made.
    var whenMade: StorageEffects = []
    /// What it does before a read that is no concern of its callers'.
    var inPassing: StorageEffects = []
    /// How many types lie between it and storage.
    var height: Int

    var all: StorageEffects { [whenUsed, whenAssigned, whenMade].union }
  }

  private struct AccessKey: Hashable {
    let caller: Entity
    let offset: Int
    let linkIndex: Int
  }

  /// How many types above storage the climb ends. Most of an app lies above a read of its token.
  private static let highestReader: Int = 3
  private static let highestChanger: Int = 7
  /// Further up than this, a name alone leads astray more often than not.
  private static let highestByName: Int = 3

  package let resolver: Resolver
  private let foreign: ForeignKeychainCode
  private var nodes: [Entity: Node] = [:]
  private var known: [AccessKey: Access] = [:]
  private var byHolder: [Entity: [Access]] = [:]
  private var byCallee: [Entity: [Access]] = [:]
  private var pending: [Entity] = []
  /// In the order in which they were found.
  package private(set) var entities: [Entity] = []

  package var catalog: Catalog { resolver.catalog }

  /// `foreignTypes` are the Objective-C classes that use the keychain.
  package init(_ resolver: Resolver, foreignTypes: Set<String>) {
    self.resolver = resolver
    foreign = ForeignKeychainCode(resolver, types: foreignTypes)
    for (entity, mention) in catalog.mentions(of: Set(StorageEffects.ofSystemCalls.keys)) {
      for (index, link) in mention.chain.links.enumerated() {
        guard let effects = StorageEffects.ofSystemCalls[link.name] else { continue }
        add(mention, link: index, in: entity, effects: effects)
      }
    }
    for (entity, mention, index) in foreign.calls {
      add(mention, link: index, in: entity, effects: .keychain)
    }
    climb()
    while linkOrphans() || revealUnshownMoves() { climb() }
  }

  /// Takes in code that keeps a secret in defaults or a file, and its callers.
  package func include(_ uses: [PlainStorage.Use]) {
    for use in uses {
      let link = (use.mention?.chain.links.count ?? 1) - 1
      add(use.mention, link: link, in: use.entity, effects: use.effects)
    }
    climb()
    while revealUnshownMoves() { climb() }
  }

  package func contains(_ entity: Entity) -> Bool { nodes[entity] != nil }

  package func effects(of entity: Entity) -> StorageEffects {
    nodes[entity].map { $0.all.union($0.inPassing) } ?? []
  }

  package func effects(ofAssigning entity: Entity) -> StorageEffects {
    nodes[entity]?.whenAssigned ?? []
  }

  package func effects(ofUsing entity: Entity) -> StorageEffects { nodes[entity]?.whenUsed ?? [] }

  func effects(ofMaking entity: Entity) -> StorageEffects { nodes[entity]?.whenMade ?? [] }

  package func height(of entity: Entity) -> Int { nodes[entity]?.height ?? .max }

  package func accesses(in entity: Entity) -> [Access] { byHolder[entity] ?? [] }

  package func accesses(to entity: Entity) -> [Access] { byCallee[entity] ?? [] }

  /// What a chain leads to. It may be in code that the graph has not seen, such as a snippet.
  package func effects(of chain: NameChain, in entity: Entity) -> StorageEffects {
    let system = chain.links.compactMap { StorageEffects.ofSystemCalls[$0.name] }.union
    let steps = resolver.resolve(chain, in: entity)
    let isForeign = foreign.callIndex(in: chain, steps: steps) != nil
    let own = reached(by: chain, steps: steps, in: entity).map(\.effects).union
    return [system, own, isForeign ? .keychain : []].union
  }

  /// The declarations that these lead to on their way to storage, and themselves.
  package func descendants(of roots: [Entity], through isTaken: (Access) -> Bool = { _ in true })
    -> Set<Entity>
  {
    var found = Set(roots)
    var pending = roots
    while let next = pending.popLast() {
      let callees = accesses(in: next).filter(isTaken).flatMap(\.callees)
      pending += callees.filter { found.insert($0).inserted }
    }
    return found
  }

  private func climb() {
    while !pending.isEmpty {
      let wave = pending.filter(isWorthClimbing)
      pending = []
      var byName: [String: [Entity]] = [:]
      for entity in wave {
        for name in searchNames(of: entity) { byName[name, default: []].append(entity) }
      }
      let found = catalog.mentions(of: Set(byName.keys)) { file in
        byName.contains { file.words.contains($0) && $1.contains { mayUse($0, file) } }
      }
      for (entity, mention) in found { link(mention, in: entity) }
      for lookup in wave where lookup.looksUpMembers { linkDynamicMembers(of: lookup) }
      for wrapper in Set(wave.compactMap(\.owner)).sorted() { linkUses(ofWrapper: wrapper) }
    }
  }

  /// A receiver's type can be misread, as that of a generic box's value is. So a function near the
  /// keychain that nothing is seen to call gets the calls of its name. Says whether there are any.
  private func linkOrphans() -> Bool {
    let orphans = entities.filter {
      $0.kind == .function && !$0.file.isDependency && height(of: $0) <= 1
        && accesses(to: $0).isEmpty && Self.isDistinctive($0.name)
    }
    for (entity, mention) in catalog.mentions(
      of: Set(orphans.map(\.name)), in: { !$0.isDependency })
    {
      for step in resolver.resolve(mention.chain, in: entity) where step.targets.isEmpty {
        guard step.receiver != .scope, let labels = step.link.labels else { continue }
        for orphan in orphans
        where orphan.name == step.link.name && orphan.accepts(labels) && orphan != entity {
          add(mention, link: step.index, in: entity, effects: effects(of: orphan), callee: orphan)
        }
      }
    }
    return !pending.isEmpty
  }

  /// Whether a name is unlikely to be one of the system's too.
  private static func isDistinctive(_ name: String) -> Bool {
    name.contains(where: \.isUppercase) && !KnownNames.implicitMembers.contains(name)
      && !KnownNames.standardMethods.contains(name)
  }

  private func isWorthClimbing(from entity: Entity) -> Bool {
    guard let node = nodes[entity] else { return false }
    let changes = node.all.overlaps(.changesKeychain)
    return node.height < (changes ? Self.highestChanger : Self.highestReader)
  }

  /// The names by which other code can use a declaration. A subscript has only its receiver's.
  private func searchNames(of entity: Entity) -> [String] {
    let isMade = entity.kind == .initializer || nodes[entity]?.whenMade.isEmpty == false
    let subclasses = isMade ? catalog.family(of: entity.owner ?? "") : []
    return entity.head.names
      + subclasses.compactMap { $0.split(separator: ".").last }.map(String.init)
  }

  /// Spares the parsing of every file that says `shared`, `init` or `save` of something else.
  private func mayUse(_ entity: Entity, _ file: CatalogFile) -> Bool {
    guard file === entity.file || !entity.has(.isPrivate) || entity.isInstanceStorage else {
      return false
    }
    // What a library calls back is the app's own code, and is run as such.
    guard entity.file.isDependency || !file.isDependency else { return false }
    guard catalog.isVisible(module: entity.file.module, from: file) || entity.isWitness(in: catalog)
    else { return false }
    let namesOwner = entity.ownerName.map(file.words.contains) ?? true
    if entity.kind == .subscriptMember {
      let protocols = catalog.ancestors(of: entity.owner ?? "").filter(catalog.declares)
      return namesOwner || foreign.isNamed(in: file)
        || protocols.contains(where: file.words.contains)
    }
    if entity.kind == .initializer || nodes[entity]?.whenMade.isEmpty == false, namesOwner {
      return true
    }
    let needsOwner =
      entity.kind == .initializer || (entity.has(.isStatic) && entity.name == "shared")
    return needsOwner ? namesOwner : entity.head.names.contains(where: file.words.contains)
  }

  private func link(_ mention: Mention, in entity: Entity) {
    let steps = resolver.resolve(mention.chain, in: entity)
    for (index, callee, effects) in reached(by: mention.chain, steps: steps, in: entity)
    where callee != entity && (callee.file.isDependency || !entity.file.isDependency) {
      add(mention, link: index, in: entity, effects: effects, callee: callee)
    }
  }

  /// The graph's declarations that each link of a chain may run.
  private func reached(by chain: NameChain, steps: [ResolvedLink], in entity: Entity)
    -> [(index: Int, callee: Entity, effects: StorageEffects)]
  {
    guard chain.use != .type, chain.use != .cast else { return [] }
    return steps.flatMap { step in
      let isAssigned = chain.use == .assigned && step.index == chain.links.count - 1
      var made = resolver.callees(of: step).filter { !step.targets.contains($0) }
      if step.receiver == .unknown, let type = resolver.constructedType(by: chain, in: entity) {
        made = resolver.constructors(of: type, labels: step.link.labels)
      }
      let used = targets(of: step, in: chain, from: entity).map { callee in
        (callee, isAssigned ? effects(ofAssigning: callee) : effects(ofUsing: callee))
      }
      let constructed = made.map { callee in
        (callee, callee.kind == .initializer ? effects(of: callee) : nodes[callee]?.whenMade ?? [])
      }
      return (used + constructed).filter { !$1.isEmpty }.map { (step.index, $0, $1) }
    }
  }

  /// A name on a receiver of unknown type counts where something else in the file points that way.
  private func targets(of step: ResolvedLink, in chain: NameChain, from entity: Entity) -> [Entity]
  {
    guard step.receiver == .unknown else { return step.targets.filter(contains) }
    let isSubscript = step.link.name == "subscript"
    let namesKeychain = chain.links.contains { ForeignKeychainCode.isKeychainName($0.name) }
    if isSubscript {
      return namesKeychain ? catalog.members["subscript", default: []].filter(contains) : []
    }
    let isDistinctive = step.targets.count <= 2 && Self.isDistinctive(step.link.name)
    let isImplicit = step.index == 0 && entity.file.hasText(".", at: chain.offset)
    return step.targets.filter(contains).filter { target in
      guard !isImplicit || target.has(.isStatic),
        target.kind != .function || step.link.labels != nil
      else { return false }
      let types =
        target.owner.map { [$0] + catalog.ancestors(of: $0).filter(catalog.declares) } ?? []
      let isInSight = types.flatMap { $0.split(separator: ".").suffix(1) }
        .contains { entity.file.words.contains(String($0)) }
      let isEveryones = KnownNames.implicitMembers.contains(step.link.name)
      return (isInSight && !isEveryones) || namesKeychain
        || (isDistinctive && height(of: target) <= Self.highestByName)
    }
  }

  /// Such a member may have any name, so all code that names its type is read.
  private func linkDynamicMembers(of lookup: Entity) {
    let files = catalog.files.filter { $0.file.words.contains(lookup.ownerName ?? "") }
    CatalogFile.load(files.map(\.file))
    for entity in files.flatMap(\.entities).flatMap(\.leaves) {
      for mention in entity.mentions { link(mention, in: entity) }
    }
  }

  private func linkUses(ofWrapper type: String) {
    guard catalog.isPropertyWrapper(type), let name = type.split(separator: ".").last else {
      return
    }
    let members = catalog.members(ofType: type).filter(contains)
    let files = catalog.files.filter { $0.file.words.contains(String(name)) }
    CatalogFile.load(files.map(\.file))
    for property in files.flatMap(\.entities).flatMap(\.leaves)
    where property.detail.attributes.contains(where: { $0.typeName == name }) {
      for member in members where member.name == "wrappedValue" || member.kind == .initializer {
        add(nil, link: 0, in: property, effects: effects(of: member), callee: member)
      }
    }
  }

  private func add(
    _ mention: Mention?, link: Int, in entity: Entity, effects: StorageEffects,
    callee: Entity? = nil
  ) {
    guard !entity.isPreview(in: catalog) else { return }
    let key = AccessKey(caller: entity, offset: mention?.chain.offset ?? -1, linkIndex: link)
    let access = known[key] ?? makeAccess(key, mention: mention)
    access.effects.formUnion(effects)
    if let callee, !access.callees.contains(callee) {
      access.callees.append(callee)
      byCallee[callee, default: []].append(access)
    }
    let holder = access.holder
    let crosses = callee.map { $0.owner != holder.owner && !$0.file.isDependency } ?? false
    let height = (callee.flatMap { nodes[$0]?.height } ?? 0) + (crosses ? 1 : 0)
    var node = nodes[holder] ?? Node(height: height)
    node.height = min(node.height, height)
    record(effects, of: access, through: callee, in: &node)
    guard node != nodes[holder] else { return }
    if nodes.updateValue(node, forKey: holder) == nil { entities.append(holder) }
    if !pending.contains(holder) { pending.append(holder) }
  }

  private func makeAccess(_ key: AccessKey, mention: Mention?) -> Access {
    let holder = mention.flatMap { resolver.property(givenClosureAround: $0, in: key.caller) }
    let access = Access(
      in: key.caller, heldBy: holder ?? key.caller, mention: mention, linkIndex: key.linkIndex)
    known[key] = access
    byHolder[access.holder, default: []].append(access)
    return access
  }

  /// Running a getter shows all that its opening migration does, and most of an app calls it.
  private func isMoveBeforeRead(_ access: Access) -> Bool {
    let reader = access.holder
    let givesValue =
      !reader.has(.returnsNothing) && !reader.has(.isStored) && !reader.has(.infersType)
    return givesValue && reader.name != "application" && access.opensBody
      && !reader.detail.setters.contains(where: access.range.overlaps)
  }

  /// Hands on to the callers each opening call that no getter of a secret makes too, since no read
  /// would show what it does. Says whether there are any.
  private func revealUnshownMoves() -> Bool {
    for entity in entities {
      guard var node = nodes[entity], !node.whenUsed.isSuperset(of: node.inPassing) else {
        continue
      }
      let moves = accesses(in: entity).filter(isMoveBeforeRead).flatMap(\.callees)
      guard !moves.allSatisfy({ accesses(to: $0).contains(where: opensGetter) }) else { continue }
      node.whenUsed.formUnion(node.inPassing)
      nodes[entity] = node
      pending.append(entity)
    }
    return !pending.isEmpty
  }

  private func opensGetter(_ opening: Access) -> Bool {
    let getter = opening.holder
    let reads = accesses(in: getter).contains {
      $0 != opening && $0.effects.contains(.readsKeychain)
    }
    return reads && isMoveBeforeRead(opening) && getter.detail.result?.name != "Bool"
  }

  private func record(
    _ effects: StorageEffects, of access: Access, through callee: Entity?, in node: inout Node
  ) {
    let entity = access.holder
    guard let offset = access.mention?.chain.offset else {
      if callee?.kind == .initializer {
        node.whenMade.formUnion(effects)
        node.whenUsed.formUnion(entity.has(.isStatic) ? effects : [])
      } else {
        node.whenUsed.formUnion(callee.map(self.effects(ofUsing:)) ?? .readsPlain)
        node.whenAssigned.formUnion(callee.map(self.effects(ofAssigning:)) ?? .changesPlain)
      }
      return
    }
    if catalog.isLarge, isMoveBeforeRead(access) {
      node.whenUsed.formUnion(effects.intersection(.reads))
      node.inPassing.formUnion(effects)
    } else if entity != access.caller || access.isKeptAsFunction {
      node.whenUsed.formUnion(effects)
    } else if entity.detail.setters.contains(where: { $0.contains(offset) }) {
      node.whenAssigned.formUnion(effects)
    } else if entity.isInstanceStorage, !entity.has(.isLazy) {
      node.whenMade.formUnion(effects)
    } else {
      node.whenUsed.formUnion(effects)
    }
  }
}
