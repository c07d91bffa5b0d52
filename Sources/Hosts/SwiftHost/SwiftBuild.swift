import Basics
import Foundation
import OSSupport
import Scenarios
import Slicing

/// An app's own Swift code, compiled against the drop-in and ready to launch.
///
/// It changes only inside `settle`, and there only while no launch is running.
package final class SwiftBuild: Build, @unchecked Sendable {
  /// SHA-256 of the names and text of the app's sources.
  package let sourceHash: String
  /// The calls that the launches of the last `settle` did not make.
  package private(set) var passedCalls: [PassedCall] = []

  private let builder: AppBuilder
  /// Nil when everything compiles.
  private var slicing: SliceCompiler?
  private var whySliced: String?
  private var app: CompiledApp
  private var isSettling: Bool = false

  package var observesLock: Bool { app.observesLock }

  package var observesDates: Bool { app.observesDates }

  /// Whether launches keep real time and the system's own threads and files, as on a Mac.
  package var isNative: Bool { builder.options.usesPortableLauncher }

  /// In a native build, where work may be put off for longer than a launch waits.
  package var firstDelay: Located<String>? { app.firstDelay }

  /// The commit that `git` named.
  package var commit: String? { builder.tree.commit }

  /// The oldest iOS that the scenario or its project names.
  package var deploymentTarget: OSVersion? { builder.modules.deploymentTarget }

  /// What the reader of a verdict should know about how the build was made.
  package var notes: [Located<String>] {
    let sliced = whySliced.map {
      "only what launches reach was compiled, since the sources do not compile whole: \($0)"
    }
    let unconfined = builder.options.whyUnconfined.map { "the code ran unconfined: \($0)" }
    return builder.modules.notes + app.blindSpots.map { Located($0.message, at: $0.position) }
      + [sliced, absentDependencies, unconfined].compactMap {
        $0.map { Located($0, at: builder.spec.position) }
      }
  }

  /// What an absent library adds to other types cannot be seen, so no stop can stand for it.
  private var absentDependencies: String? {
    let names = builder.modules.missing
      .filter { !$0.modules.contains(where: KnownNames.isLoggingLibrary) }.map(\.name)
    guard !names.isEmpty else { return nil }
    return
      "judged without \(names.sorted().joined(separator: ", ")); a call that one of these would "
      + "overload ran as it does without it. Check them out to rule that out"
  }

  /// Throws `InputErrors` for a missing file or ref, and `NoVerdict` for code that cannot be run.
  package static func prepare(_ spec: SwiftSpec, options: HostOptions) throws -> SwiftBuild {
    let progress = BuildProgress(write: options.progress)
    return try compiling(spec, progress) {
      try SwiftBuild(AppBuilder(spec, options: options, progress: progress))
    }
  }

  private init(_ builder: AppBuilder) throws {
    self.builder = builder
    sourceHash = builder.parsed.sourceHash
    switch try builder.compileWhole() {
    case .compiled(let whole): app = whole
    case .needsSlice(let reason):
      let slicing = SliceCompiler(builder)
      app = try slicing.compile()
      (self.slicing, whySliced) = (slicing, reason)
    }
  }

  /// Gives what `work` does with the builds, once its launches reach no code that was left out.
  ///
  /// If they reach code that was only not compiled yet, the slices grow and `work` is done again.
  /// If they reach stops, this throws `StopsReached`. A slice can be launched in no other way.
  package static func settle<Value>(_ builds: [SwiftBuild], _ work: () throws -> Value) throws
    -> Value
  {
    for build in builds { build.isSettling = true }
    defer { for build in builds { build.isSettling = false } }
    while true {
      let outcome = Result(catching: work)
      let visits = builds.map { $0.app.workers.tripwires.take() }
      let grown = try zip(builds, visits).map { try $0.grow(after: $1) }
      guard !grown.contains(true) else { continue }
      var stops: [Stop] = []
      for stop in zip(builds, visits).flatMap({ $0.review($1) }) where !stops.contains(stop) {
        stops.append(stop)
      }
      guard stops.isEmpty else { throw StopsReached(stops: stops) }
      return try outcome.get()
    }
  }

  package func start(_ request: LaunchRequest) throws -> any Launch {
    guard slicing == nil || isSettling else {
      throw NoVerdict(
        "a slice was launched with nothing to see its stops", at: builder.spec.position)
    }
    return try SwiftLaunch(request, pool: app.workers, tripwires: app.tripwires)
  }

  package func frames(at site: CallSite) -> [SourceFrame] {
    app.ranking.blame(app.symbolizer.frames(at: site.addresses), focus: site.focus)
  }

  /// Each line of the user's that led to a call, innermost first.
  package func stack(at site: CallSite) -> [SourcePosition] {
    app.ranking.positions(of: app.symbolizer.frames(at: site.addresses))
  }

  /// Ends the warm processes. A later launch starts new ones.
  package func shutDown() { app.workers.empty() }

  /// Whether the slice has to grow, so that the work which is being settled will be done again.
  package var willGrow: Bool { !deferredKeys(of: app.workers.tripwires.visited).isEmpty }

  /// The declarations that those of the tripwires stand for which are only not compiled yet.
  private func deferredKeys(of tripwires: some Sequence<Int>) -> [UInt64] {
    tripwires.compactMap { number in
      if case .deferred(let key) = app.tripwires[number]?.kind { key } else { nil }
    }
  }

  private func grow(after visits: [Int: TripwireLog.Entry]) throws -> Bool {
    let keys = deferredKeys(of: visits.keys)
    guard let slicing, !keys.isEmpty else { return false }
    shutDown()
    app = try Self.compiling(builder.spec, builder.progress) {
      guard slicing.slicer.grow(to: keys) else { throw NoVerdict("the slice does not settle") }
      return try slicing.compile()
    }
    return true
  }

  /// Keeps the calls that were passed over, and gives the stops.
  private func review(_ visits: [Int: TripwireLog.Entry]) -> [Stop] {
    guard let slicing else { return [] }
    let writer = StopWriter(builder: builder, slicer: slicing.slicer)
    let reached = visits.compactMap { number, entry in app.tripwires[number].map { ($0, entry) } }
    var stops: [Stop] = []
    passedCalls = []
    for (tripwire, entry) in reached.sorted(by: { $0.0.precedes($1.0) }) {
      if case .passedOver(let skipName, let result) = tripwire.kind,
        skipName != nil || !entry.wasGivenClosure
      {
        let reason = skipName.map { "'skip' names '\($0)'" } ?? tripwire.obstacle?.reason ?? ""
        passedCalls.append(
          PassedCall(
            name: tripwire.subject, position: tripwire.position, reason: reason, skipName: skipName,
            givenResult: result?.rawValue, operands: entry.operands))
      } else {
        let callers = app.ranking.positions(of: app.symbolizer.frames(at: entry.site))
        stops.append(
          writer.stop(at: tripwire, callers: callers, wasGivenClosure: entry.wasGivenClosure))
      }
    }
    return stops
  }

  private static func compiling<Value>(
    _ spec: SwiftSpec, _ progress: BuildProgress, _ work: () throws -> Value
  ) throws -> Value {
    defer { progress.finish() }
    do {
      return try work()
    } catch let error as SystemError {
      throw NoVerdict(error.description, at: spec.position)
    } catch var error as NoVerdict {
      error.position = error.position ?? spec.position
      throw error
    }
  }
}
