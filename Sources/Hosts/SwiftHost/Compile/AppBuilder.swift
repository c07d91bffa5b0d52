import Basics
import Foundation
import Scenarios
import Slicing
import Staging

/// One executable of a build, with all that is needed to run it and to read its stacks.
struct CompiledApp: Sendable {
  let workers: WorkerPool
  let symbolizer: Symbolizer
  let ranking: FrameRanking
  let observesLock: Bool
  let observesDates: Bool
  let blindSpots: [BlindSpot]
  /// Where work may be put off for longer than a launch waits. Nil where time is simulated.
  let firstDelay: Located<String>?
  /// Empty unless it is a slice.
  let tripwires: [Int: Tripwire]
}

/// Gathers a build's sources, and compiles them or a part of them.
final class AppBuilder {
  /// What came of trying to compile everything.
  enum Whole {
    case compiled(CompiledApp)
    /// With the first thing that was in the way, if it was tried.
    case needsSlice(because: String?)
  }

  let spec: SwiftSpec
  let sources: SwiftSources
  let parsed: ParsedApp
  let progress: BuildProgress
  let options: HostOptions

  /// The files near the sources that the scenario does not list.
  private(set) lazy var unlistedFiles: [(path: String, text: String)] = CompileFailure.projectFiles(
    besides: parsed.modules.map(\.source), spec: spec, tree: tree)

  var tree: SourceTree { sources.tree }
  var compiler: Compiler { sources.compiler }
  var modules: BuildModules { sources.modules }

  init(
    _ spec: SwiftSpec, from sources: SwiftSources?, options: HostOptions, progress: BuildProgress
  )
    throws
  {
    self.spec = spec
    self.options = options
    self.progress = progress
    self.sources = try sources ?? SwiftSources(spec, options: options, progress: progress)
    parsed = try self.sources.parsed.adding(snippetsOf: spec)
  }

  /// Whether a statement of the snippets that does not compile is a stop, and not the user's mistake.
  var cutsSnippets: Bool { spec.skipsUnrelated || !spec.probes.isEmpty }

  /// A project is always sliced, and so is a build that passes over calls or has probes.
  func compileWhole() throws -> Whole {
    guard spec.project == nil, spec.skip.isEmpty, !cutsSnippets else {
      return .needsSlice(because: nil)
    }
    let app = try StagedApp(whole: parsed)
    let isParsed = app.files.allSatisfy { $0.detail.firstSyntaxError == nil }
    if let foreign = parsed.modules.flatMap(\.foreignFiles).first, isParsed {
      return .needsSlice(because: "\(foreign.path) is not Swift")
    }
    if let refusal = app.refusals.first, isParsed {
      return .needsSlice(because: Self.summary(of: refusal))
    }
    try app.checkRefusals()
    let recipe = try Recipe(app, spec: spec, isPortable: options.usesPortableLauncher)
    let key = Unit.key(of: ["whole", compiler.toolchain.version, recipe.executable.key])
    if let reason = compiler.cache.record(key) {
      return .needsSlice(because: String(decoding: reason, as: UTF8.self))
    }
    progress.say("compiling \(app.files.count) files")
    do {
      return .compiled(try compile(app, tripwires: [:]))
    } catch let failure as CompileFailure {
      let paths = Set(parsed.modules.flatMap(\.source.files).map(\.path))
      guard isParsed,
        let first = failure.errors.first(where: { paths.contains($0.position?.file ?? "") })
      else { throw failure.verdict(for: app, spec: spec, tree: tree) }
      compiler.cache.setRecord(key, to: Data(Self.summary(of: first).utf8))
      return .needsSlice(because: Self.summary(of: first))
    }
  }

  /// Throws `CompileFailure` for what the compiler does not accept.
  func compile(_ app: StagedApp, tripwires: [Int: Tripwire]) throws -> CompiledApp {
    let recipe = try Recipe(app, spec: spec, isPortable: options.usesPortableLauncher)
    let executable = try compiler.build(recipe.executable) + "/" + Recipe.executableName
    if options.usesPortableLauncher {
      try RealStorageGuard.check(executable, toolchain: compiler.toolchain)
    }
    let firstDelay = options.usesPortableLauncher ? app.firstDelay : nil
    return CompiledApp(
      workers: WorkerPool(
        executable: executable, options: options, position: spec.position,
        mayDelay: firstDelay != nil),
      symbolizer: Symbolizer(executable: executable, toolchain: compiler.toolchain),
      ranking: FrameRanking(app), observesLock: app.observesLock, observesDates: app.observesDates,
      blindSpots: app.blindSpots(given: spec), firstDelay: firstDelay, tripwires: tripwires)
  }

  private static func summary(of error: InputError) -> String {
    "\(error.position?.file ?? ""):\(error.position?.line ?? 1): \(error.message)"
  }
}
