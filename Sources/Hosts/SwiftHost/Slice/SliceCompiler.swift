import Basics
import Declarations
import Foundation
import OSSupport
import Scenarios
import Slicing
import Staging

/// Compiles an app's slice, round by round, and keeps what each round shows in the cache.
final class SliceCompiler {
  /// Each round repairs something, so this only guards against a slow descent.
  private static let mostRounds: Int = 200
  private static let swift6Features: [String] = [
    "BareSlashRegexLiterals", "ConciseMagicFile", "DisableOutwardActorInference",
    "DynamicActorIsolation", "ForwardTrailingClosures", "GlobalActorIsolatedTypesUsability",
    "ImplicitOpenExistentials", "InferSendableFromCaptures", "IsolatedDefaultValues",
  ]

  let slicer: Slicer
  private let builder: AppBuilder
  private let flawsKey: String
  private let growthKey: String

  init(_ builder: AppBuilder) {
    self.builder = builder
    let (parsed, spec) = (builder.parsed, builder.spec)
    var app = ["slice", keydrillVersion, DropInModules.sourceHash]
    app += parsed.modules.flatMap { [$0.source.name, $0.parser.key] }
    app.append(parsed.main.files.first?.path ?? "")
    // Less their spaces, so that a snippet may move down its file.
    let snippets = parsed.main.files.suffix(parsed.snippetCount).map { file in
      file.text.filter { !$0.isWhitespace }
    }
    // What `skip` leaves out can make more fail, but never less.
    let mode = ["flaws", "\(builder.cutsSnippets)", "\(spec.skipsUnrelated)"]
    let skips = spec.skip.map(\.value)
    // Where unrelated code is passed over, a project's versions and targets share what the
    // compiler has shown.
    let project =
      [keydrillVersion, DropInModules.sourceHash, builder.compiler.toolchain.version]
      + [Paths.absolute(spec.folder), spec.project?.value ?? ""]
      + builder.modules.missing.map(\.name).sorted()
    let flawsKeys =
      spec.skipsUnrelated
      ? [Unit.key(of: project + mode)]
      : (0...skips.count).reversed().map { Unit.key(of: app + mode + skips.prefix($0)) }
    flawsKey = flawsKeys[0]
    growthKey = Unit.key(
      of: app + ["growth"] + (spec.probes.isEmpty ? snippets : ["\(spec.probes.count)"]))
    let cache = builder.compiler.cache
    // Not lazily: that reads a record twice, and another build may replace it in between.
    let memory = SliceMemory(
      flaws: flawsKeys.reduce(nil) { $0 ?? cache.value(for: $1) },
      growth: cache.value(for: growthKey))
    builder.progress.say("choosing the code that a launch reaches")
    let entries = parsed.main.outlined(parsed.main.files.suffix(parsed.snippetCount))
    slicer = Slicer(
      catalog: Catalog(builder.sources.catalog, adding: entries), skip: skips,
      relevance: spec.skipsUnrelated ? Relevance(builder.sources.storage) : nil,
      cutsEntries: builder.cutsSnippets, memory: memory)
  }

  func compile() throws -> CompiledApp {
    for round in 1... {
      let slice = try slicer.slice()
      // In every round, so that a run which is interrupted has not been wasted.
      remember()
      let app = try stagedApp(of: slice)
      builder.progress.say("compiling a slice of \(app.files.count) files, round \(round)")
      do {
        return try builder.compile(app, tripwires: slice.tripwires)
      } catch let failure as CompileFailure {
        guard round < Self.mostRounds,
          slicer.learn(from: failure.compilerErrors(in: app), in: slice)
        else {
          throw failure.verdict(for: app, spec: builder.spec, tree: builder.tree)
        }
      }
    }
    throw NoVerdict("the slice does not settle")
  }

  private func stagedApp(of slice: Slice) throws -> StagedApp {
    let module = { (parsed: ParsedModule) in
      StagedModule(source: Self.relaxed(parsed.source), files: slice.files(of: parsed.source.name))
    }
    let app = StagedApp(
      libraries: builder.parsed.libraries.map(module).filter { !$0.files.isEmpty },
      main: module(builder.parsed.main))
    for file in app.files {
      guard let offset = file.detail.firstSyntaxError else { continue }
      throw NoVerdict(
        "this is not Swift that the toolchain can parse, and a launch needs code in this file",
        at: file.position(at: offset))
    }
    try app.checkRefusals()
    return app
  }

  /// Swift 6 rejects data races that it cannot rule out, and without the absent types it can rule
  /// out fewer. So a slice has that mode's meaning, and not its checks.
  private static func relaxed(_ module: SourceModule) -> SourceModule {
    guard module.language == .v6 else { return module }
    var module = module
    module.language = .v5
    module.features += swift6Features.flatMap { ["-enable-upcoming-feature", $0] }
    return module
  }

  private func remember() {
    builder.compiler.cache.set(slicer.memory.flaws, for: flawsKey)
    builder.compiler.cache.set(slicer.memory.growth, for: growthKey)
  }
}
