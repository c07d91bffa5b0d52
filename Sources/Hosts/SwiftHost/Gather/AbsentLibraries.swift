import Projects
import Scenarios
import Staging

/// The dependencies of a build that this machine lacks, and which of them some modules need.
package struct AbsentLibraries {
  private let modules: BuildModules

  /// Evaluates package manifests, and compiles nothing.
  package init(of spec: SwiftSpec, options: HostOptions) throws {
    let toolchain = try Toolchain.find(environment: options.environment)
    let compiler = Compiler(
      toolchain: toolchain, cache: try BuildCache(folder: options.cacheFolder))
    modules = try BuildModules(
      spec, tree: SourceTree(spec, environment: options.environment),
      manifests: ManifestReader(compiler: compiler, options: options))
  }

  package var all: [Dependency] { modules.absent }

  /// The modules with a name that suggests storage, and what the project's own files import beside
  /// one of those or beside a call of the keychain.
  package var storageImports: Set<String> {
    let own = [modules.main] + modules.available.values.filter { !$0.isDependency }
    var names: Set<String> = []
    for file in own.flatMap(\.files) where file.path.hasSuffix(".swift") {
      guard let text = try? file.text() else { continue }
      let imports = ImportScan.modules(in: text)
      let usesLibrary = imports.contains(where: StorageNames.suggestsStorage)
      if usesLibrary || text.contains("SecItem") { names.formUnion(imports) }
    }
    return names.subtracting(own.map(\.name))
  }

  /// Those that have one of the modules or names, or a module that another library of them imports.
  package func needed(for names: Set<String>) -> [Dependency] {
    var graph = ImportGraph()
    let libraries = modules.available.values.filter(\.isDependency)
    let reached = Set(graph.closure(of: names, among: libraries).map { $0.lowercased() })
    return all.filter {
      !reached.isDisjoint(with: ($0.modules + [$0.name]).map { $0.lowercased() })
    }
  }
}
