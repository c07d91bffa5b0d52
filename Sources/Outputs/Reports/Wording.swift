import Drill
import Results

/// A number with its noun: "1 launch", "2 launches".
package func counted(_ number: Int, _ noun: String) -> String {
  let plural = noun + (noun.hasSuffix("ch") ? "es" : "s")
  return "\(number) \(number == 1 ? noun : plural)"
}

extension Location {
  var label: String { line > 0 ? "\(file.harmless):\(line)" : file.harmless }
}

extension ObservedPlaces {
  var label: String {
    let route =
      from == to ? "stays at \(from.harmless)" : "moves from \(from.harmless) to \(to.harmless)"
    return "'\(secret.harmless)' \(route)"
  }
}

extension CallRecord {
  var statusLabel: String {
    // Defaults and files have no status codes of their own, so they borrow the keychain's.
    if status == -25_300, statusName == nil { return "absent" }
    return status == 0 ? "ok" : "\(status)\(statusName.map { " " + $0.harmless } ?? "")"
  }
}

extension Finding {
  /// The message, and before it the release that had this problem already.
  var headline: String { (alreadyIn.map { "already in \($0.text): " } ?? "") + message.text }

  /// `saved` and `asked`, each with the words that lead up to it.
  var placeRows: [(title: String, place: String)] {
    let release = path.dropLast().last?.harmless ?? "the old build"
    return [("\(release) saves it at", saved), ("this code asks at", asked)]
      .compactMap { title, place in place.map { (title, $0.harmless) } }
  }

  /// Whether it happens with no fault, on a device to which nothing else was done.
  var needsNothing: Bool { faults.isEmpty && setup.isEmpty }

  var advice: String { help?.text ?? check.wording.remedy }
  var explainCommand: String? { defect.map { "keydrill explain \($0.harmless)" } }

  func replayCommand(artifacts: String?) -> String {
    let command = "keydrill replay \(self.case.harmless)"
    guard let artifacts, artifacts != "artifacts" else { return command }
    let isPlain = artifacts.allSatisfy { $0.isLetter || $0.isNumber || "/._-".contains($0) }
    let quoted = "'" + artifacts.replacingScalars { $0 == "'" ? #"'\''"# : nil } + "'"
    return "\(command) --artifacts \((isPlain ? artifacts : quoted).harmless)"
  }
}

extension ScenarioResult {
  /// How much was tried, and so how much a pass is worth. Nil when nothing ran.
  var coverage: String? {
    guard explored.launches > 0 else { return nil }
    let launches = counted(explored.launches, "launch")
    guard environment == .model else {
      let system = osVersion.map { " (\($0.harmless))" } ?? ""
      return "\(launches) on a \(environment.rawValue)\(system), no faults injected"
    }
    let reach =
      explored.closed
      ? "any number of faults"
      : explored.depth == 0 ? "no faults" : "up to \(counted(explored.depth, "fault"))"
    let finished = verdict == .incomplete ? "finished with " : ""
    return "\(launches), \(counted(explored.states, "state")), \(finished)\(reach)"
  }

  /// The checks with one status, in the order in which they are declared.
  func checks(_ status: CheckStatus) -> [Check] { Check.allCases.filter { checks[$0] == status } }
}

extension RunReport {
  /// The scenarios of each environment that has any.
  var byEnvironment: [(environment: Environment, scenarios: [ScenarioResult])] {
    Environment.allCases.map { place in (place, scenarios.filter { $0.environment == place }) }
      .filter { !$0.1.isEmpty }
  }

  /// Whether results must say where they ran, which goes without saying for the model alone.
  var namesEnvironments: Bool { scenarios.contains { $0.environment != .model } }

  var headline: String {
    switch verdict {
    case .pass: "PASS"
    case .fail: "FAIL"
    case .incomplete, .error: "NO VERDICT"
    }
  }

  /// Such as "3 scenarios: 2 passed, 1 failed; 1 warning".
  var tally: String {
    let outcomes = byEnvironment.map { group in
      (namesEnvironments ? group.environment.rawValue + " " : "") + Self.tally(group.scenarios)
    }
    let extras = [Standing.warning, .known, .allowed].compactMap { standing -> String? in
      let count = scenarios.flatMap(entries).count { $0.standing == standing }
      return count == 0
        ? nil : counted(count, standing == .warning ? "warning" : standing.rawValue + " finding")
    }
    let total = counted(scenarios.count, "scenario")
    return scenarios.isEmpty ? total : "\(total): \((outcomes + extras).joined(separator: "; "))"
  }

  private static func tally(_ scenarios: [ScenarioResult]) -> String {
    let words: [(Verdict, String)] = [
      (.pass, "passed"), (.fail, "failed"), (.incomplete, "incomplete"), (.error, "could not run"),
    ]
    return words.compactMap { verdict, word in
      let count = scenarios.count { $0.verdict == verdict }
      return count == 0 ? nil : "\(count) \(word)"
    }.joined(separator: ", ")
  }
}
