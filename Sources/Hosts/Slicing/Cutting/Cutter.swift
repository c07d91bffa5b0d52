import Basics
import Declarations
import SyntaxFacts

/// Makes the edits that turn one file into its part of the slice.
struct Cutter {
  /// What the cutting of every file depends on.
  struct Context {
    let selection: Selection
    let resolver: Resolver
    let skips: SkipList
    let harmlessness: Harmlessness
    let relevance: Relevance?
    let book: FlawBook
    let gaps: Gaps
    /// The private declarations that the scenario's code may use.
    let opened: Set<Entity>
  }

  /// A binding that was passed over.
  struct AbsentLocal {
    let statement: Range<Int>
    let skipName: String?
    let obstacle: CompileObstacle?
  }

  let context: Context
  let file: CatalogFile
  var edits: [TextEdit] = []
  var replacements: [Replacement] = []
  private(set) var tripwires: [Int: Tripwire] = [:]
  /// The locals whose values were passed over, by where they are declared.
  var absentLocals: [AbsentLocal] = []

  var book: FlawBook { context.book }
  var gaps: Gaps { context.gaps }
  private var catalog: Catalog { context.resolver.catalog }

  init(_ file: CatalogFile, entities: [Entity], context: Context) {
    self.file = file
    self.context = context
    for entity in entities { cut(entity) }
  }

  /// Gives the number by which the compiled code names a tripwire. It is the same in every round.
  mutating func mark(
    _ kind: Tripwire.Kind, at offset: Int, in entity: Entity, subject: String,
    obstacle: CompileObstacle? = nil
  ) -> Int {
    var hash = StableHash()
    hash.add(entity.key)
    hash.add(UInt64(offset - entity.range.lowerBound))
    var number = Int(hash.value >> 16)
    while tripwires[number] != nil { number += 1 }
    tripwires[number] = Tripwire(
      kind: kind, position: file.position(at: offset), subject: subject, obstacle: obstacle)
    return number
  }

  private mutating func cut(_ entity: Entity) {
    guard context.selection.kept.contains(entity), gaps.withdrawal(of: entity) == nil else {
      return remove(entity)
    }
    let detail = entity.detail
    cutSignature(of: entity)
    if let offset = detail.membersOffset { cutInheritance(of: entity, membersAt: offset) }
    for value in detail.values { cut(value: value, of: entity) }
    for body in detail.bodies { cut(body: body, of: entity) }
    for member in entity.members { cut(member) }
  }

  /// A property that is part of every instance leaves a tripwire that runs where it would have.
  private mutating func remove(_ entity: Entity) {
    let start = entity.range.lowerBound
    let obstacle = gaps.withdrawal(of: entity)
    let isPartOfValue =
      catalog.isCodable(entity.owner ?? "")
      || (entity.parent?.kind == .structure && !entity.runsOnConstruction)
    guard entity.runsOnConstruction || (entity.isInstanceStorage && isPartOfValue) else {
      return edits.append(TextEdit(entity.range, ""))
    }
    let chains = entity.detail.values.flatMap(\.allReferences)
    let kind: Tripwire.Kind
    if let name = gaps.skipName(ofValueOf: entity) {
      kind = .passedOver(skipName: name)
    } else if obstacle == nil {
      kind = .deferred(entity.key)
    } else if !isPartOfValue, !entity.has(.hasCustomAttribute),
      context.harmlessness.isHarmless(chains, in: entity, region: entity.range)
    {
      kind = .passedOver(skipName: nil)
    } else if !isPartOfValue, context.relevance?.isUnrelated(making: entity) == true {
      kind = .passedOver(skipName: nil)
    } else {
      kind = .stop
    }
    let subject = chains.first.map(Self.spelling) ?? entity.path
    let number = mark(kind, at: start, in: entity, subject: subject, obstacle: obstacle)
    edits.append(TextEdit(entity.range, Self.storedTripwire(number)))
  }

  private static func storedTripwire(_ number: Int) -> String {
    "private let keydrill\(number): Swift.Bool = KeydrillSlice.note(\(number));"
  }

  static func spelling(of chain: NameChain) -> String {
    chain.links.map(\.name).joined(separator: ".")
  }

