import Declarations
import SyntaxFacts

/// Rewrites a write and the statements around it, so that nothing is removed or marked until it has worked.
struct StepsWriter {
  /// How a call says that it has failed.
  private enum Signal {
    case error
    case flag
    case status
    case none
  }

  private let steps: MoveSteps
  private let file: SourceText
  private let call: String
  private let signal: Signal

  private var statement: String { file.code(of: steps.write.range) }

  init(_ steps: MoveSteps) {
    self.steps = steps
    file = SourceText(steps.body.entity.file)
    call = file.code(of: steps.access.range)
    let callee = steps.access.callees.first
    let signals: [String?: Signal] = ["Bool": .flag, "OSStatus": .status]
    if callee?.has(.canThrow) == true {
      signal = .error
    } else if steps.access.link?.name.hasPrefix("SecItem") == true {
      signal = .status
    } else {
      signal = steps.access.isAssignment ? .none : signals[callee?.detail.result?.name] ?? .none
    }
  }

  /// `dropped` are deletes that are not needed. With `read`, it keeps a newer value and reads the copy back.
  func edits(dropping dropped: [Statement], verifyingWith read: Access?) -> [TextEdit] {
    let moved = steps.early.filter { early in !dropped.contains { $0.range == early.range } }
    let removals = (dropped + moved).map { file.removing($0.range) }
    let deferred = moved.flatMap { $0.form == .compound ? $0.blocks.flatMap(\.statements) : [$0] }
    // "Done" is recorded last of all.
    let ordered = deferred.filter { !Self.isMark($0) } + deferred.filter(Self.isMark)
    let after = ordered.map { file.code(of: $0.range) }
    // The old copy must go even when an earlier launch has made the new one.
    let last = (steps.absenceTest ?? steps.late.last ?? steps.write).range
    let rest = after.isEmpty ? [] : [file.adding(after.joined(separator: "\n"), below: last)]
    let isGuard = statement.hasPrefix("guard ")
    guard isBare || (isGuard && read != nil), !after.isEmpty || steps.isFollowedUp else {
      return removals + rest
    }
    if let exit, let lines = guarded(leavingBy: exit, verifyingWith: read) {
      // A write that is read back comes with a test of its own.
      let replaced = (read == nil ? nil : steps.absenceTest) ?? steps.write
      let checked = file.replacing(replaced.range, with: lines.joined(separator: "\n"))
      return removals + [checked] + rest + exits(by: exit)
    }
    let lines = steps.late.map { file.code(of: $0.range) } + after
    guard steps.absenceTest == nil, !lines.isEmpty,
      let block = enclosing(lines, verifyingWith: read)
    else { return [] }
    return removals + [file.replacing(steps.write.range.lowerBound..<last.upperBound, with: block)]
  }

  /// The write and what depends on it as one statement, for a body that has other work to go on with.
  private func enclosing(_ lines: [String], verifyingWith read: Access?) -> String? {
    guard let read else { return success.map { .block("if " + $0, lines) } }
    guard signal == .error, isBare, read.callees.first?.has(.canThrow) == true else { return nil }
    let value = "try " + read.caller.file.text(of: read.range)
    let verified = "guard \(value) \(expectation(of: read)) else { break move }"
    let copy = String.block("if \(value) == nil", ["try " + call, verified])
    return .block("move: do", [copy] + lines)
      + .block(" catch", ["// The old copy stays, so the move is tried again."])
  }

  /// Makes each `catch` that would go on to the removal give up instead.
  private func exits(by exit: String) -> [TextEdit] {
    (steps.handlers ?? []).compactMap { handler in
      guard let last = handler.statements.last else { return TextEdit(handler.range, " \(exit) ") }
      return last.form == .exit ? nil : file.adding(exit, below: last.range)
    }
  }

  private static func isMark(_ statement: Statement) -> Bool {
    let name = statement.references.first?.links.last?.name
    return statement.form == .assignment || name == "set" || name == "setValue"
  }

  /// Whether the statement is the write and no more, so that nothing looks at its result.
  private var isBare: Bool {
    let lead = file[steps.write.range.lowerBound..<steps.access.range.lowerBound]
    let isWhole = steps.write.range.upperBound == steps.access.range.upperBound
    return steps.access.isAssignment
      || (isWhole && lead.wholeMatch(of: /(let\s+)?(_\s*=\s*)?(try[?!]?\s+)?/) != nil)
  }

  /// The statement that gives up on the move.
  private var exit: String? {
    guard steps.mayReturn else { return nil }
    guard steps.body.givesValue else { return steps.body.emptyReturn }
    // A read that moves on the way still has its value to give.
    let last = (steps.access.mention?.enclosing.last?.blocks ?? [steps.body.block])
      .first { $0.range.contains(steps.write.range.lowerBound) }?.statements.last
    let result = last.map { file.code(of: $0.range) }
    return result.flatMap { $0.hasPrefix("return ") && $0 != "return true" ? $0 : nil }
      ?? steps.body.emptyReturn
  }

  private var success: String? {
    switch signal {
    case .error: "(try? \(call)) != nil"
    case .flag: call
    case .status: "[errSecSuccess, errSecDuplicateItem].contains(\(call))"
    case .none: nil
    }
  }

  private var passesErrorsOn: Bool {
    steps.handlers != nil || (steps.body.canThrow && !steps.body.givesValue)
  }

  private func guarded(leavingBy exit: String, verifyingWith read: Access?) -> [String]? {
    let checked: String
    if !isBare {
      checked = statement
    } else if signal == .error, passesErrorsOn {
      checked = "try " + call
    } else if let success {
      checked = "guard \(success) else { \(exit) }"
    } else {
      guard read != nil else { return nil }
      checked = statement
    }
    guard let read else { return [checked] }
    let text = read.caller.file.text(of: read.range)
    let canThrow = read.callees.first?.has(.canThrow) == true
    let value = canThrow ? "try " + text : text
    let verified = "guard \(value) \(expectation(of: read)) else { \(exit) }"
    guard canThrow, !passesErrorsOn else {
      return [.block("if \(value) == nil", [checked, verified])]
    }
    let copy = String.block(
      "if \(value) == nil", [signal == .error && isBare ? "try " + call : checked, verified])
    return [.block("do", [copy]) + .block(" catch", [exit])]
  }

  /// That it gives the value, where the read and the write have one type. Or else that it gives any.
  private func expectation(of read: Access) -> String {
    let given = steps.values(besides: read)
    let type = read.callees.first?.detail.result?.name
    let isComparable = ["Data", "String"].contains(type) && given.count == 1
    let parameters = steps.access.callees.first?.detail.parameters ?? []
    let arguments = (steps.access.span?.arguments ?? []).map { file[$0] }
    let hasType = zip(parameters, arguments).contains { $1 == given.first && $0.type.name == type }
    return isComparable && hasType ? "== " + given[0] : "!= nil"
  }
}
