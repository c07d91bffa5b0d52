import Basics
import Wire

/// One step of a build that is described in YAML.
package struct Step: Sendable {
  package enum Action: Sendable {
    /// `variable` is `value` when the scenario gives no `as`.
    case read(Target, variable: String)
    case add(Target, value: Operand)
    case update(Target, value: Operand?, set: Target?)
    case verify(Target, equals: Operand)
    case delete(Target)
    /// Writes the marker: this version, or the marker's own value when nil.
    case mark(Int64?)
    /// Runs `then` if the marker is at least this version (its own value when nil).
    case ifMarked(Int64?, else: [Step])
    case move(secret: String)
    case stop
    case proceed
  }

  /// The place that a step addresses.
  package enum Target: Hashable, Sendable {
    case from(secret: String)
    case to(secret: String)
    /// Sent exactly as written.
    case mapping(Place)
  }

  package enum Operand: Hashable, Sendable {
    /// Text, or a Bool or a number for UserDefaults.
    case literal(StoredValue)
    /// `$NAME`: a variable, `$new` in a write, or a secret in any build but the last.
    case variable(String)
    case random
    /// Text with `${NAME}` inside it: these parts, joined.
    case text([Operand])
  }

  /// A failure that a `catch` can name.
  package enum Outcome: Hashable, Sendable {
    case status(Status)
    case mismatch
    /// Whatever no other entry of the same `catch` names.
    case any
  }

  package var action: Action
  package var position: SourcePosition
  package var then: [Step]
  /// `continue` is an empty list, and `stop` a list of that one step.
  package var handlers: [Outcome: [Step]]

  package init(
    _ action: Action, at position: SourcePosition, then: [Step] = [],
    handlers: [Outcome: [Step]] = [:]
  ) {
    self.action = action
    self.position = position
    self.then = then
    self.handlers = handlers
  }
}
