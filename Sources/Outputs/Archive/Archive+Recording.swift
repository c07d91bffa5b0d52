import Basics
import Foundation
import Reports
import Results

extension Archive {
  /// Opens the archive for a run that is about to begin, and takes away the latest reports.
  ///
  /// So a run that is stopped, or cannot be recorded, leaves none that would pass for its own. The
  /// earlier run's folder keeps its copies.
  package static func openForNewRun(_ folder: String) throws -> Archive {
    let archive = Archive(folder: folder)
    for path in [jsonReportName, htmlReportName].map(archive.path) where isReport(path) {
      guard unlink(path) != 0, FileManager.default.fileExists(atPath: path) else { continue }
      throw NoVerdict(
        "this report is an earlier run's, and cannot be replaced: make its folder writable, or give --artifacts another",
        at: SourcePosition(file: path))
    }
    return try open(folder)
  }

  /// Adds a run, whole or not at all, and returns its folder.
  ///
  /// `files` are further files for that folder, by relative path, already cleared of secrets.
  /// Scenario paths in `report` start from `directory`. Throws `NoVerdict` when it cannot write.
  @discardableResult
  package func record(
    _ report: RunReport, options: RunOptions, files: [String: Data] = [:],
    directory: String = FileManager.default.currentDirectoryPath
  ) throws -> String {
    let reports = [
      Self.jsonReportName: Data(JSONReport.render(report).utf8),
      Self.htmlReportName: Data(HTMLReport.render(report, artifacts: folder).utf8),
    ]
    var placed: String?
    do {
      return try writing { database in
        let id = try nextID(in: database)
        try insert(report, options: options, id: id, directory: directory, into: database)
        // The write lock covers the files too, so two runs never mix their latest reports.
        let incoming = path("runs/.incoming")
        let drafts = Set(reports.keys).subtracting(takenReportNames).map {
          (name: $0, path: path("runs/.latest-" + $0))
        }
        func removeDrafts() {
          for path in drafts.map(\.path) + [incoming] {
            try? FileManager.default.removeItem(atPath: path)
          }
        }
        removeDrafts()
        defer { removeDrafts() }
        try hideFromGit()
        try Self.write(files.merging(reports) { _, report in report }, under: incoming)
        for draft in drafts { try Self.write(reports[draft.name] ?? Data(), to: draft.path) }
        try Self.check(rename(incoming, folder(ofRun: id)) == 0)
        placed = folder(ofRun: id)
        for draft in drafts { try Self.check(rename(draft.path, path(draft.name)) == 0) }
        return folder(ofRun: id)
      }
    } catch {
      if let placed { try? FileManager.default.removeItem(atPath: placed) }
      throw error
    }
  }

  /// A folder with no entry, as a killed run can leave, is passed over and never overwritten.
  func nextID(in database: Database) throws -> Int {
    var id = try database.integer("SELECT seq FROM sqlite_sequence WHERE name = 'runs'") + 1
    while FileManager.default.fileExists(atPath: folder(ofRun: id)) { id += 1 }
    return id
  }

  private func insert(
    _ report: RunReport, options: RunOptions, id: Int, directory: String, into database: Database
  ) throws {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
    func json(_ value: some Encodable) throws -> String {
      String(decoding: try encoder.encode(value), as: UTF8.self)
    }
    try database.query(
      "INSERT INTO runs VALUES (?, strftime('%Y-%m-%dT%H:%M:%SZ', 'now'), ?, ?, ?)",
      [String(id), keydrillVersion, report.verdict.rawValue, json(options)])
    let base = PathParts(folder: folder)
    for (position, var scenario) in report.scenarios.enumerated() {
      scenario.grid = []
      let path = PathParts(file: scenario.file.text, in: directory).path(from: base)
      try database.query(
        "INSERT INTO scenarios VALUES (?, ?, ?, ?, ?, ?, ?)",
        [
          String(id), String(position), scenario.name.text, path, scenario.environment.rawValue,
          scenario.verdict.rawValue, json(scenario),
        ])
      for finding in scenario.findings {
        let standing = scenario.standing(of: finding, strict: report.strict)
        try database.query(
          "INSERT OR IGNORE INTO findings VALUES (?, ?, ?, ?, ?)",
          [finding.case, String(id), String(position), finding.check.rawValue, standing.rawValue])
      }
    }
  }

  private static func write(_ files: [String: Data], under folder: String) throws {
    for (name, data) in files {
      let parts = name.split(separator: "/").map { $0 == ".." ? "_" : String($0) }
      let parent = ([folder] + parts.dropLast()).joined(separator: "/")
      try FileManager.default.createDirectory(atPath: parent, withIntermediateDirectories: true)
      try write(data, to: parent + "/" + (parts.last ?? "_"))
    }
  }

  /// `Data.write` waits for the disk each time, which only the database needs to.
  private static func write(_ data: Data, to path: String) throws {
    guard let file = fopen(path, "w") else { return try check(false) }
    let written = data.withUnsafeBytes { bytes in
      bytes.baseAddress.map { fwrite($0, 1, bytes.count, file) } ?? 0
    }
    try check(fclose(file) == 0 && written == data.count)
  }

  private static func check(_ succeeded: Bool) throws {
    if !succeeded { throw POSIXError(POSIXErrorCode(rawValue: errno) ?? .EIO) }
  }
}
