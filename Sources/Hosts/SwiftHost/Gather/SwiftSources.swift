import Declarations
import Foundation
import Projects
import Scenarios
import Staging

/// A build's code, gathered and outlined. Any number of builds can be compiled from one.
package final class SwiftSources {
  let tree: SourceTree
  let compiler: Compiler
  let modules: BuildModules
  /// With none of the scenario's snippets.
  let parsed: ParsedApp

  package private(set) lazy var catalog: Catalog = Catalog(parsed.modules.map(\.outlined))

  /// The code that leads to the keychain.
  package private(set) lazy var storage: StorageGraph = StorageGraph(
    Resolver(catalog), foreignTypes: Set(foreignKeychainFiles.flatMap(\.types)))

  /// The project's own Objective-C and C, and that of libraries where it uses the keychain.
  package private(set) lazy var foreignKeychainFiles: [ForeignFile] = ForeignFile.usingKeychain(
    among: parsed.modules.flatMap { module in
      module.foreignFiles.compactMap { file in
        (try? file.text()).map {
          ForeignFile(path: file.path, text: $0, isDependency: module.source.isDependency)
        }
      }
    })

  package var mainModule: String { parsed.main.source.name }

  /// What the project uses and this machine lacks.
  package var missing: [MissingDependency] { modules.missing }

  package convenience init(_ spec: SwiftSpec, options: HostOptions) throws {
    let progress = BuildProgress(write: options.progress)
    defer { progress.finish() }
    try self.init(spec, options: options, progress: progress)
  }

  init(_ spec: SwiftSpec, options: HostOptions, progress: BuildProgress) throws {
    progress.say("reading the project")
    tree = try SourceTree(spec, environment: options.environment)
    compiler = try Compiler(options: options)
    let manifests = ManifestReader(compiler: compiler, options: options)
    modules = try BuildModules(spec, tree: tree, manifests: manifests)
    parsed = try ParsedApp(spec, modules: modules, compiler: compiler, progress: progress)
  }
}
