import Basics
import Foundation
import OSSupport
import Scenarios

/// An app's own Swift code, compiled against the drop-in and ready to launch.
package final class SwiftBuild: Build {
  package let observesLock: Bool
  /// SHA-256 of the names and text of the app's sources.
  package let sourceHash: String
  /// The commit that `git` named.
  package let commit: String?
  /// What the sources hold that no launch will run.
  package let notes: [Located<String>]

  private let workers: WorkerPool
  private let symbolizer: Symbolizer
  private let ranking: FrameRanking
  private let cache: BuildCache

  /// Throws `InputErrors` for a missing file or ref, and `NoVerdict` for code that cannot be run.
  package static func prepare(_ spec: SwiftSpec, options: HostOptions) throws -> SwiftBuild {
    do {
      return try SwiftBuild(spec, options: options)
    } catch let error as SystemError {
      throw NoVerdict(error.description, at: spec.position)
    } catch var error as NoVerdict {
      error.position = error.position ?? spec.position
      throw error
    }
  }

  private init(_ spec: SwiftSpec, options: HostOptions) throws {
    let tree = try SourceTree(spec, environment: options.environment)
    let toolchain = try Toolchain.find(environment: options.environment)
    cache = try BuildCache(folder: options.cacheFolder)
    let compiler = Compiler(toolchain: toolchain, cache: cache)
    let modules = try BuildModules(spec, tree: tree, manifests: ManifestReader(compiler: compiler))
    let parsed = try ParsedApp(spec, modules: modules, compiler: compiler)
    let app = try StagedApp(whole: parsed)
    try app.checkRefusals()
    let recipe = try Recipe(app, spec: spec, isPortable: options.usesPortableLauncher)
    let executable: String
    do {
      executable = try compiler.build(recipe.executable) + "/" + Recipe.executableName
    } catch let failure as CompileFailure {
      throw failure.verdict(for: app, spec: spec, tree: tree)
    }
    if options.usesPortableLauncher { try RealStorageGuard.check(executable, toolchain: toolchain) }
    observesLock = app.observesLock
    sourceHash = parsed.sourceHash
    commit = tree.commit
    notes = app.blindSpots(given: spec).map { Located($0.message, at: $0.position) }
    workers = WorkerPool(
      executable: executable, options: options, position: spec.position, mayDelay: app.mayDelay)
    symbolizer = Symbolizer(executable: executable, toolchain: toolchain)
    ranking = FrameRanking(app)
  }

  package func start(_ request: LaunchRequest) throws -> any Launch {
    try SwiftLaunch(request, pool: workers)
  }

  package func frames(at site: CallSite) -> [SourceFrame] {
    ranking.blame(symbolizer.frames(at: site.addresses))
  }

  /// Ends the warm processes. A later launch starts new ones.
  package func shutDown() { workers.empty() }
}
