import Basics
import Candidates
import Discovery
import Scenarios
import SwiftHost

extension ProjectSurvey {
  /// For each migration, the code of the last release that stores its secrets, where that was found.
  ///
  /// Each function of that release which takes text and writes to storage is run with a sample. It
  /// is the one if the sample ends up at the secret's `from`.
  package func oldBuilds(options: HostOptions) -> [ScenarioDraft.OldBuild?] {
    let wanted = migrations.filter(\.needsOnlyItsSecrets).flatMap(\.secrets).map(\.move.from)
    guard !wanted.isEmpty, let tag = target.lastRelease(environment: options.environment),
      let writers = try? writers(to: wanted, at: tag.ref, options: options)
    else { return migrations.map { _ in nil } }
    return migrations.map { migration in
      let calls = migration.secrets.compactMap { writers[$0.move.from] }
      guard migration.needsOnlyItsSecrets, calls.count == migration.secrets.count else {
        return nil
      }
      let imports = Set(calls.flatMap(\.modules)).sorted().map { "@testable import \($0)" }
      let statements = zip(calls, migration.secrets).map { call, secret in
        call.statement.replacing(Self.sampleLiteral, with: "secret(\"\(secret.name)\")")
      }
      return ScenarioDraft.OldBuild(tag: tag.ref, launch: imports + statements)
    }
  }

  private static let sample: String = "sampleOfTheLastRelease0123456789"
  private static let sampleLiteral: String = "\"\(sample)\""

  private func writers(to places: [Place], at tag: String, options: HostOptions) throws -> [Place:
    WrittenCall]
  {
    var spec = target.spec
    spec.git = Located(tag, at: spec.position)
    spec.skip = []
    let finder = CandidateFinder(try CodeBase(of: spec, options: options))
    let calls = finder.writers(of: Self.sampleLiteral, near: places.flatMap(\.names))
    guard !calls.isEmpty else { return [:] }
    let build = try EntryBuild(
      calls.map(\.statement), importing: Set(calls.flatMap(\.modules)), spec: spec, options: options
    )
    defer { build.whole.shutDown() }
    var writers: [Place: WrittenCall] = [:]
    for (index, call) in calls.enumerated() where writers.count < Set(places).count {
      let (holders, stops) = try build.settle {
        try MoveFinder.places(places, leftHolding: Self.sample, by: build[index], as: target.client)
      }
      guard stops.isEmpty, let holders, holders.count == 1 else { continue }
      writers[holders[0]] = writers[holders[0]] ?? call
    }
    return writers
  }
}
