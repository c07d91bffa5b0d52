import Basics
import Drill
import Masking
import Results
import ScenarioFile

extension RunReport {
  /// The report on all of a project's apps. `others` are further results for it.
  package init(_ all: [UpdateCheck], besides others: [ScenarioResult] = [], options: RunOptions) {
    // Of a repository's several libraries, most store nothing.
    let checks = all.allSatisfy(\.isIdleLibrary) ? all : all.filter { !$0.isIdleLibrary }
    var results = checks.flatMap(\.results) + others
    let used = checks.reduce(Set<SourcePosition>()) { $0.union($1.usedWaivers) }
    // Where nothing was run, nothing could be matched.
    let waivers = checks.allSatisfy(\.hasRun) ? checks.first?.waivers ?? [] : []
    let unused = waivers.filter { !used.contains($0.position) }
    for waiver in unused where !results.isEmpty {
      let place = Location(waiver.position, mask: Mask(secrets: []))
      results[results.count - 1].notes.append(
        Problem("this waiver matches nothing, and can be removed", at: place))
    }
    self.init(seed: options.seed, strict: options.strict, scenarios: results)
    apps = checks.map(\.app)
    baselines = checks.flatMap(\.baselines).distinct
    storage = checks.flatMap(\.storage)
  }
}
