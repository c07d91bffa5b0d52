import Basics
import Reports

/// What `keydrill history` shows.
package struct History: Encodable, Sendable {
  package var runs: [RunSummary]
  package var comparison: RunComparison?

  package var text: String { (table + changes).map { $0 + "\n" }.joined() }

  private var table: [String] {
    let heading = ["run", "date (UTC)", "verdict", "scenarios", "errors", "depth", "seed"]
    let rows =
      [heading]
      + runs.map { run in
        [
          String(run.id), String(run.date.harmless.dropLast().map { $0 == "T" ? " " : $0 }),
          run.verdict.rawValue, String(run.scenarios), String(run.errors),
          run.options.depth.map(String.init) ?? "all", String(run.options.seed),
        ]
      }
    let widths = heading.indices.map { column in rows.map { $0[column].count }.max() ?? 0 }
    return rows.map { row in
      zip(row.dropLast(), widths).map { $0.padded(to: $1 + 2) }.joined() + (row.last ?? "")
    }
  }

  private var changes: [String] {
    guard let comparison else { return [] }
    let groups = [
      ("new", comparison.new), ("fixed", comparison.fixed), ("remaining", comparison.remaining),
      ("not judged", comparison.unjudged),
    ].filter { !$0.1.isEmpty }
    let tally = groups.map { "\($1.count) \($0)" }.joined(separator: ", ")
    let title = "From run \(comparison.from) to run \(comparison.to): "
    return ["", title + (groups.isEmpty ? "no findings in either" : tally)]
      + groups.flatMap { label, entries in
        entries.map { entry in
          let place = entry.environment == .model ? "" : " on the \(entry.environment.rawValue)"
          let finding = "\(entry.message.harmless) [\(entry.check.rawValue)]"
          return "  \(label.padded(to: 10))  \(entry.case.harmless)  "
            + "\(entry.scenario.harmless)\(place): \(finding)"
            + (entry.remark.map { " (\($0.harmless))" } ?? "")
        }
      }
  }
}

extension Archive {
  /// With no ids, lists the newest runs and compares the last two. One id is compared with the last.
  package func history(comparing ids: [String], limit: Int) throws -> History {
    let newest = try runs(limit: max(2, limit))
    let latest = newest.prefix(2).reversed().map { String($0.id) }
    let pair = try (ids + latest.suffix(max(0, 2 - ids.count))).map { id in
      guard let run = try Int(id).flatMap(run) else {
        throw InputError(
          "there is no run '\(id.harmless)' in '\(folder.harmless)'",
          help: "'keydrill history' lists the runs by number")
      }
      return run
    }
    return History(
      runs: ids.isEmpty ? Array(newest.prefix(limit)) : pair.map(\.summary),
      comparison: pair.count == 2 ? RunComparison(from: pair[0], to: pair[1]) : nil)
  }
}
