import Basics
import Declarations
import SyntaxFacts

/// Writes each site's own statement as a probe, for where its declaration cannot run.
struct StatementProbes {
  /// In bytes.
  private static let longestWholeMover: Int = 2_000

  private static let mostCases: Int = 6

  private let code: StorageCode
  private let writer: ExpressionWriter

  init(_ code: StorageCode, writer: ExpressionWriter) {
    self.code = code
    self.writer = writer
  }

  var probes: [Probe] {
    let sites = code.probedSites + code.formatSites
    return sites.flatMap(liftedForEachCase) + sites.compactMap(decoded)
      + code.movers.flatMap(excerpts)
      + sites.filter { $0.mention == nil }.distinct(by: \.caller).flatMap(rehoused)
  }

  /// A screen cannot be made here, so its wrapped property is declared again in a type of its own.
  private func rehoused(_ site: Access) -> [Probe] {
    let property = site.caller
    var scope = ExpressionWriter.Scope(entity: property, region: property.range, mayInvent: false)
    scope.edits = property.detail.modifiers.map { ($0.range, "") }
    writer.refuel()
    guard property.owner.map(code.catalog.descendsFromUI) == true, !property.has(.isStatic),
      let declaration = writer.lift(property.range, in: scope)
    else { return [] }
    func probe(_ call: String, _ outcome: Probe.Outcome) -> Probe {
      Probe(
        key: property.title + Hole.fill(call) { _ in "" }, kind: .lifted(site), entity: property,
        accesses: [site],
        prelude: ["@MainActor struct Holder { \(declaration) }", "var receiver = Holder()"],
        call: call, outcome: outcome)
    }
    let name = "receiver." + property.name
    let values = writer.type(ofProperty: property).map {
      writer.values(of: $0, named: property.name, in: property)
    }
    let saves = (values ?? []).prefix(1).map { probe("\(name) = \($0)", .nothing) }
    for save in saves { save.takesValue = true }
    return [probe(name, .returned)] + saves
  }

  /// Of a long function: all its steps that change the keychain, and then each move on its own.
  private func excerpts(of mover: Entity) -> [Probe] {
    guard code.isLarge, mover.range.count > Self.longestWholeMover else { return [] }
    let changes = code.graph.accesses(in: mover).filter {
      $0.caller == mover && $0.effects.overlaps(.changesKeychain)
    }
    let moves = changes.compactMap { write in move(around: write).map { (write, $0) } }
    let each = moves.compactMap { excerpt([$1], omitting: [], making: [$0]) }
    let steps = (mover.detail.bodies.first?.statements ?? []).filter { step in
      changes.contains { step.range.overlaps($0.range) }
    }
    guard !moves.isEmpty, steps.count > 1 else { return each }
    let needed = moves.map(\.1.range) + changes.map(\.range)
    let others = steps.flatMap(\.withNested).filter { statement in
      [.call, .assignment].contains(statement.form)
        && !needed.contains(where: statement.range.overlaps)
    }
    return [excerpt(steps, omitting: others, making: changes)].compactMap(\.self) + each
  }

  /// The `if` or loop that reads an old place, and makes this write.
  private func move(around write: Access) -> Statement? {
    guard write.effects.contains(.writesKeychain), !code.storedValues(of: write).isEmpty,
      let step = write.mention?.enclosing.last, step.form == .compound, !step.canExit
    else { return nil }
    let reads = code.plain.uses(in: write.caller).filter { $0.effects.contains(.readsPlain) }
      .compactMap(\.mention?.chain.offset)
    return reads.contains { offset in step.head.contains { $0.contains(offset) } } ? step : nil
  }

  private func excerpt(_ steps: [Statement], omitting others: [Statement], making changes: [Access])
    -> Probe?
  {
    let mover = changes[0].caller
    let gaps = others.map(\.range).filter { gap in
      !others.contains { $0.range != gap && $0.range.contains(gap.lowerBound) }
    }
    let marks = steps.flatMap(\.withNested).map(\.range.lowerBound)
      .filter { start in !gaps.contains { $0.contains(start) } }
      .map { start in
        let origin = CopiedLine(function: mover.title, position: mover.file.position(at: start))
        return (range: start..<start, text: origin.comment)
      }
    let edits = (marks + gaps.map { ($0, "") }).sorted { $0.range.lowerBound < $1.range.lowerBound }
    var lines: [String] = []
    for step in steps {
      writer.refuel()
      var scope = ExpressionWriter.Scope(entity: mover, region: step.range, mayInvent: false)
      scope.edits = edits
      guard let line = writer.lift(step.range, in: scope) else { return nil }
      lines.append(line)
    }
    let text = lines.joined(separator: "\n")
    let probe = Probe(
      key: mover.title + changes.compactMap(\.link?.name).joined(separator: " "),
      kind: .lifted(changes[0]), entity: mover, accesses: changes,
      call: Probe.call(running: text), outcome: .nothing)
    probe.isExcerpt = true
    return probe
  }

