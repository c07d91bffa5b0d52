import Drill
import Scenarios
import Wire

/// Makes every small mistake that it knows in a list of steps.
struct Mutator {
  struct Mutant {
    /// What was changed, by the actions that lead to it, such as `read.then: drop delete`.
    var name: String
    var steps: [Step]
  }

  let secrets: [Secret]

  func mutants(of steps: [Step], at path: String) -> [Mutant] {
    var result: [Mutant] = []
    for (index, step) in steps.enumerated() {
      func add(_ name: String, _ change: (inout [Step]) -> Void) {
        var changed = steps
        change(&changed)
        result.append(Mutant(name: name, steps: changed))
      }
      add("\(path): drop \(step.name)") { $0.remove(at: index) }
      for other in steps.indices where other > index {
        add("\(path): swap \(step.name) and \(steps[other].name)") { $0.swapAt(index, other) }
      }
      if canFail(step) {
        // As if it had succeeded, whatever it returned.
        add("\(path): ignore the status of \(step.name)") { $0[index].handlers = [.any: step.then] }
      }
      for (name, action) in widenings(of: step) {
        add("\(path): \(step.name) without \(name)") { $0[index].action = action }
      }
      for inner in mutants(of: step.then, at: "\(path) > \(step.name)") {
        add(inner.name) { $0[index].then = inner.steps }
      }
      for (outcome, handler) in step.handlers {
        guard case .status(let status) = outcome else { continue }
        for inner in mutants(of: handler, at: "\(path) > \(status.name ?? "")") {
          add(inner.name) { $0[index].handlers[outcome] = inner.steps }
        }
      }
    }
    return result
  }

  /// A write to UserDefaults has no status.
  private func canFail(_ step: Step) -> Bool {
    switch (step.action, step.target.flatMap(place)) {
    case (.read, _), (.verify, _), (_, .keychain), (_, .file): true
    default: false
    }
  }

  /// The step with one attribute left out of its query.
  private func widenings(of step: Step) -> [(String, Step.Action)] {
    guard let target = step.target, case .keychain(var query) = place(of: target) else { return [] }
    // A named place sends its identity and nothing else.
    if target != .mapping(.keychain(query)) { (query.accessible, query.accessControl) = (nil, nil) }
    var changes: [(String, KeychainPlace)] = []
    for (name, key) in [
      ("service", AttributeKey.service), ("account", .account), ("group", .accessGroup),
    ] {
      var wider = query
      if wider.attributes.removeValue(forKey: key) != nil { changes.append((name, wider)) }
    }
    return changes.compactMap { name, wider in
      let target = Step.Target.mapping(.keychain(wider))
      return switch step.action {
      case .read(_, let variable): (name, .read(target, variable: variable))
      case .update(_, let value, let other): (name, .update(target, value: value, set: other))
      case .verify(_, let value): (name, .verify(target, equals: value))
      case .delete: (name, .delete(target))
      default: nil
      }
    }
  }

  private func place(of target: Step.Target) -> Place? {
    switch target {
    case .from(let name): secrets.first { $0.name == name }?.from
    case .to(let name): secrets.first { $0.name == name }?.to
    case .mapping(let place): place
    }
  }
}

extension Step {
  fileprivate var name: String { String("\(action)".prefix { $0 != "(" }) }

  fileprivate var target: Target? {
    switch action {
    case .read(let target, _), .add(let target, _), .update(let target, _, _),
      .verify(let target, _), .delete(let target):
      target
    default: nil
    }
  }
}
