import Declarations
import Probes
import SyntaxFacts

/// What code does to a secret just before it saves it, or just after it reads it.
///
/// A caller that cannot run decides the format all the same, and keydrill's own calls go round it.
struct Conversions {
  /// What decides the form of a value at one access.
  struct Form: Hashable {
    /// The system's calls and the constants.
    var steps: Set<String> = []
    /// The fields, properties and parameters that a saved value comes from.
    var origins: Set<String> = []
  }

  /// These carry a value over as it is.
  private static let neutral: Set<String> = [
    "Data(_)", "String(_)", "data(using)", "String(data:encoding)", "String(decoding:as)", "map",
    "flatMap",
  ]

  let storage: StorageCode

  /// `parameter` is the callee's that takes the secret, if that is known.
  func before(_ write: Access, for parameter: String? = nil) -> Form {
    let (entity, stored) = (write.caller, storage.storedValues(of: write))
    let arguments = write.span?.arguments ?? []
    let parameters =
      write.link?.labels.flatMap { write.callees.first?.parameters(forLabels: $0) } ?? []
    let own = zip(parameters, arguments).filter { $0.0 != nil && $0.0?.name == parameter }.map(\.1)
    let values = !own.isEmpty ? own : stored.isEmpty && arguments.count == 1 ? arguments : stored
    let ranges = sources(of: values, for: write)
    let origins = ranges.flatMap(entity.mentions(in:)).map(\.chain).flatMap { chain -> [String] in
      let isComputedHere =
        chain.declaredAt.map { at in ranges.contains { $0.contains(at) } } == true
      let names = chain.links.dropFirst(isComputedHere ? 1 : 0).filter { $0.labels == nil }.map(
        \.name)
      // A lone `.case` names the item.
      guard chain.use == .read, chain.root != .unknown else { return [] }
      return names.filter { $0 != "utf8" && $0.first?.isLowercase == true }
    }
    let steps = calls(among: steps(in: ranges, of: entity))
    return Form(
      steps: steps.union(values.flatMap(entity.file.constants(in:))), origins: Set(origins))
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
      // How a model was made, of which one field is saved, is no conversion of that field.
      let wholes = ranges.flatMap(entity.mentions(in:)).map(\.chain).filter { chain in
        storage.resolver.resolve(chain, in: entity).allSatisfy {
          !$0.targets.contains(where: \.isInstanceStorage)
        }
      }
      let used = Set(wholes.compactMap(\.declaredAt))
      let isEarlier = statement.range.lowerBound < write.range.lowerBound
      if isEarlier, statement.form != .call, !used.isDisjoint(with: entity.locals(setBy: statement))
      {
        ranges += statement.head
      }
    }
    return ranges
  }

  /// The calls that are made on the result of a read or with it, short of sending it or showing it.
  func after(_ read: Access) -> Form {
    guard let own = read.mention else { return Form() }
    let entity = read.caller
    let derived = entity.locals(holdingResultOf: own.statement)
    let uses =
      entity.mentions.filter { mention in
        mention.chain.declaredAt.map(derived.contains) == true && mention.chain.use == .read
          && !entity.asksServer(in: mention.statement) && mention.statement.form != .call
      } + [own]
    // What the read is given names the item.
    let later = entity.mentions(
      in: read.range.upperBound..<max(read.range.upperBound, own.range.upperBound))
    let onRead = storage.resolver.resolve(own.chain, in: entity).dropFirst(read.linkIndex + 1)
    // In `(try? read())?.name`, the chain that goes on starts before the read's own.
    let onGroup = own.statement.references.filter {
      $0.root == .unknown && $0.offset < own.chain.offset
        && $0.spans?.first.map { $0.name.lowerBound >= own.range.upperBound } == true
    }.flatMap { storage.resolver.resolve($0, in: entity) }
    let onValue = steps(in: (uses.dropLast() + later).map(\.range), of: entity) + onRead + onGroup
    let heads = uses.flatMap(\.statement.head)
    let takers = heads.flatMap(entity.mentions(in:)).flatMap { mention in
      zip(storage.resolver.resolve(mention.chain, in: entity), mention.chain.spans ?? []).filter {
        step, span in
        !KnownNames.isUserInterface(step.link.name)
          && span.arguments.contains { argument in
            uses.contains { $0.range.lowerBound == argument.lowerBound }
          }
      }.map(\.0)
    }
    // What it is compared with has the form that it must have.
    let compared = steps(
      in: heads.filter { entity.file.text(of: $0).contains(/[=!]= (?!nil)/) }, of: entity)
    return Form(steps: calls(among: onValue + takers + compared.filter { !$0.targets.isEmpty }))
  }

  /// The app's own helpers stand for what they call and for their constants, so that one may be renamed.
  private func calls(among steps: [ResolvedLink]) -> Set<String> {
    let helpers = steps.filter { $0.receiver != .unknown || $0.targets.count == 1 }
      .flatMap(storage.resolver.callees(of:)).filter(isHelper)
    let beneath = storage.fingerprints.basis(of: helpers).entities.filter {
      !$0.isType && !$0.file.isDependency && !storage.graph.contains($0)
    }
    let inner = beneath.flatMap { self.steps(in: [$0.range], of: $0) }
    return Set(
      (steps + inner).compactMap(Self.systemCall)
        + beneath.flatMap { $0.file.constants(in: $0.range) })
  }

  private func steps(in ranges: [Range<Int>], of entity: Entity) -> [ResolvedLink] {
    ranges.flatMap(entity.mentions(in:)).flatMap { storage.resolver.resolve($0.chain, in: entity) }
  }

  private static func systemCall(at step: ResolvedLink) -> String? {
    let isOwn = !step.targets.isEmpty && (step.receiver != .unknown || step.targets.count == 1)
    guard !isOwn, let labels = step.link.labels, !neutral.contains(step.link.name) else {
      return nil
    }
    let call = "\(step.link.name)(\(labels.joined(separator: ":")))"
    return neutral.contains(call) ? nil : call
  }

  /// Whether it computes another form of a value, takes one apart, or makes the key that seals one.
  private func isHelper(_ entity: Entity) -> Bool {
    let forms: [Receiver] = ["String", "Data", "SymmetricKey", "Bool", "Array"].map { .foreign($0) }
    let type = storage.resolver.type(of: entity)
    let takesForm = entity.detail.parameters.allSatisfy {
      ["String", "Data"].contains($0.type.name)
    }
    let isParser =
      takesForm && entity.detail.parameters.count == 1 && type == entity.owner.map(Receiver.own)
      && storage.catalog.types[entity.owner ?? ""]?.first?.kind == .structure
    return !entity.isType && !entity.has(.isStored) && !storage.graph.contains(entity)
      && !entity.statements.contains(where: entity.waits) && (forms.contains(type) || isParser)
  }
}

