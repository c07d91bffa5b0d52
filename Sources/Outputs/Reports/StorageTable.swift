import Basics
import Masking
import Results

/// `check`'s ledger for one app and one baseline, as rows of text.
struct StorageTable {
  struct Row {
    let cells: [String]
    let record: StorageRecord
  }

  /// A model with more fields than this is one row, unless something is wrong with one of them.
  private static let mostFields: Int = 3

  /// The app, and what it is compared with. Nil for an app's later baselines.
  let subject: String?
  let titles: [String]
  let rows: [Row]

  var heading: String? { subject.map { $0 + (rows.isEmpty ? "." : ":") } }

  static func all(in report: RunReport) -> [StorageTable] {
    (report.apps ?? []).flatMap { app -> [StorageTable] in
      let records = (report.storage ?? []).filter { $0.app == app.name }
      let named = records.compactMap(\.baseline).distinct
      let baselines: [MaskedText?] = named.isEmpty ? [nil] : named
      return baselines.enumerated().map { index, baseline in
        let own = records.filter { $0.baseline == baseline || (index == 0 && $0.baseline == nil) }
        return StorageTable(
          own, subject: index == 0 ? app.heading : nil, baseline: baseline?.harmless)
      }
    }
  }

  private init(_ records: [StorageRecord], subject: String?, baseline: String?) {
    self.subject = subject
    titles = [
      "Secret", baseline.map { "Saved in \($0) by" } ?? "Saved by", "Read now by", "Result",
    ]
    func key(of record: StorageRecord) -> [String?] {
      [record.place?.text ?? record.secret.text, record.savedBy?.text, record.result]
    }
    let groups = Dictionary(grouping: records, by: key)
    rows = records.compactMap { record in
      let fields = groups[key(of: record), default: []]
      guard fields.count <= Self.mostFields || fields.first == record else { return nil }
      let name =
        record.secret.harmless
        + (fields.count > Self.mostFields ? " and \(fields.count - 1) more" : "")
      let saver =
        record.savedBy?.harmless
        ?? (record.outcome == .new || record.place == nil ? "" : "an older release")
      return Row(
        cells: [name, saver, record.readBy?.harmless ?? "", record.result], record: record)
    }
  }

  func lines(colour: Bool) -> [String] {
    let top = heading.map { [Tint.bold.paint($0, if: colour), ""] } ?? []
    guard !rows.isEmpty else { return top }
    // One long name should not push every result off the screen.
    let widths = titles.indices.map { column in
      ([titles] + rows.filter { !$0.record.isSite }.map(\.cells)).map { $0[column].count }.filter {
        $0 <= 44
      }.max() ?? 0
    }
    func line(_ cells: [String], tint: Tint?) -> String {
      let start = zip(cells.dropLast(), widths).map { $0.padded(to: $1) + "  " }.joined()
      return "  " + start + (tint?.paint(cells[3], if: colour) ?? cells[3])
    }
    let (secrets, sites) = (rows.filter { !$0.record.isSite }, rows.filter(\.record.isSite))
    let table =
      secrets.isEmpty
      ? [] : [line(titles, tint: nil)] + secrets.map { line($0.cells, tint: $0.record.tint) } + [""]
    let groups = sites.map(\.record.result).distinct.map { result in
      let own = sites.filter { $0.record.result == result }
      let title = own[0].record.tint?.paint(result, if: colour) ?? result
      return "  \(title): " + own.map { $0.cells[0] }.joined(separator: ", ")
    }
    return top + table + groups + (groups.isEmpty ? [] : [""])
  }
}

extension AppRecord {
  fileprivate var heading: String {
    let details = [bundleID, configuration].compactMap { $0?.harmless }.joined(separator: ", ")
    return name.harmless + (details.isEmpty ? "" : " (\(details))") + ", " + comparison.harmless
  }
}

extension StorageRecord {
  var result: String {
    switch status {
    case .judged: outcome == .atRisk ? "at risk" : outcome?.rawValue ?? "judged"
    case .unchanged: reason == nil ? "not run; code unchanged" : "not judged; known"
    case .notJudged: "not judged"
    case .allowed: "not judged; allowed"
    }
  }

  /// Whether it stands for code that was not run, and not for a secret.
  fileprivate var isSite: Bool { place == nil && readBy == nil }

  var isHarmed: Bool { outcome == .unreadable || outcome == .atRisk }

  fileprivate var tint: Tint? { isHarmed ? .red : status == .notJudged ? .yellow : nil }
}
