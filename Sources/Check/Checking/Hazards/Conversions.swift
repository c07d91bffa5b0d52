import Declarations
import Probes
import SyntaxFacts

/// What code does to a secret just before it saves it, or just after it reads it.
///
/// A caller that cannot run decides the format all the same, and keydrill's own calls go round it.
struct Conversions {
  /// These carry a value over as it is.
  private static let neutral: Set<String> = [
    "Data(_)", "String(_)", "data(using)", "String(data:encoding)", "String(decoding:as)", "map",
    "flatMap",
  ]
  /// How many of the app's own helpers deep their calls count.
  private static let deepestHelper: Int = 2

  let storage: StorageCode

  /// The calls that make the value of a write, and the fields and texts that go into it.
  func before(_ write: Access) -> Set<String> {
    let (entity, values) = (write.caller, storage.storedValues(of: write))
    let chains = values.flatMap(entity.mentions(in:)).map(\.chain).filter { $0.root == .local }
    let members: [NameChain.Link] = chains.flatMap { Array($0.links.dropFirst()) }
    let fields = members.filter { $0.labels == nil && $0.name != "utf8" }
    let texts = values.flatMap(entity.file.literals(in:)).filter { !$0.isEmpty }
    return calls(in: sources(of: values, for: write), of: entity).union(fields.map(\.name) + texts)
  }

  /// Whether a write saves an empty value in place of one that is absent, as with `token ?? ""`.
  func fallsBackToEmpty(_ write: Access) -> Bool {
    // The system's query, and a library's later arguments, name the item.
    guard !write.callees.isEmpty else { return false }
    let values = storage.storedValues(of: write).prefix(write.takesArgumentsUnseen ? 1 : .max)
    let file = write.caller.file
    return sources(of: Array(values), for: write).flatMap(file.tokens(in:)).contains { index in
      // Text always converts to UTF-8.
      guard file.lexed[index].text == "??", file.lexed[index - 2].text != "utf8" else {
        return false
      }
      let fallback = file.lexed[index + 1].bytes.lowerBound
      return ["\"\"", "Data()"].contains { file.hasText($0, at: fallback) }
    }
  }

  /// The code that makes some values of a write.
  private func sources(of values: [Range<Int>], for write: Access) -> [Range<Int>] {
    let entity = write.caller
    var ranges = values
    for statement in entity.statements.reversed() where !entity.asksServer(in: statement) {
      let used = Set(ranges.flatMap(entity.mentions(in:)).compactMap(\.chain.declaredAt))
      let isEarlier = statement.range.lowerBound < write.range.lowerBound
      if isEarlier, statement.form != .call, !used.isDisjoint(with: entity.locals(setBy: statement))
      {
        ranges += statement.head
      }
    }
    return ranges
  }

  /// The calls in the statements that take the result of a read, short of sending it.
  func after(_ read: Access) -> Set<String> {
    guard let own = read.mention?.statement else { return [] }
    let entity = read.caller
    let derived = entity.locals(holdingResultOf: own)
    let users = entity.statements.filter { statement in
      !entity.asksServer(in: statement) && statement.form != .call
        && statement.references.contains { $0.declaredAt.map(derived.contains) == true }
    }
    return calls(in: ([own] + users).flatMap(\.head), of: entity)
  }

  /// The app's own helpers stand for what they call, so that one may be renamed.
  private func calls(in ranges: [Range<Int>], of entity: Entity, depth: Int = 0) -> Set<String> {
    let steps = ranges.flatMap(entity.mentions(in:)).flatMap {
      storage.resolver.resolve($0.chain, in: entity)
    }
    return steps.reduce(into: []) { found, step in
      guard !step.targets.isEmpty, step.receiver != .unknown || step.targets.count == 1 else {
        guard let labels = step.link.labels, !Self.neutral.contains(step.link.name) else { return }
        let call = "\(step.link.name)(\(labels.joined(separator: ":")))"
        if !Self.neutral.contains(call) { found.insert(call) }
        return
      }
      for helper in step.targets where depth < Self.deepestHelper && isHelper(helper) {
        found.formUnion(calls(in: [helper.range], of: helper, depth: depth + 1))
      }
    }
  }

  private func isHelper(_ entity: Entity) -> Bool {
    !entity.isType && !entity.has(.isStored) && !storage.graph.contains(entity)
  }
}

extension ProvenVersion {
  /// What is done to a secret before each of its saves that was not run in its own declaration.
  func conversions(beforeUnrunSavesOf secret: SavedSecret) -> [Access: Set<String>] {
    let (coverage, ran) = (
      Coverage(version), Set(version.finished.filter(\.isDirect).map(\.entity))
    )
    let writes = code.uses(of: [roles.save(of: secret)?.writer?.probe].compactMap(\.self)).filter {
      write in
      write.effects.overlaps(.changes) && !write.isCoded
        && !(ran.contains(write.holder) && coverage.wasOnStack(write))
    }
    return Dictionary(
      uniqueKeysWithValues: writes.map { ($0, Conversions(storage: code.storage).before($0)) })
  }

  func conversions(afterReadsOf secret: SavedSecret) -> [Access: Set<String>] {
    let reads = code.uses(of: secret.topReadings.map(\.probe)).filter { !$0.isAssignment }
    return Dictionary(
      uniqueKeysWithValues: reads.map { ($0, Conversions(storage: code.storage).after($0)) })
  }

}
