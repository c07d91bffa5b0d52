import Drill
import Masking
import Results

/// One scenario's part of the HTML report.
struct ScenarioSection {
  var scenario: ScenarioResult
  var entries: [CauseEntry]
  /// The anchor, which holds nothing that a user wrote.
  var id: String
  var strict: Bool
  var artifacts: String?

  /// The entries of "What to fix".
  var repairs: [Markup] {
    links(.error)
      + scenario.obstacles(strict: strict).map { problem in
        """
        <li><a href="#\(id)">\(problem.message.text.harmlessLines.first ?? "")</a>
        <span class="quiet">\(problem.location?.label ?? scenario.file.harmless) · \(scenario.title)</span></li>

        """
      }
  }

  /// The anchor of each entry, with the findings that it stands for.
  var articles: [(anchor: String, findings: [Finding])] {
    entries.enumerated().map { ("\(id)f\($0 + 1)", [$1.finding] + $1.others) }
  }

  func links(_ standing: Standing) -> [Markup] {
    entries.enumerated().compactMap { index, entry in
      guard entry.standing == standing else { return nil }
      let finding = entry.finding
      return """
        <li><a href="#\(id)f\(index + 1)">\(finding.impact ?? finding.message)</a>
        <span class="quiet">\(finding.location.label) · \(finding.check.rawValue) · \(scenario.title)</span>
        <span>\(Markup(prose: finding.advice))</span></li>

        """
    }
  }

  func markup(isAlone: Bool) -> Markup {
    let hasWarning = !scenario.findings(.warning, strict: strict).isEmpty
    let isOpen = isAlone || hasWarning || scenario.verdict != .pass
    let verdict = scenario.verdict
    let facts = [scenario.file.harmless, builds, scenario.coverage].compactMap(\.self)
    let repeated: Markup? = scenario.repeatsSummary.map { "<p>Its findings are \($0).</p>" }
    return """
      <details class="scenario" id="\(id)"\(isOpen ? " open" : "")>
      <summary><span class="tag \(verdict.rawValue)">\(Markup.symbol(for: verdict)) \(verdict.rawValue)</span> \(scenario.name)</summary>
      <p class="quiet">\(facts.joined(separator: " · "))</p>
      \(scenario.problems.map { remark($0, kind: "error") })\(scenario.notes.map { remark($0, kind: "note") })
      \((scenario.places ?? []).map { "<p>\($0.label)</p>" })
      <ul class="checks">\(checks)</ul>
      \(entries.enumerated().map { article($1, number: $0 + 1) })
      \(grid)
      \(repeated)\(skippedCalls)
      </details>

      """
  }

  /// What faults do says nothing about an update that fails without any.
  private var grid: Markup? {
    let errors = scenario.findings(.error, strict: strict)
    let isFaultless = !errors.isEmpty && errors.allSatisfy(\.faults.isEmpty)
    return isFaultless || errors.contains(where: \.needsNothing)
      ? nil : FaultGrid(rows: scenario.grid).markup
  }

  private var builds: String? {
    let names = scenario.builds.map { build in
      build.id.harmless + (build.commit.map { " (\($0.prefix(8)))" } ?? "")
    }
    return names.isEmpty ? nil : names.joined(separator: " → ")
  }

  private var checks: [Markup] {
    let symbols: [(CheckStatus, String)] = [(.fail, "✕"), (.warn, "!"), (.pass, "✓")]
    let applied: [Markup] = symbols.flatMap { status, symbol in
      scenario.checks(status).map { check in
        "<li class=\"tag \(status.rawValue)\" title=\"\(check.wording.summary)\">\(symbol) \(check.rawValue)</li>"
      }
    }
    let skipped = scenario.checks(.skipped).map(\.rawValue).joined(separator: ", ")
    return applied + (skipped.isEmpty ? [] : ["<li class=\"quiet\">skipped: \(skipped)</li>"])
  }

  private var skippedCalls: [Markup] {
    (scenario.skipped ?? []).map { "<pre>\($0.location.label): skipped: \($0.summary)</pre>\n" }
  }

  private func remark(_ problem: Problem, kind: String) -> Markup {
    let place = problem.location.map { $0.label + ": " } ?? ""
    let text = problem.message.text.harmlessLines.joined(separator: "\n")
    return "<pre>\(place)\(kind): \(text)</pre>\n"
  }

  private func places(of finding: Finding) -> Markup? {
    let sides: [Markup] = finding.placeRows.map {
      "<div><span class=\"quiet\">\($0)</span><code>\($1)</code></div>"
    }
    return sides.isEmpty ? nil : "<div class=\"sides\">\(sides)</div>"
  }

  /// The line at fault, below the one that the release has in its place.
  private func source(of finding: Finding) -> Markup? {
    guard let line = finding.sourceLine else { return nil }
    let number = String(finding.location.line)
    guard let previous = finding.previousLine else { return "<pre>\(number) | \(line)</pre>" }
    let gap = String(repeating: " ", count: number.count)
    return """
      <pre><del class="pass">\(gap) − \(previous)</del><ins class="fail">\(number) + \(line)</ins></pre>
      """
  }

  private func article(_ entry: CauseEntry, number: Int) -> Markup {
    let (finding, standing) = (entry.finding, entry.standing)
    let tone =
      switch standing {
      case .error: "fail"
      case .warning: "warn"
      case .known, .allowed, .reproduced: "skipped"
      }
    let path = finding.path.map(\.harmless).joined(separator: " → ")
    var facts: [(String, Markup)] = finding.setup.map { ("Given", "\($0)") }
    if let commit = finding.changedIn { facts.append(("Changed in", "\(commit)")) }
    facts += finding.frames.map { frame in
      ("Through", "<code>\(frame.label)</code> \(frame.function?.text ?? "")")
    }
    facts += finding.assumes.map { ("Assumes", "\($0)") }
    if let reason = finding.allowed { facts.append(("Allowed", "\(reason)")) }
    if let also = entry.also { facts.append(("Also", "\(also)")) }
    facts.append(("Fix", Markup(prose: finding.advice)))
    if let waiver = finding.waiver { facts.append(("Waive", "<code>\(waiver)</code>")) }
    if let command = finding.explainCommand { facts.append(("Explain", "<code>\(command)</code>")) }
    let impact: Markup? = finding.impact.map { "<p>\($0)</p>" }
    facts.append(("Replay", "<code>\(finding.replayCommand(artifacts: artifacts))</code>"))
    let origin = [finding.location.label, finding.check.rawValue, path].filter { !$0.isEmpty }
    return """
      <article id="\(id)f\(number)">
      <h3><span class="tag \(tone)">\(standing.rawValue)</span> \(Markup(prose: finding.headline))</h3>
      <p class="quiet">\(origin.joined(separator: " · "))</p>
      \(impact)\(places(of: finding))\(source(of: finding))
      \(TimelineTable(finding).markup)
      <dl>\(facts.map { "<dt>\($0)</dt><dd>\($1)</dd>" })</dl>
      </article>

      """
  }
}
