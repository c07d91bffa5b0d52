import Basics
import Candidates
import DeviceModel
import Discovery
import Drill
import Scenarios
import SwiftHost

/// What running a target's migrations shows: the moves that they make, and those that stay unknown.
package struct ProjectSurvey {
  /// Something that was not judged, or not all of it.
  package struct Gap: Sendable {
    package let position: SourcePosition
    /// Not masked yet.
    package let message: String
    /// Whether it leaves the run with no verdict.
    package let isRequired: Bool
  }

  /// Each is a new compile.
  private static let mostSkipRounds: Int = 6

  package let target: SurveyedTarget
  package private(set) var migrations: [FoundMigration] = []
  package private(set) var gaps: [Gap] = []
  private let finder: CandidateFinder
  /// It takes a pass over the whole project.
  private lazy var mayReadByClass: Bool = finder.mayReadByClass
  private let candidates: [Candidate]
  private let stopRequest: @Sendable () -> StopRequest?
  /// The lines that were on the stack when a value that moves was read, written or removed.
  private var judgedLines: Set<SourcePosition> = []
  private var writingLines: Set<SourcePosition> = []
  /// Why a candidate that was run may do more than was seen, by its index.
  private var doubts: [Int: [Doubt]] = [:]
  private var fruitful: Set<Int> = []

  /// `launch` is the user's own code, which then takes the place of the search.
  package init(
    _ target: SurveyedTarget, launch: String? = nil, options: HostOptions,
    stopRequest: @escaping @Sendable () -> StopRequest? = { nil }
  ) throws {
    self.target = target
    self.stopRequest = stopRequest
    let finder = CandidateFinder(try CodeBase(of: target.spec, options: options))
    self.finder = finder
    candidates = launch.map { [finder.candidate(running: $0)] } ?? finder.candidates
    // Each later group brings in more of the app, which the launches of the first need not wait for.
    let groups: [[Candidate.Role]] = [[.named, .likely, .caller], [.suspected], [.fallback]]
    for roles in groups {
      try run(candidates.indices.filter { roles.contains(candidates[$0].role) }, options: options)
    }
    gaps = candidates.indices.flatMap(gaps(of:))
  }

  private mutating func run(_ indices: [Int], options: HostOptions) throws {
    let runnable = indices.filter { candidates[$0].call != nil && isWorthRunning(candidates[$0]) }
    let calls = runnable.compactMap { candidates[$0].call }
    guard !calls.isEmpty, !isStopped(before: runnable) else { return }
    let build = try EntryBuild(
      calls.map(\.statement), importing: Set(calls.flatMap(\.modules)), spec: target.spec,
      options: options)
    // What all of them need at first is compiled in the same rounds.
    _ = try build.settle { [target] in
      for entry in calls.indices { try MoveFinder.launch(build[entry], as: target.client, on: []) }
    }
    for (entry, index) in runnable.enumerated() where isWorthRunning(candidates[index]) {
      guard !isStopped(before: [index]) else { continue }
      options.progress?("planting values for \(candidates[index].title)")
      try observe(index, in: build, entry: entry, options: options)
    }
  }

  private mutating func isStopped(before indices: [Int]) -> Bool {
    guard let request = stopRequest() else { return false }
    for index in indices {
      let reason = "the run stopped at \(request.phrase)"
      doubts[index] = [Doubt(position: candidates[index].position, reason: reason)]
    }
    return true
  }

  /// Where a migration cannot be reached but for some other work, such as opening a database, that
  /// work is passed over. A loss that shows then is reported, and a pass is not.
  private mutating func observe(
    _ index: Int, in shared: EntryBuild, entry sharedEntry: Int, options: HostOptions
  ) throws {
    let candidate = candidates[index]
    var client = target.client
    var (build, entry) = (shared, sharedEntry)
    var sightings: [Sighting] = []
    func stops(on devices: [[Plant]]) throws -> [Stop] {
      try build.settle {
        for plants in devices { try MoveFinder.launch(build[entry], as: client, on: plants) }
      }.stops
    }
    var roundsLeft = candidate.isPlainlyAMigration ? Self.mostSkipRounds : 0
    /// Says whether there was anything new to pass over.
    func passOver(_ stops: [Stop]) throws -> Bool {
      let names = Set(stops.compactMap(\.skipName)).subtracting(build.unvouched)
      guard !names.isEmpty, roundsLeft > 0, let call = candidate.call else { return false }
      roundsLeft -= 1
      build = try EntryBuild(
        [call.statement], importing: call.modules, spec: target.spec,
        passingOver: build.unvouched + names.sorted(), options: options)
      entry = 0
      return true
    }
    // A drill also comes to an empty device, by a reinstall or before the first unlock.
    var drilledDevices: [[Plant]] { sightings.map(\.plants) + [[]] }
    while true {
      let (finder, reached) = try build.settle {
        try findMoves(of: candidate, in: build, entry: entry, as: &client)
      }
      sightings = finder?.sightings ?? []
      if build.unvouched.isEmpty || !sightings.isEmpty {
        doubts[index] = Doubt.all(
          stops: reached, obstacles: finder?.obstacles ?? [], of: candidate, build: build.whole,
          client: client)
      }
      let isHeldBack = sightings.isEmpty || finder?.hasUnfinishedMove == true
      guard try passOver(isHeldBack ? reached : stops(on: drilledDevices)) else { break }
      // A search takes up to thousands of launches, so the stops that a few can show go first.
      while try passOver(stops(on: drilledDevices)) {}
    }
    // With a stop on its own path, a state gives no verdict.
    guard try stops(on: sightings.map(\.plants)).isEmpty else { return }
    for sighting in sightings { take(sighting, of: index, in: build, entry: entry) }
  }

  /// A library's app has whichever groups the library asks of it, so `client` may gain some.
  private func findMoves(
    of candidate: Candidate, in build: EntryBuild, entry: Int, as client: inout Client
  )
    throws -> MoveFinder
  {
    func search(as client: Client) throws -> MoveFinder {
      try MoveFinder(of: build[entry], as: client, shapes: candidate.shapes) {
        build.whole.willGrow
      }
    }
    let finder = try search(as: client)
    let groups = finder.refusedGroups.filter { group in
      // No app is given a group that lacks its prefix, unless the name is one that was made up.
      let isWellFormed = group.starts(with: /group\.|[A-Z0-9]{10}\./)
      let mayBeMadeUp = candidate.call?.hasMadeUpText == true && !group.isEmpty
      return (isWellFormed || mayBeMadeUp) && !group.contains("$")
    }.sorted()
    guard !target.hasKnownEntitlements, !groups.isEmpty else { return finder }
    client.groups += groups
    return try search(as: client)
  }

  /// Code is judged through its caller where that works, since the caller may guard it.
  private func isWorthRunning(_ candidate: Candidate) -> Bool {
    candidates.indices.contains { index in
      candidate.leadsTo.contains(candidates[index].position) && !isJudged(candidates[index])
        && (candidate.role != .fallback || mayNeedItsCaller(index))
    }
  }

  /// A caller can give a migration its real arguments, but cannot get it past a stop in its own code.
  private func mayNeedItsCaller(_ index: Int) -> Bool {
    let migration = candidates[index]
    guard let call = migration.call, !call.hasMadeUpText else { return true }
    let lines = doubts[index, default: []].map(\.position).filter { $0 != migration.position }
    return migration.role == .named && !lines.contains(where: migration.contains)
  }

  private func isJudged(_ candidate: Candidate) -> Bool {
    judgedLines.contains(where: candidate.contains)
  }

  private mutating func take(_ sighting: Sighting, of index: Int, in build: EntryBuild, entry: Int)
  {
    let candidate = candidates[index]
    // Only code that is plainly a migration cannot mean to destroy what it moves.
    guard let call = candidate.call,
      candidate.isPlainlyAMigration || !sighting.moves.contains(where: \.isUndone)
    else { return }
    let known = migrations.flatMap(\.secrets).map(\.move)
    func writingLine(of move: Move) -> SourcePosition? {
      build.whole.frames(at: move.writeSite).first?.position
    }
    let launch = call.modules.sorted().map { "@testable import \($0)" } + [call.statement]
    var found = FoundMigration(
      sighting, title: candidate.title, launch: launch, build: build, entry: entry
    ) {
      move in
      let isRepeat = call.hasMadeUpText && writingLine(of: move).map(writingLines.contains) == true
      return !isRepeat && !known.contains(where: move.isSame)
    }
    guard
      found != nil || sighting.moves.contains(where: { move in known.contains(where: move.isSame) })
    else { return }
    found?.start = target.start ?? finder.start(of: candidate)
    found?.findsAnyClass = !sighting.readsByClass && !mayReadByClass
    migrations += [found].compactMap(\.self)
    writingLines.formUnion(sighting.moves.compactMap(writingLine))
    let lines = Set(sighting.moves.flatMap(\.sites)).flatMap(build.whole.stack)
    judgedLines.formUnion(lines)
    guard !isWorkOfAnother(lines, than: candidate) else { return }
    fruitful.insert(index)
    judgedLines.insert(candidate.position)
  }

  /// Making a candidate's receiver may run some other migration, which says nothing of this one.
  private func isWorkOfAnother(_ lines: [SourcePosition], than candidate: Candidate) -> Bool {
    guard !lines.contains(where: candidate.contains) else { return false }
    // A stack need not have the callers of what runs asynchronously, so their absence is no proof.
    let movers = candidates.filter { lines.contains(where: $0.contains) }
    return !movers.isEmpty && !movers.contains { candidate.leadsTo.contains($0.position) }
  }

  private func gaps(of index: Int) -> [Gap] {
    let candidate = candidates[index]
    if candidate.role == .unused {
      let message = "\(candidate.title) is not judged: nothing in this target calls it"
      return [Gap(position: candidate.position, message: message, isRequired: false)]
    }
    let doubts = doubts[index] ?? []
    if fruitful.contains(index) {
      let isRequired = candidates.contains {
        $0.role == .named && candidate.leadsTo.contains($0.position)
      }
      return doubts.map {
        Gap(
          position: $0.position, message: "part of \(candidate.title) is not judged: \($0.reason)",
          isRequired: isRequired)
      }
    }
    if candidate.role == .caller, let doubt = doubts.first,
      candidates.contains(where: { candidate.leadsTo.contains($0.position) && isJudged($0) })
    {
      let message =
        "\(candidate.title) is not judged, so what it calls was run with no guard: \(doubt.reason)"
      return [Gap(position: doubt.position, message: message, isRequired: false)]
    }
    guard !isJudged(candidate), candidate.role != .caller, candidate.role != .fallback else {
      return []
    }
    let unmakeable = candidate.unmakeableType.map {
      "keydrill cannot make a value of the type \($0)\n  help: give a call of it with --launch"
    }
    let idle = "it moves none of the values that were planted where it looks"
    let reasons =
      doubts.isEmpty ? [Doubt(position: candidate.position, reason: unmakeable ?? idle)] : doubts
    return reasons.prefix(candidate.role == .named ? reasons.count : 1).map {
      Gap(
        position: $0.position, message: "\(candidate.title) is not judged: \($0.reason)",
        isRequired: candidate.role == .named)
    }
  }
}

extension CodeBase {
  init(of spec: SwiftSpec, options: HostOptions) throws {
    let sources = try TargetSource.all(of: spec, options: options)
    // Of other people's libraries, only those that wrap the keychain matter.
    let wrappers = Set(
      sources.filter { $0.isDependency && $0.text.contains("SecItem") }.map(\.module))
    self.init(
      sources.filter { !$0.isDependency || wrappers.contains($0.module) }.map { source in
        var file = File(path: source.path, text: source.text)
        (file.module, file.isDependency, file.compiled) = (
          source.module, source.isDependency, source.compiled
        )
        return file
      })
  }
}
