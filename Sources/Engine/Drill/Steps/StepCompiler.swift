import Basics
import Scenarios
import Wire

/// One storage call of a steps build, and where each of its outcomes leads.
struct Instruction: Sendable {
  enum Operation: Sendable {
    case read(StorageCall, into: String)
    case verify(StorageCall, equals: Step.Operand)
    case add(StepTarget, Step.Operand)
    case update(StepTarget, Step.Operand?, set: StepTarget?)
    case send(StorageCall)
    /// Reads the marker; the outcome is `mismatch` when it falls short.
    case testMarker(StorageCall, StoredValue)
  }

  /// The index of an instruction, or a way to end.
  enum Next: Sendable {
    case instruction(Int)
    case finished
    case stopped
    case unhandled
  }

  var operation: Operation
  var site: CallSite
  var position: SourcePosition
  var success: Next
  var handlers: [Step.Outcome: Next]
}

/// Flattens nested steps into instructions, so that a launch in progress is a small value.
struct StepCompiler {
  private typealias Handlers = [Step.Outcome: Instruction.Next]

  private(set) var instructions: [Instruction] = []
  let secrets: [TrackedSecret]
  let marker: Marker?

  init(secrets: [TrackedSecret], marker: Marker?) {
    self.secrets = secrets
    self.marker = marker
  }

  /// Returns the entry point of `steps`, which go on to `next`.
  mutating func compile(_ steps: [Step], then next: Instruction.Next = .finished)
    -> Instruction.Next
  {
    steps.reversed().reduce(next) { compile($1, then: $0) }
  }

  private mutating func compile(_ step: Step, then next: Instruction.Next) -> Instruction.Next {
    let success = compile(step.then, then: next)
    var handlers: Handlers = [:]
    // In the order written, so that call sites are numbered alike in every process.
    for (outcome, steps) in step.handlers.sorted(by: { "\($0.key)" < "\($1.key)" }) {
      handlers[outcome] = compile(steps, then: next)
    }
    let operation: Instruction.Operation
    switch step.action {
    case .stop: return .stopped
    case .proceed: return success
    case .move(let name):
      return compileMove(of: name, at: step.position, then: success, handlers: handlers)
    case .read(let place, let variable): operation = .read(target(place).read, into: variable)
    case .verify(let place, let value): operation = .verify(target(place).read, equals: value)
    case .add(let place, let value): operation = .add(target(place), value)
    case .update(let place, let value, let other):
      operation = .update(target(place), value, set: other.map(target))
    case .delete(let place): operation = .send(target(place).delete)
    case .mark(let version):
      operation = withMarker {
        .send(.writeDefault(suite: $0.suite, key: $0.key, value: $0.value(at: version)))
      }
    case .ifMarked(let version, let otherwise):
      handlers = [.any: compile(otherwise, then: next)]
      operation = withMarker {
        .testMarker(.readDefault(suite: $0.suite, key: $0.key), $0.value(at: version))
      }
    }
    return emit(operation, at: step.position, then: success, handlers: handlers)
  }

  private mutating func compileMove(
    of name: String, at position: SourcePosition, then done: Instruction.Next, handlers: Handlers
  ) -> Instruction.Next {
    guard let secret = secrets.first(where: { $0.name == name }),
      let destination = secret.declaration.to
    else { return done }
    if case .value(let old) = secret.from, case .value(let new) = secret.to, old == new {
      return done
    }
    let source = target(.from(secret: name))
    let to = StepTarget(destination, at: secret.to, inheriting: secret.from.item?.place.accessible)
    let ifAbsent = handlers.merging([.status(.itemNotFound): done]) { $1 }
    if let old = secret.from.item, secret.to.item?.isSameItem(as: old) == true {
      return emit(.update(source, nil, set: to), at: position, then: done, handlers: ifAbsent)
    }
    // No scenario can spell this name, so a move leaves the user's variables alone.
    let variable = "moved value"
    let value = Step.Operand.variable(variable)
    let delete =
      secret.keepsSource
      ? done : emit(.send(source.delete), at: position, then: done, handlers: ifAbsent)
    let verify = emit(
      .verify(to.read, equals: value), at: position, then: delete, handlers: handlers)
    let update = emit(.update(to, value, set: to), at: position, then: verify, handlers: handlers)
    let ifPresent = handlers.merging([.status(.duplicateItem): update]) { $1 }
    let add = emit(.add(to, value), at: position, then: verify, handlers: ifPresent)
    return emit(.read(source.read, into: variable), at: position, then: add, handlers: ifAbsent)
  }

  private mutating func emit(
    _ operation: Instruction.Operation, at position: SourcePosition, then success: Instruction.Next,
    handlers: Handlers
  ) -> Instruction.Next {
    let site = CallSite([UInt64(instructions.count)])
    instructions.append(
      Instruction(
        operation: operation, site: site, position: position, success: success, handlers: handlers))
    return .instruction(instructions.count - 1)
  }

  private func withMarker(_ make: (Marker) -> Instruction.Operation) -> Instruction.Operation {
    marker.map(make) ?? .send(.unsupported("a marker step in a scenario with no marker"))
  }

  private func target(_ target: Step.Target) -> StepTarget {
    switch target {
    case .mapping(let place): return StepTarget(place)
    case .from(let name), .to(let name):
      guard let secret = secrets.first(where: { $0.name == name }) else {
        preconditionFailure("a step names the undeclared secret '\(name)'")
      }
      guard case .to = target, let place = secret.declaration.to else {
        return StepTarget(secret.declaration.from, at: secret.from)
      }
      return StepTarget(place, at: secret.to)
    }
  }
}
