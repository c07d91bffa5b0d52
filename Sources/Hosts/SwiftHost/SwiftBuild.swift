import Basics
import Declarations
import Foundation
import OSSupport
import Scenarios
import Slicing

/// An app's own Swift code, compiled against the drop-in and ready to launch.
///
/// It changes only inside `settle`, and there only while no launch is running.
package final class SwiftBuild: Build, @unchecked Sendable {
  /// The file that probes are said to be in.
  package static let probeFile: String = "keydrill check"

  /// SHA-256 of the names and text of the app's sources.
  package let sourceHash: String
  /// The calls that the launches of the last `settle` did not make.
  package private(set) var passedCalls: [PassedCall] = []

  private let builder: AppBuilder
  /// Nil when everything compiles.
  private var slicing: SliceCompiler?
  private var whySliced: String?
  private var app: CompiledApp
  /// How many calls of `settle` and `explore` are under way.
  private var settlers: Int = 0
  /// The declarations that the launches of `explore` have run into, and that are not compiled yet.
  private var wanted: Set<UInt64> = []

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
  ///
  /// `sources` are those of a spec that differs from this one only in its snippets and `skip`.
  package static func prepare(
    _ spec: SwiftSpec, from sources: SwiftSources? = nil, options: HostOptions
  ) throws -> SwiftBuild {
    let progress = BuildProgress(write: options.progress)
    return try compiling(spec, progress) {
      try SwiftBuild(AppBuilder(spec, from: sources, options: options, progress: progress))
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
    for build in builds { build.settlers += 1 }
    defer { for build in builds { build.settlers -= 1 } }
    while true {
      let outcome = Result(catching: work)
      let visits = builds.map { $0.app.workers.tripwires.take() }
      let grown = try zip(builds, visits).map { try $0.grow(to: $0.deferredKeys(of: $1.keys)) }
      guard !grown.contains(true) else { continue }
      var stops: [Stop] = []
      for stop in zip(builds, visits).flatMap({ $0.review($1) }) where !stops.contains(stop) {
        stops.append(stop)
      }
      guard stops.isEmpty else { throw StopsReached(stops: stops) }
      return try outcome.get()
    }
  }

  /// Gives what `work` does, for work that asks `takeHalts` after each of its launches. It is done
  /// again when the slice has to grow, up to `rounds` times.
  package func explore<Value>(rounds: Int, _ work: () throws -> Value) throws -> Value {
    settlers += 1
    defer {
      settlers -= 1
      builder.progress.finish()
    }
    for _ in 0..<rounds {
      wanted = []
      let value = try work()
      guard try grow(to: Array(wanted)) else { return value }
    }
    wanted = []
    return try work()
  }

  /// Tells the user, if `explore` takes long, how far it has come.
  package func report(_ activity: String) { builder.progress.say(activity) }

  /// How often the slice has been compiled again with more code.
  package private(set) var growths: Int = 0

  /// Whether the work that is being explored will be done again.
  package var willGrow: Bool { !wanted.isEmpty }

  /// What has kept the launches since the last call from running all of their code.
  ///
  /// With `mayGrow`, `explore` goes on to compile what is only not compiled yet.
  package func takeHalts(mayGrow: Bool) -> [Halt] {
    guard let slicing else { return [] }
    let writer = StopWriter(builder: builder, slicer: slicing.slicer)
    let visits = app.workers.tripwires.take()
    let halting = reached(in: visits).filter { !$0.tripwire.letsPass($0.entry) }
    // More code is of no use to a launch that stops anyway.
    let keys = deferredKeys(of: visits.keys)
    if mayGrow, keys.count == halting.count { wanted.formUnion(keys) }
    return halting.map { tripwire, entry in
      Halt(
        stop: writer.stop(at: tripwire, wasGivenClosure: entry.wasGivenClosure),
        site: CallSite(entry.site))
    }
  }

  package var lineReader: LineReader {
    LineReader(symbolizer: app.symbolizer, ranking: app.ranking)
  }

  package func start(_ request: LaunchRequest) throws -> any Launch {
    guard slicing == nil || settlers > 0 else {
      throw NoVerdict(
        "a slice was launched with nothing to see its stops", at: builder.spec.position)
    }
    guard request.mayBeRecalled else {
      return try SwiftLaunch(request, pool: app.workers, tripwires: app.tripwires)
    }
    return RecalledLaunch(request, pool: app.workers, tripwires: app.tripwires)
  }

  package func frames(at site: CallSite) -> [SourceFrame] {
    app.ranking.blame(app.symbolizer.frames(at: site.addresses), focus: site.focus)
  }

  /// Ends the warm processes. A later launch starts new ones.
  package func shutDown() { app.workers.empty() }

  /// The declarations that those of the tripwires stand for which are only not compiled yet.
  private func deferredKeys(of tripwires: some Sequence<Int>) -> [UInt64] {
    tripwires.compactMap { number in
      if case .deferred(let key) = app.tripwires[number]?.kind { key } else { nil }
    }
  }

  /// In the order of the source.
  private func reached(in visits: [Int: TripwireLog.Entry]) -> [(
    tripwire: Tripwire, entry: TripwireLog.Entry
  )] {
    visits.compactMap { number, entry in app.tripwires[number].map { ($0, entry) } }
      .sorted { $0.0.precedes($1.0) }
  }

  private func grow(to keys: [UInt64]) throws -> Bool {
    guard let slicing, !keys.isEmpty else { return false }
    shutDown()
    growths += 1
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
    var stops: [Stop] = []
    passedCalls = []
    for (tripwire, entry) in reached(in: visits) {
      if case .passedOver(let skipName, let result) = tripwire.kind, tripwire.letsPass(entry) {
        let reason = skipName.map { "'skip' names '\($0)'" } ?? tripwire.obstacle?.reason ?? ""
        passedCalls.append(
          PassedCall(
            name: tripwire.subject, position: tripwire.position, reason: reason, skipName: skipName,
            givenResult: result?.rawValue, operands: entry.operands))
      } else {
        let callers = lineReader.lines(at: CallSite(entry.site))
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

extension Tripwire {
  /// A closure that a passed call is given could do anything, unless the user has vouched for it.
  fileprivate func letsPass(_ entry: TripwireLog.Entry) -> Bool {
    guard case .passedOver(let skipName, _) = kind else { return false }
    return skipName != nil || !entry.wasGivenClosure
  }
}
