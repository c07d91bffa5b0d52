import Drill
import Gate
import Masking
import Results
import Scenarios

/// Drills a story, and tells what the baseline does too from what the update did.
struct StoryJudge {
  /// What to inject in turn when faults lead a launch to a stop. A launch before the first unlock
  /// finds no flag set, and so runs every step that the flags keep it from.
  private static let narrowerFaults: [Set<FaultKind>] = [
    Set(FaultKind.allCases).subtracting([.beforeFirstUnlock, .lockedNotFound]), [.crash, .error],
    [.crash], [],
  ]
  /// Some user has yet to make a move, however old it is, so these stay errors there.
  private static let lossChecks: Set<Check> = [
    .readable, .preserved, .recovers, .marker, .completes,
  ]

  let gate: Gate

  /// A loss that fewer kinds of fault show is a loss all the same. `story` is left with those.
  func judge(_ story: inout Story, at file: String) throws -> Judgement {
    let whole = try drill(story, at: file)
    guard whole.result.verdict == .error else { return whole }
    var narrowed = story
    for kinds in Self.narrowerFaults where !narrowed.faults.isSubset(of: kinds) {
      narrowed.faults.formIntersection(kinds)
      var part = try drill(narrowed, at: file)
      guard part.result.verdict != .error else { continue }
      let moves = story.release == nil || part.result.places?.contains { $0.from != $0.to } == true
      if moves {
        part.result.problems += whole.result.problems
        if part.result.verdict == .pass { part.result.verdict = .incomplete }
      } else {
        part.result.notes += whole.result.problems.map(Self.note)
      }
      story = narrowed
      return part
    }
    return whole
  }

  private static func note(on stop: Problem) -> Problem {
    let reason = stop.message.text.prefix { $0 != "\n" }
    return Problem(
      Mask(secrets: []).hide("some faults were not followed past this: \(reason)"),
      at: stop.location)
  }

  private func drill(_ story: Story, at file: String) throws -> Judgement {
    var gate = self.gate
    var earlier: [Int?: [Finding]] = [:]
    let depth = gate.drill.options.depth
    gate.drill.precedent = { finding in
      guard let precedent = story.precedent,
        story.release != nil || !Self.lossChecks.contains(finding.check)
      else { return nil }
      // Most old defects need one fault, and that search is a small part of the whole.
      let isShallow = finding.faults.count <= 1 && depth.map { $0 > 1 } != false
      for depth in isShallow ? [1, depth] : [depth] {
        let found =
          try earlier[depth] ?? findings(of: story, replacedBy: precedent, to: depth, at: file)
        earlier[depth] = found
        if found.contains(where: finding.repeats) { return precedent.version.code.id }
      }
      return nil
    }
    var judgement = gate.examine(try story.scenario(at: file), compiled: story.builds)
    // The user did not write this scenario, so nothing in it is their mistake.
    for index in judgement.result.problems.indices {
      judgement.result.problems[index].isBadInput = false
    }
    judgement.inputErrors = []
    return judgement
  }

  private func findings(
    of story: Story, replacedBy precedent: Story.Part, to depth: Int?, at file: String
  ) throws
    -> [Finding]
  {
    var story = story
    (story.update, story.precedent) = (precedent, nil)
    story.process = story.process?.asBefore
    var quiet = self.gate
    quiet.drill.progress = { _ in }
    quiet.drill.options.depth = depth
    return try StoryJudge(gate: quiet).judge(&story, at: file).result.findings
  }
}

extension Finding {
  /// Whether it is the defect that `earlier` shows, which needs no fault that this one does not.
  fileprivate func repeats(_ earlier: Finding) -> Bool {
    check == earlier.check && secret == earlier.secret && defect == earlier.defect
      && Set(earlier.faults.map(\.kind)).isSubset(of: faults.map(\.kind))
  }
}