  private mutating func cutSignature(of entity: Entity) {
    let detail = entity.detail
    for type in detail.types {
      let isView =
        entity.has(.infersType) && !context.selection.compilesBody(of: entity)
        && !entity.has(.isStored)
        && KnownNames.isUserInterface(type.name)
      guard
        isView || book.flaw(.absentType, of: entity, at: type.range.lowerBound) != nil
          || gaps.isWithdrawn(type: type, in: entity)
      else { continue }
      // The label makes each absent type a type of its own, so that overloads stay apart.
      let label = file.text(of: type.range).split(separator: " ").drop {
        ["any", "some"].contains($0) || $0.hasPrefix("@")
      }
      .joined().map { $0.isLetter || $0.isNumber ? $0 : "_" }
      edits.append(TextEdit(type.range, "KeydrillAbsent<(`\(String(label))`: (), ())>"))
    }
    for modifier in detail.modifiers {
      let isNeedless = modifier.name == "override" && book.flaw(.removeOverride, of: entity) != nil
      let isOpened = modifier.name.hasSuffix("private") && context.opened.contains(entity)
      if isNeedless || isOpened { edits.append(TextEdit(modifier.range, "")) }
    }
    if book.flaw(.addOverride, of: entity) != nil {
      edits.append(TextEdit(inserting: "override ", at: detail.keywordOffset))
    }
  }

  /// Takes out the supertypes and attributes that do not compile. If an instance would behave
  /// otherwise without them, making one is a stop.
  private mutating func cutInheritance(of entity: Entity, membersAt offset: Int) {
    let detail = entity.detail
    var losses: [Flaw] = []
    for attribute in detail.attributes {
      guard let flaw = book.flaw(.attribute, of: entity, at: attribute.range.lowerBound) else {
        continue
      }
      edits.append(TextEdit(attribute.range, ""))
      losses.append(flaw)
    }
    var names: [String] = []
    var isChanged = false
    for (index, type) in detail.inherited.enumerated() {
      guard let flaw = book.flaw(.inheritance, of: entity, at: type.range.lowerBound) else {
        // An actor can inherit it only with Objective-C.
        let isOfActor = type.name == "NSObject" && entity.kind == .classOrActor && !isClass(entity)
        if !isOfActor { names.append(file.text(of: type.range).filter { !$0.isNewline }) }
        continue
      }
      isChanged = true
      let isOwn = catalog.declares(catalog.typeName(type.name, from: entity.path))
      if index == 0, isClass(entity),
        !isOwn || catalog.types[type.name]?.first?.kind == .classOrActor,
        !Self.soundsLikeProtocol(type.name), !flaw.reason.contains("conform")
      {
        let isView = KnownNames.isUserInterface(type.name)
        names.append(isView ? "KeydrillAbsentView" : "Foundation.NSObject")
        if !isView { losses.append(flaw) }
      } else if entity.kind == .structure, !isOwn, ["App", "View"].contains(type.name) {
        names.append("KeydrillAbsentScreen")
      } else if flaw.reason.contains("conform"), isOwn || type.name.hasSuffix("odable") {
        losses.append(flaw)
      }
    }
    if isChanged, let clause = detail.inheritanceClause {
      let isClassBound =
        detail.attributes.contains { $0.name == "objc" } || entity.name.hasSuffix("Delegate")
      if entity.kind == .protocolType, isClassBound, !names.contains("AnyObject") {
        names.insert("AnyObject", at: 0)
      }
      edits.append(TextEdit(clause, names.isEmpty ? "" : ": " + names.joined(separator: ", ")))
    }
    guard let loss = losses.first, [.classOrActor, .structure].contains(entity.kind) else { return }
    let kind: Tripwire.Kind =
      context.skips.name(of: entity).map { .passedOver(skipName: $0) } ?? .stop
    let number = mark(
      kind, at: loss.offset, in: entity, subject: entity.path,
      obstacle: gaps.obstacle(loss, in: entity))
    edits.append(TextEdit(inserting: Self.storedTripwire(number), at: offset))
  }

  private func isClass(_ entity: Entity) -> Bool {
    let start = entity.detail.keywordOffset
    return entity.kind == .classOrActor && file.text(of: start..<start + "class".count) == "class"
  }

  private static func soundsLikeProtocol(_ name: String) -> Bool {
    ["Delegate", "DataSource", "Protocol", "able", "ible", "ing", "Type", "Observer", "Listener"]
      .contains(where: name.hasSuffix)
  }
}
