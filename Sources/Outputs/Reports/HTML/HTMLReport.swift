import Basics
import Drill
import Results

/// One page with no script and no outside resource: the verdict, what is stored, what to fix, then each scenario.
package enum HTMLReport {
  package static func render(_ report: RunReport, artifacts: String? = nil) -> String {
    let sections = report.scenarios.enumerated().map {
      ScenarioSection(
        scenario: $1, entries: report.entries(of: $1), id: "s\($0 + 1)", strict: report.strict,
        artifacts: artifacts)
    }
    let groups: [Markup] = report.byEnvironment.map { group in
      let members = sections.filter { $0.scenario.environment == group.environment }
      let ordered =
        members.filter { $0.scenario.verdict != .pass }
        + members.filter { $0.scenario.verdict == .pass }
      let isAlone = sections.count == 1
      return """
        <h2>On the \(group.environment.rawValue)</h2>
        \(ordered.map { $0.markup(isAlone: isAlone) })
        """
    }
    let articles = sections.flatMap(\.articles)
    let storage = StorageTable.all(in: report).map {
      StorageSection(table: $0, articles: articles).markup
    }
    let page: Markup = """
      <!DOCTYPE html>
      <html lang="en">
      <head>
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
      <title>keydrill: \(report.headline)</title>
      <style>\(Markup.styleSheet)</style>
      </head>
      <body>
      <header class="\(report.verdict.rawValue)">
      <h1>\(Markup.symbol(for: report.verdict)) \(report.headline)</h1>
      <p>\(answer(of: report))</p>
      <p class="quiet">\(report.tally)</p>
      </header>
      <main>
      \(storage)\(list("What to fix", sections.flatMap(\.repairs)))
      \(list("Warnings", sections.flatMap { $0.links(.warning) }))
      \(groups)
      </main>
      <footer class="quiet">keydrill \(keydrillVersion), seed \(String(report.seed))</footer>
      </body>
      </html>

      """
    return page.html
  }

  private static func answer(of report: RunReport) -> String {
    switch report.verdict {
    case .pass: return "Nothing that was tried fails the gate."
    case .incomplete, .error: return "keydrill could not judge every scenario. This is not a pass."
    case .fail:
      let errors = report.scenarios.flatMap { $0.findings(.error, strict: report.strict) }
      if errors.contains(where: { $0.check == .readable && $0.needsNothing }) {
        return "After this update, the app cannot read a secret that its users have."
      }
      let isLoss = errors.contains { $0.check == .preserved }
      return isLoss ? "This update can lose a secret." : "This update fails the gate."
    }
  }

  private static func list(_ title: String, _ items: [Markup]) -> Markup {
    items.isEmpty ? "" : "<h2>\(title)</h2>\n<ol class=\"todo\">\n\(items)</ol>"
  }
}

extension Markup {
  /// A shape for each verdict, so that colour is never the only sign.
  static func symbol(for verdict: Verdict) -> Markup {
    switch verdict {
    case .pass: "✓"
    case .fail: "✕"
    default: "?"
    }
  }
}
