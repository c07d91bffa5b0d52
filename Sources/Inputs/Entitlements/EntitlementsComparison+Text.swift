extension EntitlementsComparison {
  /// The report as a person reads it. Names come from the input, so whoever prints escapes them.
  package var lines: [String] {
    var lines: [String] = []
    for bundle in [app] + extensions {
      let name = bundle.bundleID.new ?? bundle.bundleID.old ?? "no bundle id"
      lines.append("\(bundle.path.isEmpty ? "app" : bundle.path) (\(name))")
      let consequences = bundle.consequences
      if consequences.isEmpty { lines.append("  no change") }
      for consequence in consequences {
        lines.append("  \(consequence.severity.rawValue): \(consequence.message)")
        if let meaning = consequence.meaning { lines.append("    " + meaning) }
        if let help = consequence.help { lines.append("    help: " + help) }
      }
      lines.append("")
    }
    let count = Set(([app] + extensions).flatMap(\.groups.lost)).count
    let verdict =
      count == 0
      ? "pass: every access group is kept"
      : "fail: \(count) access group\(count == 1 ? "" : "s") lost"
    return lines + notes.map { "note: " + $0 } + [verdict]
  }
}
