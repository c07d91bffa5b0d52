import Apps
import Archive
import Basics
import Gate
import OSSupport
import Projects
import Results
import SwiftHost

/// Gives the report of an earlier check again, if nothing that it rests on has changed.
package struct ReportMemory {
  private struct Kept: Codable {
    let report: RunReport
    let scenarios: [StoryRecorder.Written]
  }

  private let cache: ResultCache
  private let key: String

  /// Nil where the check has more to do than to report, or its input is for the check to refuse.
  package init?(
    for apps: [CheckedApp], options: CheckOptions, gate: Gate, recorder: StoryRecorder
  ) {
    // `--since` has a quicker way of its own.
    guard options.explain == nil, options.since == nil, !options.fetches else { return nil }
    do {
      let cache = try ResultCache(options: gate.hostOptions)
      let inputs = try apps.flatMap {
        try $0.inputs(with: options, environment: gate.hostOptions.environment, cache: cache)
      }
      let request = ["\(options)", "\(gate.drill.options)", Paths.absolute("."), recorder.request]
      (self.cache, key) = (cache, try cache.key(of: request + inputs))
    } catch {
      return nil
    }
  }

  /// Writes its scenarios again too.
  package func recall(into archive: Archive) throws -> RunReport? {
    guard let kept: Kept = cache.value(for: key) else { return nil }
    let paths = try kept.scenarios.map { try archive.writeScenario($0.text, named: $0.name) }
    return paths == kept.scenarios.map(\.path) ? kept.report : nil
  }

  /// A launch that timed out or a search that was stopped may end otherwise the next time.
  package func keep(_ report: RunReport, from recorder: StoryRecorder) {
    let mayHaveTimedOut = report.scenarios.flatMap(\.findings).contains { $0.check == .completes }
    guard report.verdict == .pass || report.verdict == .fail, !mayHaveTimedOut else { return }
    cache.set(Kept(report: report, scenarios: recorder.written), for: key)
  }
}

extension CheckedApp {
  /// All that a check reads of this app and of its releases.
  fileprivate func inputs(
    with options: CheckOptions, environment: [String: String], cache: ResultCache
  ) throws -> [String] {
    let search = try BaselineSearch(
      for: self, named: options.baselines, releases: options.releases, environment: environment)
    var versions = [self]
    if case .found(let releases) = search {
      versions += try releases.map { try version(at: $0, environment: environment) }
    }
    // A finding names the commit that changed its line.
    let head = (try? Repository(around: path, environment: environment))?.commit("HEAD")
    let programs =
      try versions + versions.flatMap { try $0.extensions().map { try $0.program.get() } }
    return try ["\(search)", head ?? ""] + programs.flatMap { try $0.inputs(cache: cache) }
  }

  private func inputs(cache: ResultCache) throws -> [String] {
    let settings = try settingsFiles.flatMap { [$0, try tree.text(of: $0)] }
    return [name, configuration ?? "", "\(client)", try cache.digest(of: spec)] + settings
  }
}
