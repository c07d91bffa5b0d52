import Masking
import Results

/// A finding's calls and faults, with a column for each place that ever holds the secret.
struct TimelineTable {
  private let finding: Finding
  private let places: [MaskedText]

  init(_ finding: Finding) {
    self.finding = finding
    var seen: Set<MaskedText> = []
    places = (finding.heldBefore + finding.calls.flatMap(\.held)).filter {
      seen.insert($0).inserted
    }
  }

  var markup: Markup? {
    let entries = Timeline(finding).abridged
    guard !entries.isEmpty else { return nil }
    let headings: [Markup] = places.indices.map { "<th scope=\"col\">\(Self.letter($0))</th>" }
    let legend: [Markup] = places.enumerated().map {
      "<span><b>\(Self.letter($0))</b> <code>\($1)</code></span> "
    }
    let start: Markup =
      "<tr><th scope=\"row\">before</th><td></td>\(holders(finding.heldBefore))</tr>\n"
    let key: Markup = "<p class=\"legend quiet\">● holds the secret after the call: \(legend)</p>"
    return """
      <div class="scroll"><table class="timeline">
      <thead><tr><th scope="col">Call</th><th scope="col">Status</th>\(headings)</tr></thead>
      <tbody>
      \(places.isEmpty ? nil : start)\(entries.map(row))</tbody></table></div>
      \(places.isEmpty ? nil : key)
      """
  }

  private static func letter(_ index: Int) -> String {
    index < 26 ? String(Unicode.Scalar(UInt8(65 + index))) : String(index + 1)
  }

  private func row(_ entry: Timeline.Entry) -> Markup {
    func across(_ style: String, _ text: String) -> Markup {
      "<tr><td class=\"\(style)\" colspan=\"\(places.count + 2)\">\(text)</td></tr>\n"
    }
    switch entry {
    case .launch(let title): return across("launch", title)
    case .fault(let fault): return across("fault", "Fault: " + fault.summary.text)
    case .gap(let count): return across("gap", "\(count) more calls")
    case .call(let number, let call):
      let note: Markup? = call.note.map { " <mark>← \($0)</mark>" }
      return """
        <tr><th scope="row">\(number) <b>\(call.op)</b> <code>\(call.placeLabel)</code>\(note)</th>\
        <td class="status">\(call.statusLabel)</td>\(holders(call.held))</tr>

        """
    }
  }

  private func holders(_ held: [MaskedText]) -> [Markup] {
    guard !held.isEmpty || places.isEmpty else {
      return ["<td class=\"lost\" colspan=\"\(places.count)\">none</td>"]
    }
    return places.map { held.contains($0) ? "<td class=\"held\">●</td>" : "<td></td>" }
  }
}
