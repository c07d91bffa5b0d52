import Declarations
import SyntaxFacts

/// Writes the calls that may show a version's writers, readers and erasers.
package struct ProbeWriter {
  /// How many types above a site its callers are still tried. They set the flags that go with a save.
  private static let highestCaller: Int = 2
  private static let mostCallers: Int = 24
  /// In bytes. A longer caller is the business of a screen or of a server.
  private static let longestCaller: Int = 2_000
  private static let longestReader: Int = 700
  private static let longestReceiver: Int = 240
  private static let mostCallsOfOne: Int = 12
  /// One digit, as a user's first item has, so that any padding shows.
  private static let itemNumber: String = "7"

  private let code: StorageCode
  private let writer: ExpressionWriter
  private var graph: StorageGraph { code.graph }

  /// `successor` is the version that is to read what this one saves.
  package init(_ code: StorageCode, successor: Catalog?) {
    self.code = code
    writer = ExpressionWriter(code, successor: successor)
  }

  package var probes: [Probe] {
    var seen: Set<Entity> = []
    let holders = (code.probedSites.map(\.holder) + code.movers).filter { seen.insert($0).inserted }
    // A screen cannot be made here, so its sites are only lifted.
    let direct = (holders + callers(of: holders)).filter { entity in
      let isOfScreen =
        entity.owner.map(code.catalog.descendsFromUI) == true && !entity.has(.isStatic)
      return !code.wrappers.isWrapper(entity) && (!isOfScreen || code.mayMove(entity))
    }
    let onInstances = graph.entities.filter {
      code.wrappers.isWrapper($0) && (!code.wrappers.takesKey($0) || hasFewKeys($0))
    }
    var bodies: Set<String> = []
    // A caller whose receiver takes much making is some other part of the app.
    let near = direct.flatMap(callsWithVariants).filter { probe in
      seen.contains(probe.entity) || probe.prelude.joined().count <= Self.longestReceiver
    }
    return near
      + onInstances.flatMap { calls(of: $0, kind: .onInstance) }.filter {
        bodies.insert($0.body).inserted
      }
      + code.sites.flatMap(publications) + StatementProbes(code, writer: writer).probes
  }

  /// The assignments to a `@Published` property whose subscriber has this site.
  private func publications(reaching site: Access) -> [Probe] {
    let links = site.mention?.enclosing.compactMap(\.references.first).flatMap(\.links) ?? []
    guard site.effects.overlaps(.changes),
      let name = links.first(where: { $0.name.hasPrefix("$") })?.name.dropFirst(),
      let property = code.catalog.members(ofType: site.caller.owner ?? "").first(where: {
        $0.name == name && $0.hasAttribute("Published")
      }), let type = writer.type(ofProperty: property)
    else { return [] }
    writer.refuel()
    let values =
      site.effects.contains(.writesKeychain) || site.effects.contains(.changesPlain)
      ? writer.values(of: type, named: property.name, in: property) : ["nil"]
    guard case let instance?? = receivers(of: property).first, let value = values.first else {
      return []
    }
    let probe = Probe(
      key: property.title + " = " + Hole.fill(value) { _ in "" }, kind: .direct, entity: property,
      accesses: [site],
      prelude: ["var receiver = try await \(instance)"], call: "receiver.\(name) = \(value)",
      outcome: .nothing)
    probe.takesValue = value != "nil"
    return [probe]
  }

  /// Whether the app's own enum lists the keys that a wrapper can be given.
  private func hasFewKeys(_ wrapper: Entity) -> Bool {
    !wrapper.file.isDependency
      && wrapper.detail.parameters.contains { writer.holdsKey($0.type, in: wrapper) }
  }

  /// The nearest first.
  private func callers(of holders: [Entity]) -> [Entity] {
    var heights = Dictionary(holders.map { ($0, 0) }) { first, _ in first }
    var found = holders
    var index = 0
    while index < found.count {
      let callee = found[index]
      index += 1
      for caller in graph.accesses(to: callee).map(\.holder) where heights[caller] == nil {
        let height = heights[callee, default: 0] + (caller.owner == callee.owner ? 0 : 1)
        guard height <= Self.highestCaller, isWorthCalling(caller, at: height) else { continue }
        heights[caller] = height
        found.append(caller)
      }
    }
    let above = found.dropFirst(holders.count).sorted {
      heights[$0, default: 0] < heights[$1, default: 0]
    }
    return Array(above.prefix(Self.mostCallers))
  }

  /// Most of an app reads its token only to send it. Such code neither saves it nor gives it back.
  private func isWorthCalling(_ caller: Entity, at height: Int) -> Bool {
    let isOfInterface = caller.owner.map(code.catalog.descendsFromUI) == true
    guard !isOfInterface, caller.range.count <= Self.longestCaller, !caller.file.isDependency else {
      return false
    }
    guard height > 0 else { return true }
    let isRemote = caller.statements.count(where: caller.waits) > 1
    guard !graph.effects(of: caller).overlaps(.changes) else {
      return !isRemote || code.mayMove(caller)
    }
    let isAsked =
      caller.detail.result?.name == "Bool" && caller.detail.parameters.isEmpty
      && !code.isLoader(caller)
    let isOfSecret = graph.effects(of: caller).overlaps(.keychain)
    return height == 1 && isOfSecret && !isRemote && !isAsked
      && caller.range.count <= Self.longestReader
  }

  private func callsWithVariants(of entity: Entity) -> [Probe] {
    let usual = calls(of: entity, kind: .direct)
    let saves = usual.indices.filter {
      usual[$0].takesValue && usual[$0].effects.overlaps(.changes)
    }
    guard !saves.isEmpty else { return usual }
    defer { writer.variation = .usual }
    for variation in Variation.unusual {
      writer.variation = variation
      let varied = calls(of: entity, kind: .direct)
      for index in saves where varied.count == usual.count {
        let (own, variant) = (usual[index], varied[index])
        guard variant.prelude == own.prelude,
          !([own] + own.variants).contains(where: { $0.call == variant.call })
        else { continue }
        variant.key = "\(own.key) \(variation.number)"
        own.variants.append(variant)
      }
    }
    return usual
  }

  private func calls(of entity: Entity, kind: Probe.Kind) -> [Probe] {
    let generics = entity.detail.genericParameters
    guard !entity.isView, !generics.contains(entity.detail.result?.name ?? ""),
      entity.parent?.kind != .protocolType
    else { return [] }
    writer.refuel()
    let made: [Probe]
    switch entity.kind {
    case .initializer:
      made = writer.instances(of: entity.owner ?? "", named: "").map {
        probe(entity, kind: kind, variant: $0, call: $0, outcome: .returned)
      }
    case .function, .property:
      // A caller is worth one receiver. At a site, a fresh one may run where the shared one stops.
      let all = receivers(of: entity)
      let isAtSite = graph.accesses(in: entity).contains(where: code.wrappers.isSite)
      let tried = isAtSite || kind.isOnInstance ? all : all.filter { !writer.isSpare($0) }
      let remade =
        isAtSite && !entity.has(.isStatic) ? writer.remadeInstances(of: entity.owner ?? "") : []
      made =
        remade.flatMap { calls(of: entity, on: $0) }
        + tried.flatMap { calls(of: entity, on: $0, kind: kind) }
    default: made = []
    }
    return Array(made.prefix(Self.mostCallsOfOne))
  }

  /// Nil stands for a type or a module, which needs no instance.
  private func receivers(of entity: Entity) -> [String?] {
    guard let owner = entity.owner, !entity.has(.isStatic) else { return [nil] }
    return writer.values(
      of: .named(owner, arguments: []), named: entity.ownerName?.lowercased() ?? "", in: entity)
  }

  private func calls(of entity: Entity, on made: ExpressionWriter.MadeInstance) -> [Probe] {
    let probes = calls(of: entity, on: made.text, variant: " from " + made.path, kind: .direct)
    for probe in probes { probe.isOnRemadeStore = true }
    return probes
  }

  /// `variant` tells the calls on one instance from those on another, in any version.
  private func calls(
    of entity: Entity, on instance: String?, variant: String? = nil, kind: Probe.Kind
  ) -> [Probe] {
    let prelude = instance.map { ["var receiver = try await \($0)"] } ?? []
    let name = instance == nil ? writer.spelling(ofStatic: entity) : "receiver." + entity.name
    let receiver = variant ?? self.variant(of: instance, for: entity)
    if entity.kind == .property, entity.detail.result?.isFunction != true {
      let getter = probe(
        entity, kind: kind, variant: receiver, prelude: prelude, call: name, outcome: .returned)
      return [getter]
        + assignments(to: entity).map { value in
          probe(
            entity, kind: kind, variant: receiver + " = " + value, prelude: prelude,
            call: "\(name) = \(value)", outcome: .nothing, takesValue: value != "nil")
        }
    }
    var (parameters, givesValue) = (
      entity.detail.parameters, !entity.has(.returnsNothing) && !code.isLoader(entity)
    )
    if case .function(let types, let gives) = entity.detail.result, entity.kind == .property {
      parameters = types.enumerated().map {
        ParameterDetail(
          label: "_", name: "\(entity.name)\($0 + 1)", offset: 0, type: $1, defaultValue: nil)
      }
      givesValue = gives
    }
    let handler = parameters.last { Self.handler(for: $0.type) != nil }
    let lists = writer.argumentLists(for: parameters, of: entity) {
      code.numbersItem($0, of: entity) ? Self.itemNumber : Self.handler(for: $0.type)
    }
    let filled =
      [handler.map { _ in "results" }, instance.map { _ in "receiver" }].compactMap(\.self)
      + assignedStatics(in: entity)
    let mayRead = graph.effects(of: entity).overlaps(.reads) && !filled.isEmpty
    let left = Probe.Outcome.left("(" + filled.joined(separator: ", ") + ")")
    let typed = instance == nil ? [] : code.typedFields(readBy: entity)
    let typing = typed.map { "receiver.\($0) = \(Hole.named($0))" }
    let unpassed = code.unpassedFlags(of: entity)
    return lists.filter { !unpassed.contains(where: $0.contains) }.map { list in
      probe(
        entity, kind: kind,
        variant: receiver + (lists.count > 1 ? Hole.fill(list) { _ in "" } : ""),
        prelude: prelude + typing
          + (handler == nil ? [] : ["let results = KeydrillProbe.Results()"]),
        call: "\(name)(\(list))",
        outcome: givesValue && handler == nil ? .returned : mayRead ? left : .nothing,
        takesValue: !parameters.isEmpty || !typed.isEmpty)
    }
  }

  private func variant(of instance: String?, for entity: Entity) -> String {
    if entity.owner.map(code.wrappers.hasManyPlaces) == true { return instance ?? "" }
    return writer.isSpare(instance) ? " anew" : ""
  }

  /// A completion handler that keeps what it is given.
  private static func handler(for type: WrittenType) -> String? {
    if case .optional(let wrapped) = type { return handler(for: wrapped) }
    guard case .function(let parameters, false) = type, !parameters.isEmpty else { return nil }
    return "{ results.add(" + parameters.indices.map { "$\($0)" }.joined(separator: ", ") + ") }"
  }

  private func assignments(to property: Entity) -> [String] {
    let modifiers = property.detail.modifiers.map { property.file.text(of: $0.range) }
    guard graph.effects(ofAssigning: property).overlaps(.changes),
      !modifiers.contains(where: { $0.hasSuffix("private(set)") }),
      let type = writer.type(ofProperty: property)
    else { return [] }
    let values = writer.values(of: type, named: property.name, in: property).prefix(2)
    guard case .optional = type, values.first != "nil" else { return Array(values) }
    return values + ["nil"]
  }

  private func assignedStatics(in entity: Entity) -> [String] {
    let assigned = entity.mentions.filter { $0.chain.use == .assigned }
      .flatMap { code.resolver.resolve($0.chain, in: entity).prefix(1).flatMap(\.targets) }
    let statics = assigned.filter { $0.has(.isStored) && ($0.has(.isStatic) || $0.parent == nil) }
    return Set(statics.filter { !graph.contains($0) }.map(writer.spelling(ofStatic:))).sorted()
  }

  private func probe(
    _ entity: Entity, kind: Probe.Kind, variant: String, prelude: [String] = [], call: String,
    outcome: Probe.Outcome, takesValue: Bool = false
  ) -> Probe {
    let isAssignment = variant.contains(" = ")
    let accesses = graph.accesses(in: entity).filter { access in
      guard entity.kind == .property, let offset = access.mention?.chain.offset else { return true }
      return entity.detail.setters.contains { $0.contains(offset) } == isAssignment
    }
    let probe = Probe(
      key: entity.title + Hole.fill(variant) { _ in "" }, kind: kind, entity: entity,
      accesses: accesses, prelude: prelude, call: call, outcome: outcome)
    probe.takesValue = takesValue
    return probe
  }
}
