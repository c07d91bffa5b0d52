import Apps
import Archive
import Basics
import Checking
import Gate
import OSSupport
import Results

/// `keydrill fix` for one app: tries candidates until the patched tree passes the check.
package struct Repair {
  package enum Outcome {
    /// The check finds no error, or none with the cause that was named.
    case nothingToFix
    /// `remaining` is what the check still says, of other causes than the one that was named.
    case patch(Patch, remaining: [String])
  }

  /// A tree, and what the check says of it.
  private struct Attempt {
    let patch: Patch
    let check: UpdateCheck
    let review: Review
    /// Holds the check's files for as long as it may read them.
    let folder: TemporaryFolder
  }

  /// Each is a whole check, with its compile.
  private static let mostAttempts: Int = 12

  private let app: CheckedApp
  private let options: CheckOptions
  private let gate: Gate
  private let onAttempt: (_ summary: String) -> Void
  private var tried: Set<[String: String]> = []
  private var rejections: [String] = []
  /// Whether the first check ended at a plain loss, before it came to its doubts.
  private var hasHiddenDoubts: Bool = false
  /// What the check says without a patch.
  private var earlier: [Review] = []

  /// `onAttempt` is told what each candidate does, before it is checked.
  package init(
    _ app: CheckedApp, options: CheckOptions, gate: Gate,
    onAttempt: @escaping (_ summary: String) -> Void
  ) {
    self.app = app
    self.options = options
    self.gate = gate
    self.onAttempt = onAttempt
  }

  /// `cause` is a finding's id, a secret or a defect. Throws `NoVerdict` if no patch passes.
  package mutating func run(cause: String?) throws -> Outcome {
    var current = try unpatched()
    let goal = Goal(current.review, cause: cause)
    (earlier, hasHiddenDoubts) = ([current.review], current.check.isCutShort)

    guard !goal.errors(in: current.review).isEmpty else {
      if let doubt = current.review.doubts.first { throw doubt }
      return .nothingToFix
    }
    while let next = try improve(current, towards: goal) {
      current = next
      guard goal.errors(in: next.review).isEmpty else { continue }
      guard cause != nil || next.review.doubts.isEmpty else { throw unproven(next, goal: goal) }
      return .patch(next.patch, remaining: next.review.lines)
    }
    throw failure(at: current, goal: goal)
  }

  /// A finding's id comes from the name of its scenario's file, so these are written as `check` does.
  private func unpatched() throws -> Attempt {
    let folder = try TemporaryFolder()
    let archive = try Archive.openForNewRun(Paths.join(folder.path, Archive.defaultFolder))
    let recorder = StoryRecorder(archive: archive, finder: ScenarioFinder()) { _ in }
    let check = try UpdateCheck(app, options: options, gate: gate, record: recorder)
    return Attempt(patch: Patch(), check: check, review: try Review(check), folder: folder)
  }

  /// The first candidate that ends all the errors, or else the one that ends the worst and leaves fewest.
  private mutating func improve(_ current: Attempt, towards goal: Goal) throws -> Attempt? {
    let errors = goal.errors(in: current.review)
    var partial: Attempt?
    for candidate in try Trouble(errors, in: current.check)?.candidates() ?? [] {
      let patch = try current.patch.adding(candidate)
      guard tried.count < Self.mostAttempts, tried.insert(patch.contents).inserted else { continue }
      onAttempt(candidate.summary)
      guard let next = try attempt(patch, goal: goal) else { continue }
      let left = goal.errors(in: next.review)
      guard let first = left.first else { return next }
      rejections.append("one that \(candidate.summary), but then: \(first.message)")
      let own = left.filter { $0.secret.map { candidate.secrets.contains($0.text) } ?? true }
      // What is left is another candidate's to end.
      if own.isEmpty { return next }
      let hasEndedWorst = !left.contains { $0.kind == errors[0].kind }
      let fewest = partial.map { goal.errors(in: $0.review).count } ?? .max
      if hasEndedWorst, left.count < fewest { partial = next }
    }
    return partial
  }

  /// Nil for a patch that is no fix, whatever errors it ends.
  private mutating func attempt(_ patch: Patch, goal: Goal) throws -> Attempt? {
    let folder = try TemporaryFolder()
    let objection: String
    do {
      let patched = try app.reading(patch.copy(into: folder.path))
      let check = try UpdateCheck(patched, options: options, gate: gate, record: nil)
      let review = try Review(check)
      guard let found = try newDoubt(in: review)?.message ?? goal.objection(to: review) else {
        return Attempt(patch: patch, check: check, review: review, folder: folder)
      }
      objection = found
    } catch let error as NoVerdict {
      objection = error.message.firstLine
    } catch let error as InputError {
      objection = error.message.firstLine
    }
    if let request = gate.drill.stopRequest() { throw request }
    rejections.append("one that \(patch.summaries.last ?? ""), but then: \(objection)")
    return nil
  }

  /// One that the tree does not have without the patch.
  private mutating func newDoubt(in review: Review) throws -> NoVerdict? {
    if hasHiddenDoubts, !review.doubts.isEmpty {
      var (whole, quick) = (options, gate)
      (whole.stopsAtPlainLoss, quick.drill.options.depth) = (false, 0)
      earlier.append(try Review(UpdateCheck(app, options: whole, gate: quick, record: nil)))
      hasHiddenDoubts = false
    }
    return review.doubts.first { doubt in !earlier.contains { $0.has(doubt) } }
  }

  private func failure(at current: Attempt, goal: Goal) -> NoVerdict {
    let error = goal.errors(in: current.review)[0]
    let opening = tried.isEmpty ? "keydrill cannot write a patch for this" : "no patch ends this"
    var lines = ["\(opening): \(error.message)"] + rejections.distinct.map { "tried: " + $0 }
    lines += [error.help].compactMap { $0.map { "help: \($0)" } }
    lines += goal.ended(in: current.review).map {
      "help: 'keydrill fix \($0.case)' is for this alone: \($0.message)"
    }
    return NoVerdict(lines.joined(separator: "\n"), at: error.location.position)
  }

  private func unproven(_ attempt: Attempt, goal: Goal) -> NoVerdict {
    let advice = goal.ended(in: attempt.review).map {
      "help: 'keydrill fix \($0.case)' prints the patch all the same"
    }
    let opening = "a patch ends every error, but the check has no verdict, with it or without:"
    return NoVerdict(([opening] + attempt.review.lines + advice.prefix(1)).joined(separator: "\n"))
  }
}

extension String {
  var firstLine: String { String(prefix { $0 != "\n" }) }
}
