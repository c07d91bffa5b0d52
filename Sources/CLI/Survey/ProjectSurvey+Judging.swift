import Basics
import Discovery
import Drill
import Foundation
import Gate
import Masking
import OSSupport
import Results
import Scenarios
import Wire

extension ProjectSurvey {
  /// What to inject in turn when faults lead a launch to a stop. A launch before the first unlock
  /// finds no flag set, and so runs every step that the flags keep it from.
  private static let narrowerFaults: [[FaultKind]] = [
    FaultKind.allCases.filter { $0 != .beforeFirstUnlock && $0 != .lockedNotFound },
    [.crash, .error], [.crash],
  ]

  /// Writes each migration as a scenario into `folder`, where `replay` finds it. Gives their paths.
  package func writeScenarios(to folder: String) throws -> [String] {
    var taken: [String: Int] = [:]
    return try migrations.map { migration in
      let words = migration.title.split { !$0.isASCII || !($0.isLetter || $0.isNumber) }
      let name = String(words.joined(separator: "-").prefix(100))
      taken[name, default: 0] += 1
      let suffix = taken[name].flatMap { $0 > 1 ? "-\($0)" : nil } ?? ""
      let path = Paths.join(folder, name + suffix + ".yaml")
      try write(migration, faults: nil, to: path)
      return path
    }
  }

  /// Drills a migration as the scenario that `writeScenarios` put at `path`.
  package func judge(_ migration: FoundMigration, at path: String, with gate: Gate) throws
    -> Judgement
  {
    let build = migration.build
    var gate = gate
    gate.compiled = CompiledBuild(build.whole, launching: build[migration.entry])
    var judgement = try examine(migration, at: path, with: gate)
    judgement.result.places = rows(of: migration)
    for secret in migration.secrets where secret.move.keepsSource && !secret.move.from.isInKeychain
    {
      let message = "'\(secret.name)' also stays outside the keychain, which is taken to be meant"
      judgement.result.notes.append(Problem(Mask(secrets: []).hide(message)))
    }
    if !build.unvouched.isEmpty {
      let options = build.unvouched.map { "--skip " + $0 }.joined(separator: " ")
      let message =
        "to reach this migration, keydrill passed over code that it cannot run\n"
        + "help: if no secret depends on that code, say so with " + options
      judgement.result.problems.append(Problem(Mask(secrets: []).hide(message)))
      if judgement.result.verdict == .pass { judgement.result.verdict = .incomplete }
    }
    return judgement
  }

  /// The gaps, as a result of their own if any of them takes the verdict away, or else as notes.
  package func addGaps(to results: inout [ScenarioResult]) {
    let mask = Mask(secrets: [])
    func problems(required: Bool) -> [Problem] {
      gaps.filter { $0.isRequired == required }.map {
        Problem(mask.hide($0.message), at: Location($0.position, mask: mask))
      }
    }
    var missing = problems(required: true)
    if migrations.isEmpty {
      let advice =
        "no move of a secret was found, so nothing was judged\n"
        + "help: give the code that migrates with --launch, or write a scenario"
      missing.append(Problem(mask.hide(advice)))
    }
    if !missing.isEmpty {
      var result = ScenarioResult(
        name: "code that was not judged", file: mask.hide(target.path), verdict: .incomplete)
      result.problems = missing
      results.append(result)
    }
    guard !results.isEmpty else { return }
    results[results.count - 1].notes += problems(required: false)
  }

  /// Each secret's places, as findings name them.
  func rows(of migration: FoundMigration) -> [ObservedPlaces] {
    let mask = Mask(secrets: migration.secrets.map { SecretBytes(utf8: $0.move.sample) })
    return migration.secrets.map { secret in
      var to = secret.move.to.label(for: target.client)
      if case .keychain(let item) = secret.move.to, let accessible = item.accessible {
        to += " (\(accessible.name))"
      }
      if secret.move.keepsSource { to += ", keeping the old copy" }
      return ObservedPlaces(
        secret: mask.hide(secret.name), from: mask.hide(secret.move.from.label(for: target.client)),
        to: mask.hide(to))
    }
  }

  /// A loss that fewer kinds of fault show is a loss all the same, but their pass is no verdict.
  private func examine(_ migration: FoundMigration, at path: String, with gate: Gate) throws
    -> Judgement
  {
    var whole = gate.examine(path)
    // The user did not write this scenario, so nothing in it is their mistake.
    for index in whole.result.problems.indices { whole.result.problems[index].isBadInput = false }
    guard whole.result.verdict == .error else { return whole }
    for kinds in Self.narrowerFaults {
      try write(migration, faults: kinds, to: path)
      var part = gate.examine(path)
      guard part.result.verdict != .error else { continue }
      part.result.problems += whole.result.problems
      if part.result.verdict == .pass { part.result.verdict = .incomplete }
      return part
    }
    return whole
  }

  private func write(_ migration: FoundMigration, faults: [FaultKind]?, to path: String) throws {
    let draft = try ScenarioDraft(migration, of: target, faults: faults, at: path)
    for (path, text) in draft.files { try AtomicFile.write(Data(text.utf8), to: path) }
  }
}
