import Results

/// Calls against fault kinds: the marked rows are the window in which a secret is at risk.
struct FaultGrid {
  /// In a longer grid, stretches of safe calls are folded.
  private static let shortGrid: Int = 24

  var rows: [GridRow]

  var markup: Markup? {
    let kinds = FaultKind.allCases.filter { kind in rows.contains { $0.outcomes[kind] != nil } }
    guard !kinds.isEmpty else { return nil }
    return """
      <h3>One fault at each call</h3>
      <div class="scroll"><table class="grid">
      <thead><tr><th scope="col">Fault strikes just before</th>\(kinds.map { "<th scope=\"col\"><span>\($0.rawValue)</span></th>" })</tr></thead>
      <tbody>
      \(body(kinds))</tbody></table></div>
      <p class="legend quiet"><b class="lost">✕</b> a secret is lost
      <b class="stranded">!</b> a copy survives, but the next launch cannot read it
      <b class="safe">✓</b> safe</p>
      """
  }

  private func body(_ kinds: [FaultKind]) -> [Markup] {
    var result: [Markup] = []
    var folded: [GridRow] = []
    for (index, row) in rows.enumerated() {
      let neighbours = rows[max(0, index - 1)...min(rows.count - 1, index + 1)]
      let isInner = index > 0 && index < rows.count - 1
      if rows.count > Self.shortGrid, isInner, !neighbours.contains(where: \.isAtRisk) {
        folded.append(row)
        continue
      }
      if folded.count > 2 {
        result.append(
          "<tr><td class=\"gap\" colspan=\"\(kinds.count + 1)\">\(folded.count) calls with no loss</td></tr>\n"
        )
        folded = []
      }
      result += (folded + [row]).map { line($0, kinds) }
      folded = []
    }
    return result
  }

  private func line(_ row: GridRow, _ kinds: [FaultKind]) -> Markup {
    let cells: [Markup] = kinds.map { kind in
      guard let outcome = row.outcomes[kind] else { return "<td></td>" }
      let symbol =
        switch outcome {
        case .safe: "✓"
        case .lost: "✕"
        default: "!"
        }
      let name = outcome.rawValue
      return "<td class=\"\(name)\" title=\"\(kind.rawValue): \(name)\">\(symbol)</td>"
    }
    let number = row.op == "start" || row.op == "end" ? "" : "\(row.call) "
    return """
      <tr class="\(row.isAtRisk ? "risk" : "calm")"><th scope="row">\(number)<b>\(row.op)</b> <code>\(row.place)</code></th>\(cells)</tr>

      """
  }
}

extension GridRow {
  fileprivate var isAtRisk: Bool { outcomes.values.contains { $0 != .safe } }
}
