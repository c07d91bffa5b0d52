import Results

/// The report that a person reads in a terminal.
package enum TextReport {
  /// - Parameter artifacts: The archive's folder as the user gave it, for the replay commands.
  package static func render(_ report: RunReport, colour: Bool, artifacts: String? = nil) -> String
  {
    var result = StorageTable.all(in: report).flatMap { $0.lines(colour: colour) }
    for group in report.byEnvironment {
      if report.namesEnvironments {
        result += [Tint.bold.paint("On the \(group.environment.rawValue):", if: colour), ""]
      }
      for scenario in group.scenarios.compactMap({ report.apps == nil ? $0 : $0.besideTable }) {
        let block = lines(
          of: scenario, entries: report.entries(of: scenario), colour: colour, artifacts: artifacts)
        // Long blocks are set off by blank lines; passes stay together.
        let isLong = block.count > 2
        if isLong, result.last?.isEmpty == false { result.append("") }
        result += isLong ? block + [""] : block
      }
      if result.last?.isEmpty == false { result.append("") }
    }
    result.append("\(Tint(report.verdict).paint(report.headline, if: colour))  \(report.tally)")
    return result.map { $0 + "\n" }.joined()
  }

  /// The tables with which `check`'s report begins.
  package static func storage(in report: RunReport, colour: Bool) -> String {
    StorageTable.all(in: report).flatMap { $0.lines(colour: colour) }.map { $0 + "\n" }.joined()
  }

  /// A problem, for a command that goes on in spite of it.
  package static func note(_ problem: Problem) -> String {
    lines(of: problem, "note:", in: "keydrill").map { $0 + "\n" }.joined()
  }

  /// One finding with every one of its calls, as `replay` prints it.
  package static func finding(_ finding: Finding, colour: Bool, artifacts: String? = nil) -> String
  {
    FindingText(
      entry: CauseEntry(finding: finding, standing: Standing(finding, strict: false), others: []),
      colour: colour,
      artifacts: artifacts, showsEveryCall: true
    ).lines.map { $0 + "\n" }.joined()
  }

  private static func lines(
    of scenario: ScenarioResult, entries: [CauseEntry], colour: Bool, artifacts: String?
  ) -> [String] {
    let verdict = Tint(scenario.verdict).paint(scenario.verdict.rawValue.padded(to: 5), if: colour)
    let file = Tint.faint.paint("(\(scenario.file.harmless))", if: colour)
    var lines = ["\(verdict) \(scenario.name.harmless) \(file)"]
    if let summary = summary(of: scenario) { lines.append("      " + summary) }
    lines += (scenario.places ?? []).map { "      " + $0.label }
    if let repeated = scenario.repeatsSummary { lines.append("      " + repeated) }
    for entry in entries {
      lines += [""] + FindingText(entry: entry, colour: colour, artifacts: artifacts).lines
    }
    let remarks =
      scenario.problems.flatMap {
        self.lines(of: $0, Tint.red.paint("error:", if: colour), in: scenario.file.harmless)
      }
      + scenario.notes.flatMap {
        self.lines(of: $0, Tint.cyan.paint("note:", if: colour), in: scenario.file.harmless)
      }
      + (scenario.skipped ?? []).map {
        "\($0.location.label): \(Tint.faint.paint("skipped:", if: colour)) \($0.summary)"
      }
    return lines + (remarks.isEmpty || entries.isEmpty ? remarks : [""] + remarks)
  }

  private static func summary(of scenario: ScenarioResult) -> String? {
    guard let coverage = scenario.coverage else { return nil }
    let failed = scenario.checks(.fail).map(\.rawValue).joined(separator: ", ")
    let passed = scenario.checks(.pass).count
    var parts: [String] = []
    if !failed.isEmpty {
      let accepts = scenario.reproduces.isEmpty ? "allows" : "reproduces"
      let verb = scenario.verdict == .pass ? accepts : "fails"
      parts.append("\(verb) \(failed)")
    } else if scenario.verdict == .pass {
      parts.append("\(counted(passed, "check")) passed")
    }
    return (parts + [coverage]).joined(separator: "; ")
  }

  private static func lines(
    of problem: Problem, _ kind: String, in file: String
  ) -> [String] {
    let message = problem.message.text.harmlessLines
    return ["\(problem.location?.label ?? file): \(kind) \(message.first ?? "")"]
      + message.dropFirst().map { $0.isEmpty ? "" : "  " + $0 }
  }
}

extension ScenarioResult {
  /// What is left to say of it below `check`'s table, if anything is.
  fileprivate var besideTable: ScenarioResult? {
    var rest = self
    (rest.places, rest.skipped) = (nil, nil)
    return verdict == .pass && findings.isEmpty && notes.isEmpty ? nil : rest
  }
}
