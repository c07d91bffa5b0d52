import Foundation
import Results

/// One line of the list of runs.
package struct RunSummary: Hashable, Encodable, Sendable {
  package var id: Int
  /// In UTC, as ISO 8601.
  package var date: String
  /// The release of keydrill that made the run.
  package var version: String
  package var verdict: Verdict
  package var options: RunOptions
  package var scenarios: Int
  /// The findings that failed the gate.
  package var errors: Int
}

package struct ArchivedRun: Sendable {
  package var summary: RunSummary
  /// Each `path` is relative to the archive.
  package var scenarios: [(path: String, result: ScenarioResult)]
}

/// A finding, with what is needed to run it again.
package struct ArchivedCase: Sendable {
  package var run: RunSummary
  package var scenario: ScenarioResult
  package var finding: Finding
  /// Where the scenario file is now, as an absolute path.
  package var scenarioPath: String

  package var options: RunOptions { run.options }
}

extension Archive {
  /// The newest runs, newest first.
  package func runs(limit: Int = .max) throws -> [RunSummary] {
    try reading { try summaries(in: $0, "ORDER BY id DESC LIMIT ?", limit) } ?? []
  }

  package func run(_ id: Int) throws -> ArchivedRun? {
    try reading { database in
      guard let summary = try summaries(in: database, "WHERE id = ?", id).first else { return nil }
      let rows = try database.query(
        "SELECT path, result FROM scenarios WHERE run = ? ORDER BY position", [String(id)])
      return ArchivedRun(summary: summary, scenarios: try rows.map { ($0[0], try decode($0[1])) })
    }
  }

  /// The case as the newest run that found it recorded it.
  package func findCase(
    _ id: String, directory: String = FileManager.default.currentDirectoryPath
  ) throws -> ArchivedCase? {
    try reading { database in
      let rows = try database.query(
        """
        SELECT s.run, s.path, s.result FROM findings f
        JOIN scenarios s ON s.run = f.run AND s.position = f.scenario
        WHERE f.case_id = ? ORDER BY f.run DESC, f.scenario LIMIT 1
        """, [id.lowercased()])
      guard let row = rows.first, let runID = Int(row[0]) else { return nil }
      let scenario: ScenarioResult = try decode(row[2])
      guard let run = try summaries(in: database, "WHERE id = ?", runID).first,
        let finding = scenario.findings.first(where: { $0.case == id.lowercased() })
      else { return nil }
      let recorded = PathParts(folder: folder).following(row[1])
      // An archive that was downloaded from CI no longer lies where it did beside the checkout.
      let file = scenario.file.text
      let nearby = file.hasPrefix("/") ? file : directory + "/" + file
      let path =
        [recorded, nearby].first { FileManager.default.fileExists(atPath: $0) } ?? recorded
      return ArchivedCase(run: run, scenario: scenario, finding: finding, scenarioPath: path)
    }
  }

  private func summaries(in database: Database, _ clause: String, _ value: Int) throws
    -> [RunSummary]
  {
    try database.query(
      """
      SELECT id, date, version, verdict, options,
        (SELECT count(*) FROM scenarios WHERE run = runs.id),
        (SELECT count(*) FROM findings WHERE run = runs.id AND standing = 'error')
      FROM runs \(clause)
      """, [String(value)]
    ).map { row in
      guard let id = Int(row[0]), let verdict = Verdict(rawValue: row[3]) else {
        throw refusal("the archive has a run that this keydrill cannot read")
      }
      return RunSummary(
        id: id, date: row[1], version: row[2], verdict: verdict, options: try decode(row[4]),
        scenarios: Int(row[5]) ?? 0, errors: Int(row[6]) ?? 0)
    }
  }

  private func decode<Value: Decodable>(_ json: String) throws -> Value {
    try JSONDecoder().decode(Value.self, from: Data(json.utf8))
  }
}
