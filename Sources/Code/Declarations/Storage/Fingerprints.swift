import Basics
import SourceLexer
import SyntaxFacts

/// Finds the code that decides what a site stores, and hashes it without its comments and layout.
package final class Fingerprints {
  /// Some code, and the declarations that it rests on.
  package struct Basis {
    package var hash: UInt64
    package var entities: Set<Entity>
  }

  private static let idleWords: Set<String> = [
    "public", "private", "fileprivate", "internal", "open", "package", "final", ";",
  ]

  private let graph: StorageGraph
  private var knownHashes: [Entity: UInt64] = [:]
  private var knownLogs: [Entity: [Range<Int>]] = [:]
  private var knownSources: [Entity: [(entity: Entity, statement: Statement)]] = [:]
  private var knownNames: [Entity: [Entity]] = [:]
  private var knownLocals: [Entity: [(statement: Statement, locals: Set<Int>)]] = [:]
  private var wholeBases: [Access: Basis] = [:]
  private var ownBases: [Access: Basis] = [:]
  private var accessHashes: [Entity: UInt64] = [:]

  private var resolver: Resolver { graph.resolver }
  private var catalog: Catalog { graph.catalog }

  package init(_ graph: StorageGraph) {
    self.graph = graph
  }

  /// What a site itself says: its statement, those that give it its values or take its result, and
  /// the conditions around it. With `includesCallees`, also the wrappers beneath it.
  package func basis(of access: Access, includesCallees: Bool) -> Basis {
    guard !includesCallees else {
      return wholeBases.memoized(access) {
        basis(of: access, adding: access.callees) { _ in false }
      }
    }
    return ownBases.memoized(access) { ownBasis(of: access, before: .max) }
  }

  /// Of what a read says itself, as far as the call that decodes its result.
  package func hash(ofDecoding read: Access) -> UInt64 {
    ownBasis(of: read, before: read.decoding?.mention.range.upperBound ?? .max).hash
  }

  private func ownBasis(of access: Access, before end: Int) -> Basis {
    let beneath = graph.descendants(of: access.callees)
    // Other code at the keychain answers for itself.
    return basis(of: access, adding: [], before: end) {
      beneath.contains($0)
        || (graph.height(of: $0) == 0 && graph.effects(of: $0).overlaps(.keychain))
    }
  }

  /// Of what a declaration says to the keychain, with no other code that leads to storage.
  package func hash(ofAccessesIn entity: Entity) -> UInt64 {
    accessHashes.memoized(entity) { hash(alone: graph.accesses(in: entity)) }
  }

  /// The same for uses of defaults or files.
  package func hash(of uses: [PlainStorage.Use]) -> UInt64 {
    hash(
      alone: uses.map {
        Access(in: $0.entity, heldBy: $0.entity, mention: $0.mention, linkIndex: 0)
      })
  }

  private func hash(alone accesses: [Access]) -> UInt64 {
    var hash = StableHash()
    for access in accesses {
      hash.add(basis(of: access, adding: []) { graph.effects(of: $0).overlaps(.keychain) }.hash)
    }
    return hash.value
  }

  private func basis(
    of access: Access, adding callees: [Entity], before end: Int = .max,
    leavingOut isLeft: (Entity) -> Bool
  ) -> Basis {
    let entity = access.caller
    var hash = StableHash()
    var named: [Entity] = []
    if let mention = access.mention {
      let statements = related(to: mention, in: entity).filter { $0.range.lowerBound < end }
      for statement in statements {
        for range in statement.head { add(range, of: entity, to: &hash) }
        // What a server answers decides neither a place nor a format.
        let isRemote = entity.waits(in: statement) && statement.range != mention.statement.range
        if !isRemote { named += statement.references.flatMap { targets(of: $0, in: entity) } }
      }
      for value in statements.flatMap({ defaults(usedBy: $0, in: entity) }) {
        add(value.range, of: entity, to: &hash)
        named += value.references.flatMap { targets(of: $0, in: entity) }
      }
      named += entity.detail.signature.flatMap { targets(of: $0, in: entity) }.filter(isFormat)
      if let owner = entity.parent, catalog.isCodable(owner.path) {
        named += catalog.types[owner.path] ?? []
      }
    } else {
      hash.add(self.hash(of: entity))
      named = names(in: entity)
    }
    let entities = closure(of: named + callees, leavingOut: isLeft)
    hash.add(self.hash(of: entities))
    return Basis(hash: hash.value, entities: withSources(entities))
  }

  /// All of some declarations' code, and all that it rests on.
  package func basis(of roots: [Entity]) -> Basis {
    let entities = closure(of: roots) { _ in false }
    return Basis(hash: hash(of: entities), entities: withSources(entities))
  }

  /// The declarations that some rest on, and what their types give as text.
  package func allBeneath(_ roots: [Entity]) -> Set<Entity> {
    let all = withSources(closure(of: roots) { _ in false })
    let members = all.filter(\.isNominal).flatMap { catalog.members(ofType: $0.path) }
    return all.union(members.filter { ["description", "rawValue"].contains($0.name) })
  }

  /// Of the statement that makes an access, and of the conditions under which it is made. What
  /// `keys` hold does not count in the statement itself.
  package func hash(ofConditionsAround access: Access, ignoring keys: Set<Entity>) -> UInt64 {
    guard let mention = access.mention else { return 0 }
    var hash = StableHash()
    for statement in access.caller.conditions(around: mention) + [mention.statement] {
      for range in statement.head { add(range, of: access.caller, to: &hash) }
      let named = statement.references.flatMap { targets(of: $0, in: access.caller) }
      let constants = Set(named.filter { $0.kind == .property })
      hash.add(
        self.hash(
          of: statement.range == mention.statement.range ? constants.subtracting(keys) : constants))
    }
    return hash.value
  }

  /// Of the statements that are related to a mention.
  package func hash(around mention: Mention, in entity: Entity) -> UInt64 {
    var hash = StableHash()
    for range in related(to: mention, in: entity).flatMap(\.head) {
      add(range, of: entity, to: &hash)
    }
    return hash.value
  }

  /// Of its own text. For a type, that is its head and the order of its stored properties and cases.
  package func hash(of entity: Entity) -> UInt64 {
    if let known = knownHashes[entity] { return known }
    var hash = StableHash()
    hash.add(entity.path.utf8)
    let end = entity.detail.membersOffset ?? entity.range.upperBound
    add(entity.range.lowerBound..<end, of: entity, to: &hash)
    for member in entity.members where member.kind == .enumCase { hash.add(member.name.utf8) }
    for (source, statement) in sources(of: entity) {
      for range in statement.head { add(range, of: source, to: &hash) }
    }
    knownHashes[entity] = hash.value
    return hash.value
  }

  private func hash(of entities: Set<Entity>) -> UInt64 {
    var hash = StableHash()
    for part in entities.map(self.hash(of:)).sorted() { hash.add(part) }
    return hash.value
  }

  /// With the code that gives their properties a value, of which only those statements are hashed.
  private func withSources(_ entities: Set<Entity>) -> Set<Entity> {
    entities.union(entities.flatMap(sources(of:)).map(\.entity))
  }

  private func closure(of roots: [Entity], leavingOut isLeft: (Entity) -> Bool) -> Set<Entity> {
    var found: Set<Entity> = []
    var queue = roots[...]
    while let entity = queue.popFirst() {
      guard !found.contains(entity), !isLeft(entity) else { continue }
      found.insert(entity)
      if !entity.file.isLoaded { CatalogFile.load(([entity] + queue).map(\.file)) }
      queue += names(in: entity)
    }
    return found
  }

  /// The declarations that one rests on directly.
  private func names(in entity: Entity) -> [Entity] {
    if let known = knownNames[entity] { return known }
    var found: [Entity]
    if entity.isNominal {
      found = isFormat(entity) ? catalog.members(ofType: entity.path).filter(isPartOfFormat) : []
    } else {
      let logs = logStatements(in: entity)
      let chains = entity.mentions.map(\.chain).filter { chain in
        !logs.contains { $0.contains(chain.offset) }
      }
      found = (chains + entity.detail.signature).flatMap { targets(of: $0, in: entity) }
      found += graph.accesses(in: entity).flatMap(\.callees) + wrappers(of: entity)
      found += sources(of: entity).flatMap { source, statement in
        statement.references.flatMap { targets(of: $0, in: source) }
      }
    }
    found = found.distinct
    knownNames[entity] = found
    return found
  }

  private func wrappers(of entity: Entity) -> [Entity] {
    guard entity.kind == .property else { return [] }
    return entity.detail.attributes.flatMap {
      catalog.members(ofType: catalog.typeName($0.typeName, from: entity.owner))
    }
  }

  /// The statements that give a stored property its value, where its declaration does not.
  private func sources(of property: Entity) -> [(entity: Entity, statement: Statement)] {
    guard property.kind == .property, property.has(.isStored), let owner = property.owner,
      !catalog.isCodable(owner)
    else { return [] }
    if let known = knownSources[property] { return known }
    let assignments = catalog.members(ofType: owner).filter { $0.kind == .initializer }.flatMap {
      initializer in
      initializer.mentions.filter {
        $0.chain.use == .assigned && $0.chain.links.last?.name == property.name
      }
      .flatMap { related(to: $0, in: initializer) }.flatMap {
        [$0] + defaults(usedBy: $0, in: initializer)
      }
      .map { (initializer, $0) }
    }
    let made = isSetting(property) ? resolver.constructions(of: owner) : []
    let found = assignments + made.map { ($0.entity, $0.mention.statement) }
    knownSources[property] = found
    return found
  }

  private func defaults(usedBy statement: Statement, in entity: Entity) -> [Statement] {
    let used = Set(statement.allReferences.compactMap(\.declaredAt))
    let ranges = entity.detail.parameters.filter { used.contains($0.offset) }.compactMap(
      \.defaultValue)
    return entity.detail.values.filter { value in ranges.contains(where: value.range.overlaps) }
  }

  /// Whether it is a name or a store that its type, which uses storage, is given when it is made.
  private func isSetting(_ property: Entity) -> Bool {
    let name = property.detail.result?.name ?? ""
    let isStore =
      ForeignKeychainCode.isKeychainName(name) || ["String", "UserDefaults"].contains(name)
    return isStore && property.detail.values.isEmpty && !property.file.isDependency
      && catalog.members(ofType: property.owner ?? "").contains { graph.height(of: $0) <= 1 }
  }

  private func targets(of chain: NameChain, in entity: Entity) -> [Entity] {
    resolver.resolve(chain, in: entity).flatMap { step -> [Entity] in
      guard step.receiver == .unknown else {
        return step.targets + resolver.callees(of: step).filter { $0.kind == .initializer }
      }
      // `.token` is some case or constant. A method with many meanings is most likely the system's.
      let isImplicit =
        chain.root == .unknown && step.index == 0 && entity.file.hasText(".", at: chain.offset)
      let constants = step.targets.filter { $0.kind == .enumCase || $0.has(.isStatic) }
      let inSight = step.targets.filter { $0.ownerName.map(entity.file.words.contains) == true }
      return isImplicit ? constants : step.targets.count <= 2 ? step.targets : inSight
    }
  }

  /// Whether the names of a type's parts can end up in what is stored.
  private func isFormat(_ type: Entity) -> Bool {
    guard type.isNominal else { return type.kind == .typeAlias }
    let ancestors = catalog.ancestors(of: type.path)
    return catalog.isCodable(type.path)
      || ["NSCoding", "NSSecureCoding", "CodingKey"].contains(where: ancestors.contains)
  }

  private func isPartOfFormat(_ member: Entity) -> Bool {
    let label = member.head.parameters?.first?.label
    return member.isInstanceStorage || member.kind == .enumCase
      || member.name.hasSuffix("CodingKeys")
      || member.name == "encode"
      || (member.kind == .initializer && (label == "from" || label == "coder"))
  }

  /// The statement of a mention, its conditions, and those that share a local with it.
  package func related(to mention: Mention, in entity: Entity) -> [Statement] {
    let all = statementsWithLocals(in: entity)
    var found = Set([mention.statement.range])
    var locals = ownLocals(of: mention.statement, among: entity.usedLocals)
    while true {
      let added = all.filter {
        !$0.locals.isDisjoint(with: locals) && found.insert($0.statement.range).inserted
      }
      guard !added.isEmpty else { break }
      for entry in added { locals.formUnion(entry.locals) }
    }
    let around = entity.conditions(around: mention) + mention.statement.withNested
    found.formUnion(around.map(\.range))
    return all.map(\.statement).filter { found.contains($0.range) }
  }

  /// Each but those that only log, with the locals that it declares or uses.
  private func statementsWithLocals(in entity: Entity) -> [(statement: Statement, locals: Set<Int>)]
  {
    knownLocals.memoized(entity) {
      let (logs, declared) = (logStatements(in: entity), entity.usedLocals)
      return entity.statements.filter { !logs.contains($0.range) }.map {
        ($0, ownLocals(of: $0, among: declared))
      }
    }
  }

  private func ownLocals(of statement: Statement, among declared: Set<Int>) -> Set<Int> {
    let head = statement.head
    let new = declared.filter { offset in head.contains { $0.contains(offset) } }
    return new.union(statement.references.compactMap(\.declaredAt))
  }

  /// The calls that only log, whose wording decides nothing.
  private func logStatements(in entity: Entity) -> [Range<Int>] {
    if let known = knownLogs[entity] { return known }
    let found = entity.statements.filter { statement in
      guard statement.form == .call, statement.blocks.isEmpty,
        let subject = statement.references.first, subject.links.contains(where: \.isLogging)
      else { return false }
      return !graph.accesses(in: entity).contains { statement.range.contains($0.range.lowerBound) }
    }.map(\.range)
    knownLogs[entity] = found
    return found
  }

  private func add(_ range: Range<Int>, of entity: Entity, to hash: inout StableHash) {
    let source = entity.file.lexed
    let logs = logStatements(in: entity)
    var indices = entity.file.tokens(in: range)[...]
    while let index = indices.popFirst() {
      let token = source[index]
      if let length = Self.needlessAnnotation(at: index, in: source) {
        indices = indices.dropFirst(length)
      } else if Self.isNeedlessNil(at: index, in: entity) {
        indices = indices.dropFirst()
      } else if token.text == "self", Self.isNeedlessSelf(at: index, in: entity) {
        indices = indices.dropFirst()
      } else if !Self.idleWords.contains(token.text),
        !logs.contains(where: { $0.contains(token.bytes.lowerBound) })
      {
        hash.add(source.bytes[token.bytes])
      }
    }
  }

  /// Whether it is the `=` of `var name: T? = nil`, which starts as nil anyway.
  private static func isNeedlessNil(at index: Int, in entity: Entity) -> Bool {
    let source = entity.file.lexed
    return entity.kind == .property && source[index].text == "="
      && source.matches("?", "=", "nil", at: index - 1)
      && entity.file.hasText("var", at: entity.detail.keywordOffset)
      && entity.detail.values.first?.range == source[index + 1].bytes
  }

  /// Whether the name after `self.` would mean the same without it.
  private static func isNeedlessSelf(at index: Int, in entity: Entity) -> Bool {
    let source = entity.file.lexed
    let name = source[index + 2].text
    let isShadowed = entity.mentions.contains {
      $0.chain.root == .local && $0.chain.links.first?.name == name
    }
    return source[index + 1].text == "." && source[index - 1].text != "." && !isShadowed
  }

  /// At the colon of `let name: T = …` where the value has that type anyway, the number of tokens in `T`.
  private static func needlessAnnotation(at index: Int, in source: LexedSource) -> Int? {
    guard source[index].text == ":", ["let", "var"].contains(source[index - 2].text) else {
      return nil
    }
    // A name, or a name after its module.
    let length = source[index + 2].text == "." ? 3 : 1
    let (type, start) = ((1...length).map { source[index + $0].text }, index + length + 2)
    guard source[start - 1].text == "=" else { return nil }
    let isMade = (0...length).map { source[start + $0].text } == type + ["("]
    let isLiteral =
      (type == ["Int"] && source[start].kind == .number)
      || (type == ["Bool"] && ["true", "false"].contains(source[start].text))
    // What gives text only when asked for text gives something else to no code that compiles.
    let isText = type == ["String"] && source[start].text != "."
    return isMade || isLiteral || isText ? length : nil
  }
}

extension NameChain.Link {
  package var isLogging: Bool {
    let starts = ["DDLog", "Logging", "logging", "logError", "logInfo", "logDebug", "logWarn"]
    return ["print", "debugPrint", "NSLog", "os_log", "log", "Log", "logger"].contains(name)
      || name.hasSuffix("Logger") || starts.contains(where: name.hasPrefix)
  }
}
