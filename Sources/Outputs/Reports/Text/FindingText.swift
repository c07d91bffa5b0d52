import Results

/// One thing to fix, as a person reads it.
struct FindingText {
  var entry: CauseEntry
  var colour: Bool = false
  var artifacts: String?
  var showsEveryCall: Bool = false

  private var finding: Finding { entry.finding }
  private var standing: Standing { entry.standing }

  var lines: [String] { heading + details }

  var heading: [String] {
    let message = finding.headline.harmlessLines
    let place = Tint.bold.paint(finding.location.label + ":", if: colour)
    let kind = Tint(standing).paint(standing.rawValue + ":", if: colour)
    return ["\(place) \(kind) \(message.first ?? "") [\(finding.check.rawValue)]"]
      + message.dropFirst().map { "    " + $0 }
  }

  var details: [String] {
    var lines = (finding.impact?.text.harmlessLines ?? []).map { "  " + $0 } + places
    if let code = finding.sourceLine {
      let gutter = Tint.faint.paint("\(finding.location.line) |", if: colour)
      lines.append("  \(gutter) \(code.harmless)")
    }
    if let previous = finding.previousLine { lines += field("was", previous.text) }
    if let commit = finding.changedIn { lines += field("changed in", commit.text) }
    if let base = finding.knownIn { return lines + field("known", "\(base) has it too") }
    if finding.path.count > 2 {
      lines += field("builds", finding.path.map(\.harmless).joined(separator: " -> "))
    }
    lines += finding.setup.flatMap { field("given", $0.text) } + calls
    for frame in finding.frames {
      lines += field("through", frame.label + (frame.function.map { " in \($0.harmless)" } ?? ""))
    }
    lines += finding.assumes.flatMap { field("assumes", $0.text) }
    if let reason = finding.allowed { lines += field("allowed", reason.text) }
    if let also = entry.also { lines += field("also", also) }
    lines += field("help", finding.advice)
    if let waiver = finding.waiver { lines += field("waive", waiver.text) }
    if let command = finding.explainCommand { lines += field("explain", command) }
    return lines + field("replay", finding.replayCommand(artifacts: artifacts))
  }

  /// What was saved above what is asked for, so that the eye finds the difference.
  private var places: [String] {
    let rows = finding.placeRows
    let width = rows.map(\.title.count).max() ?? 0
    return rows.map { "  \($0.title.padded(to: width)) \($0.place)" }
  }

  private func field(_ name: String, _ text: String) -> [String] {
    let lines = text.harmlessLines
    return ["  \(Tint.cyan.paint(name + ":", if: colour)) \(lines.first ?? "")"]
      + lines.dropFirst().map { "    " + $0 }
  }

  private var calls: [String] {
    let timeline = Timeline(finding)
    let entries = showsEveryCall ? timeline.entries : timeline.abridged
    let shown = entries.compactMap(\.call)
    let opWidth = max(6, shown.map(\.op.harmless.count).max() ?? 0)
    // One long name should not push every status off the screen.
    let placeWidth = shown.map(\.placeLabel.count).filter { $0 <= 60 }.max() ?? 0
    return entries.map { entry in
      switch entry {
      case .launch(let title): return "  " + Tint.faint.paint(title, if: colour)
      case .fault(let fault):
        return "      " + Tint.yellow.paint(fault.summary.harmless, if: colour)
      case .gap(let count): return "      " + Tint.faint.paint("... \(count) calls", if: colour)
      case .call(let number, let call):
        let index = String(repeating: " ", count: max(0, 4 - String(number).count)) + String(number)
        let start = "\(index)  \(call.op.harmless.padded(to: opWidth))  "
        let row = start + call.placeLabel.padded(to: placeWidth) + "   "
        guard let note = call.note else { return row + call.statusLabel }
        return row + call.statusLabel.padded(to: 6) + "  "
          + Tint(standing).paint("<- " + note.harmless, if: colour)
      }
    }
  }
}