  /// An enum that is made up for it may choose its place.
  private func liftedForEachCase(_ site: Access) -> [Probe] {
    writer.caseCount = 1
    guard let first = lifted(site) else { return [] }
    defer { writer.chosenCase = 0 }
    let others = (1..<min(writer.caseCount, Self.mostCases)).compactMap { number in
      writer.chosenCase = number
      return lifted(site)
    }
    return ([first] + others).distinct(by: \.key)
  }

  private func lifted(_ site: Access) -> Probe? {
    guard let chain = site.mention?.chain, let spans = chain.spans,
      !site.callees.isEmpty || !site.effects.overlaps(.keychain)
    else { return nil }
    let (entity, index) = (site.caller, site.linkIndex)
    let scope = ExpressionWriter.Scope(entity: entity, region: site.range)
    writer.refuel()
    guard var call = writer.lift(chain, through: index, in: scope) else { return nil }
    var prelude: [String] = []
    let before = code.resolver.resolve(chain, in: entity).first { $0.index == index - 1 }
    let isOnType =
      before.map { $0.link.labels == nil && $0.link.name.first?.isUppercase == true } ?? false
    if index > 0, !isOnType, let base = writer.lift(chain, through: index - 1, in: scope),
      call.hasPrefix(base)
    {
      prelude = ["var receiver = try await \(base)"]
      call = "receiver" + call.dropFirst(base.count)
    }
    var outcome: Probe.Outcome = chain.use == .performed ? .nothing : .returned
    let isSilent =
      !site.callees.isEmpty
      && site.callees.allSatisfy { $0.kind == .function && $0.has(.returnsNothing) }
    if isSilent, !prelude.isEmpty, site.effects.overlaps(.reads) {
      outcome = .left("(receiver)")
    }
    if site.isAssignment {
      let wanted = site.callees.lazy.compactMap { callee in
        callee.detail.result.map { ExpressionWriter.Wanted(name: "value", type: $0, scope: callee) }
      }.first
      guard let value = chain.assignedValue.flatMap({ writer.argument($0, for: wanted, in: scope) })
      else { return nil }
      (call, outcome) = ("\(call) = \(value)", .nothing)
    } else if index + 1 == spans.count, let type = expectedType(of: site, in: scope) {
      call = "\(call) as \(type)?"
    }
    let key = Hole.fill((prelude + [call]).joined()) { _ in "" }
    let opening = self.opening(before: site)
    let probe = Probe(
      key: key, kind: .lifted(site), entity: entity, accesses: [site] + opening.map(\.access),
      prelude: opening.map(\.text) + prelude, call: call,
      outcome: outcome)
    probe.takesValue = !probe.inputs.isEmpty
    probe.codesValue = site.isCoded && site.decoding == nil
    return probe
  }

  /// The migration with which the body around a read starts, and which has therefore always run by then.
  private func opening(before site: Access) -> [(access: Access, text: String)] {
    guard site.effects.overlaps(.reads), !site.effects.overlaps(.changes),
      let body = site.caller.detail.bodies.first(where: { $0.range.overlaps(site.range) })
    else { return [] }
    let calls = code.graph.accesses(in: site.caller).filter {
      $0.opensBody && $0.effects.contains(.writesKeychain) && body.range.overlaps($0.range)
    }
    return calls.compactMap { call in
      guard let range = call.mention?.statement.range else { return nil }
      let scope = ExpressionWriter.Scope(entity: site.caller, region: range, mayInvent: false)
      return writer.lift(range, in: scope).map { (call, $0) }
    }
  }

  /// A read, along with the call that decodes its result.
  private func decoded(_ site: Access) -> Probe? {
    guard let (mention, index) = site.decoding else { return nil }
    var scope = ExpressionWriter.Scope(entity: site.caller, region: mention.range)
    scope.mayRead = true
    writer.refuel()
    guard let call = writer.lift(mention.chain, through: index, in: scope) else { return nil }
    let opening = self.opening(before: site)
    let probe = Probe(
      key: Hole.fill(call) { _ in "" }, kind: .lifted(site), entity: site.caller,
      accesses: [site] + opening.map(\.access), prelude: opening.map(\.text),
      call: call, outcome: .returned)
    probe.codesValue = true
    return probe
  }

  /// What the code around a call asks of its result, where the callee leaves that open.
  private func expectedType(of site: Access, in scope: ExpressionWriter.Scope) -> String? {
    guard site.callees.contains(where: { !$0.detail.genericParameters.isEmpty }),
      let mention = site.mention
    else { return nil }
    let written = mention.chain.expectedType.flatMap { writer.lift($0, in: scope) }
    let isResult = mention.statement.form == .exit || mention.statement.form == .value
    let result =
      isResult && mention.statement.blocks.isEmpty ? site.caller.detail.result?.name : nil
    let isOverloaded = site.callees.contains { $0.detail.genericParameters.isEmpty }
    guard let type = written ?? (isOverloaded ? nil : result) else { return nil }
    return type.hasSuffix("?") ? String(type.dropLast()) : type
  }
}