extension CatalogFile {
  /// Its numbers, and its texts that are not sentences for a user or a log.
  fileprivate func constants(in range: Range<Int>) -> [String] {
    lexed.tokens[tokens(in: range)].filter { $0.kind == .number }.map(\.text)
      + literals(in: range).filter { !$0.isEmpty && !$0.contains(/\w \w/) }
  }
}

extension ProvenVersion {
  /// Of each of a secret's saves that was not run in its own declaration.
  func forms(beforeUnrunSavesOf secret: SavedSecret) -> [Access: Conversions.Form] {
    let coverage = Coverage(version)
    let ran = Set(version.finished.filter(\.isDirect).map(\.entity))
    let writer = roles.save(of: secret)?.writer?.probe
    let parameter =
      writer?.isDirect == true ? secret.input?.split(separator: ".").first.map(String.init) : nil
    let writes = code.uses(of: [writer].compactMap(\.self)).filter { write in
      write.effects.overlaps(.changes) && !write.isCoded
        && !(ran.contains(write.holder) && coverage.wasOnStack(write))
    }
    return Dictionary(
      uniqueKeysWithValues: writes.map {
        ($0, Conversions(storage: code.storage).before($0, for: parameter))
      })
  }

  func forms(afterReadsOf secret: SavedSecret) -> [Access: Conversions.Form] {
    let reads = code.uses(of: secret.topReadings.map(\.probe)).filter { !$0.isAssignment }
    return Dictionary(
      uniqueKeysWithValues: reads.map { ($0, Conversions(storage: code.storage).after($0)) })
  }
}
