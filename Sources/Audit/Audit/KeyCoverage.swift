import Foundation

/// Whether a scenario proves that a sensitive key's move out of UserDefaults is safe.
package struct KeyCoverage: Sendable {
  package enum Status: String, Sendable {
    case covered
    case failing
    /// Its scenario could not be judged.
    case undecided
    case uncovered
  }

  /// A scenario's claim to move the value under one defaults key.
  package struct Move: Sendable {
    package var key: String
    package var suite: String?
    package var scenario: String

    package init(key: String, suite: String?, scenario: String) {
      self.key = key
      self.suite = suite
      self.scenario = scenario
    }
  }

  package var key: SensitiveKey
  package var status: Status
  package var scenarios: [String]

  /// One row for each key. `judge` is asked once about each scenario that moves one of them.
  package static func table(keys: [SensitiveKey], moves: [Move], judge: (String) -> Status)
    -> [KeyCoverage]
  {
    var verdicts: [String: Status] = [:]
    return distinct(keys).map { key in
      let scenarios = Set(moves.filter(key.isMoved).map(\.scenario)).sorted()
      for path in scenarios where verdicts[path] == nil { verdicts[path] = judge(path) }
      let statuses = scenarios.compactMap { verdicts[$0] }
      let worst = [Status.failing, .undecided, .covered].first(where: statuses.contains)
      return KeyCoverage(key: key, status: worst ?? .uncovered, scenarios: scenarios)
    }
  }

  /// One of each key. A use whose suite is not known is taken to be of a key whose suite is.
  package static func distinct(_ keys: [SensitiveKey]) -> [SensitiveKey] {
    var kept: [SensitiveKey] = []
    for key in keys.filter({ $0.domain != .unknown }) + keys.filter({ $0.domain == .unknown })
    where !kept.contains(where: {
      $0.pattern == key.pattern && ($0.domain == key.domain || key.domain == .unknown)
    }) {
      kept.append(key)
    }
    return kept.sorted { ($0.name, $0.file, $0.line) < ($1.name, $1.file, $1.line) }
  }
}

extension SensitiveKey {
  /// The key itself, when no part of it is left to run time.
  package var exact: String? { parts.contains(nil) ? nil : parts.compactMap(\.self).joined() }

  /// For `fnmatch`. A key of which nothing is known matches only its own name.
  fileprivate var pattern: String {
    let escape = { (text: String) in
      text.map { "*?[\\".contains($0) ? "\\\($0)" : String($0) }.joined()
    }
    return parts.allSatisfy { $0 == nil }
      ? escape(name) : parts.map { $0.map(escape) ?? "*" }.joined()
  }

  fileprivate func isMoved(by move: KeyCoverage.Move) -> Bool {
    (domain == .unknown || domain == move.suite.map(Domain.suite) ?? .standard)
      && fnmatch(pattern, move.key, 0) == 0
  }
}
