import Declarations
import Foundation

/// A piece of Swift that calls the app's code. What it is, a writer or a reader, shows when it runs.
package final class Probe {
  package enum Kind {
    /// A call of a declaration.
    case direct
    /// A call of a wrapper, on one of its instances or with one of its keys, for want of anything better.
    case onInstance
    /// One access, taken out of the code around it.
    case lifted(Access)
    /// No call at all, but a look at what the launch's own call of a declaration has filled in.
    case look
    /// What iOS calls when it starts the app, with or without a user.
    case launch
    /// What runs when a screen appears.
    case screen

    var isOnInstance: Bool {
      if case .onInstance = self { true } else { false }
    }
  }

  /// How far a probe is from what the app itself does.
  package enum Distance: CaseIterable, Comparable {
    case direct
    case lifted
    case onInstance
  }

  /// Where to look for what it has read.
  package enum Outcome {
    /// The value of `call`.
    case returned
    /// An expression for what the call has filled in, such as its receiver.
    case left(String)
    case nothing
  }

  /// The same in two versions of the app while the declaration keeps its name.
  package internal(set) var key: String
  package let kind: Kind
  package let entity: Entity
  /// The statements before the call.
  package let prelude: [String]
  package let call: String
  package let outcome: Outcome
  /// The accesses that it makes itself.
  package let accesses: [Access]
  /// The names of the texts that it takes, such as `grant.accessToken`.
  package let inputs: [String]
  /// Whether a caller chooses something that it may store, be that only a flag.
  package var takesValue: Bool = false
  /// The same save with other made-up cases, flags, numbers, dates and bytes.
  package var variants: [Probe] = []
  /// Whether it is a lifted access that has its encoding or its decoding with it.
  package var codesValue: Bool = false
  /// Whether it is a whole move, lifted out of a long function that has many other steps.
  package var isExcerpt: Bool = false
  /// Whether it is a screen that only some users may come to.
  package var isSideScreen: Bool = false
  /// Whether it was taken out of a condition that may hold for no user.
  package var isConditional: Bool = false
  /// Whether its receiver is one of several, which the app makes through code that the update has changed.
  package var isOnRemadeStore: Bool = false

  init(
    key: String, kind: Kind, entity: Entity, accesses: [Access], prelude: [String] = [],
    call: String,
    outcome: Outcome
  ) {
    self.key = key
    self.kind = kind
    self.entity = entity
    self.accesses = accesses
    self.prelude = prelude
    self.call = call
    self.outcome = outcome
    inputs = Hole.names(in: (prelude + [call]).joined())
  }

  package var title: String { entity.title }

  package var effects: StorageEffects { accesses.map(\.effects).union }

  package var isLifted: Bool {
    if case .lifted = kind { true } else { false }
  }

  package var isDirect: Bool {
    if case .direct = kind { true } else { false }
  }

  package var distance: Distance {
    switch kind {
    case .direct, .look, .launch, .screen: .direct
    case .lifted: .lifted
    case .onInstance: .onInstance
    }
  }

  package var isLook: Bool {
    if case .look = kind { true } else { false }
  }

  /// For a call that fills in its receiver. A second call can succeed where the launch's came too early.
  package var look: Probe? {
    guard isDirect, case .left("(receiver)") = outcome, inputs.isEmpty else { return nil }
    let reads = accesses.filter { $0.effects.overlaps(.reads) }
    return Probe(
      key: "after " + key, kind: .look, entity: entity, accesses: reads, prelude: prelude,
      call: "()", outcome: outcome)
  }

  package var isScreen: Bool {
    if case .screen = kind { true } else { false }
  }

  package var returnsValue: Bool {
    if case .returned = outcome { true } else { false }
  }

  /// Its statements, and the expression that then gives its result. `text` spells each input.
  package func code(giving text: (String) -> String) -> (statements: [String], result: String?) {
    let before = prelude.map { Hole.fill($0, with: text) }
    let made = "try await " + Hole.fill(call, with: text)
    switch outcome {
    case .returned: return (before, made)
    case .left(let expression): return (before + [made], expression)
    case .nothing: return (before + [made], nil)
    }
  }

  /// Statements that were lifted out of their declaration, as one expression.
  static func call(running statements: String) -> String {
    "{ @MainActor () async throws -> Void in\n\(statements)\n}()"
  }

  /// As the body of a function that is given `input`.
  package var body: String {
    let (statements, result) = code { "input[\(inputs.firstIndex(of: $0) ?? 0)]" }
    return (statements + ["return " + (result ?? "nil")]).joined(separator: "\n")
  }
}

extension Probe: Hashable {
  package static func == (left: Probe, right: Probe) -> Bool { left === right }

  package func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}

/// The mark in a probe's text where an expression of type `String` goes.
enum Hole {
  /// A character for private use, which no source has outside a string.
  private static let mark: String = "\u{F8F0}"

  static func named(_ name: String) -> String { mark + name + mark }

  static func names(in text: String) -> [String] {
    var seen: Set<String> = []
    return text.components(separatedBy: mark).enumerated()
      .filter { !$0.offset.isMultiple(of: 2) && seen.insert($0.element).inserted }.map(\.element)
  }

  static func fill(_ text: String, with spelling: (String) -> String) -> String {
    text.components(separatedBy: mark).enumerated()
      .map { $0.offset.isMultiple(of: 2) ? $0.element : spelling($0.element) }.joined()
  }
}
