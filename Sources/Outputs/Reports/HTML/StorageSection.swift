import Results

/// `check`'s ledger, with what the release saved beside what this code reads.
struct StorageSection {
  var table: StorageTable
  /// Every finding that has an article, with its anchor, the worst first.
  var articles: [(anchor: String, findings: [Finding])]

  var markup: Markup {
    let heading: Markup? = table.subject.map { "<h2>\($0)</h2>\n" }
    guard !table.rows.isEmpty else { return "\(heading)" }
    let titles: [Markup] = table.titles.map { "<th scope=\"col\">\($0)</th>" }
    return """
      \(heading)<div class="scroll"><table class="storage">
      <thead><tr>\(titles)</tr></thead>
      <tbody>
      \(table.rows.map(line))</tbody></table></div>

      """
  }

  private func line(_ row: StorageTable.Row) -> Markup {
    let record = row.record
    let article = articles.first { $0.findings.contains { $0.secret == record.secret } }
    let asked = article?.findings.first { $0.secret == record.secret }?.asked
    // The place of a new secret is where this code saves it.
    let isNew = record.outcome == .new
    let saved = cell(row.cells[1], at: isNew ? nil : record.place?.harmless)
    let read = cell(row.cells[2], at: (isNew ? record.place : asked)?.harmless)
    var result: Markup = "<span class=\"tag \(Self.tone(of: record))\">\(row.cells[3])</span>"
    if let article, record.isHarmed { result = "<a href=\"#\(article.anchor)\">\(result)</a>" }
    let reason: Markup? = record.reason?.text.harmlessLines.first.map { "<small>\($0)</small>" }
    return
      "<tr><th scope=\"row\">\(row.cells[0])</th>\(saved)\(read)<td>\(result)\(reason)</td></tr>\n"
  }

  private func cell(_ function: String, at place: String?) -> Markup {
    let below: Markup? = place.map { "<small><code>\($0)</code></small>" }
    return "<td>\(function)\(below)</td>"
  }

  private static func tone(of record: StorageRecord) -> String {
    switch record.status {
    case .judged: record.isHarmed ? "fail" : "pass"
    case .notJudged: "warn"
    case .unchanged, .allowed: "skipped"
    }
  }
}
