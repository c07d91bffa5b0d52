import Basics
import Declarations
import OSSupport
import Scenarios
import Staging
import SyntaxFacts

/// One module's Swift files with their outlines.
struct ParsedModule {
  let source: SourceModule
  /// Those of the app's module end with one for each of the scenario's snippets.
  var files: [OutlinedFile]
  let parser: SourceParser
  let options: StagingOptions

  var imports: Set<String> { Set(files.flatMap(\.outline.imports).map(\.module)) }

  /// Its files in Objective-C, C or C++.
  var foreignFiles: [SourceFile] { source.files.filter { !$0.path.hasSuffix(".swift") } }

  init(_ source: SourceModule, among modules: BuildModules, compiler: Compiler) throws {
    self.source = source
    let importable = Set(modules.available.keys).union(modules.missing.flatMap(\.modules))
    parser = SourceParser(
      compiler: compiler,
      flags: ["-swift-version", "\(source.language.rawValue)"] + source.features,
      defines: source.defines, importable: importable)
    var options = StagingOptions(defines: Set(source.defines), modules: Set(modules.available.keys))
    options.facades = DropInModules.names
    self.options = options
    let swift = source.files.filter { $0.path.hasSuffix(".swift") }
    files = try parser.outlines(of: swift.map { ($0.path, try $0.text()) })
  }

  var outlined: OutlinedModule { outlined(files) }

  /// The module, with only some of its files.
  func outlined(_ files: [OutlinedFile]) -> OutlinedModule {
    var module = OutlinedModule(name: source.name, files: files, options: options, stage: stage)
    module.isDependency = source.isDependency
    return module
  }

  func stage(_ files: [OutlinedFile]) throws -> [StagedSource] {
    zip(files, try parser.details(of: files.map(\.text))).map {
      Stager.stage($0, detail: $1, options: options)
    }
  }
}

/// The app's module and all that it imports, read and outlined.
struct ParsedApp {
  /// Each after those that it imports.
  private(set) var libraries: [ParsedModule] = []
  private(set) var main: ParsedModule
  /// How many of the last files of `main` are the scenario's snippets.
  private(set) var snippetCount: Int = 0
  private let available: BuildModules
  private let compiler: Compiler
  private let progress: BuildProgress

  var modules: [ParsedModule] { libraries + [main] }

  /// SHA-256 of the names and text of the sources.
  var sourceHash: String {
    let own = (main.source.name, Array(main.files.dropLast(snippetCount)))
    let parts = ([own] + libraries.map { ($0.source.name, $0.files) }).flatMap { name, files in
      files.flatMap { [name, Paths.components(of: $0.path).last ?? "", $0.text] }
    }
    return Unit.key(of: parts)
  }

  init(_ spec: SwiftSpec, modules: BuildModules, compiler: Compiler, progress: BuildProgress) throws
  {
    available = modules
    self.progress = progress
    progress.say("parsing \(modules.main.name)")
    self.compiler = compiler
    main = try ParsedModule(modules.main, among: modules, compiler: compiler)
    try addLibraries(visibleModules(to: spec), importers: [main.source.name])
  }

  /// The snippets may import only what those of the spec that it was made for do, or the app does.
  func adding(snippetsOf spec: SwiftSpec) throws -> ParsedApp {
    var app = self
    let snippets = try EntryPoint(spec).functions(
      importing: visibleModules(to: spec), parser: main.parser)
    app.main.files += snippets
    app.snippetCount = snippets.count
    return app
  }

  private func visibleModules(to spec: SwiftSpec) -> Set<String> {
    available.visible(given: main.imports.union(EntryPoint(spec).imports))
  }

  private mutating func addLibraries(_ names: Set<String>, importers: [String]) throws {
    for name in names.sorted() where name != importers.last {
      guard let source = available.available[name],
        !libraries.contains(where: { $0.source.name == name })
      else { continue }
      guard !importers.contains(name) else {
        let cycle = (importers.drop { $0 != name } + [name]).joined(separator: " imports ")
        throw NoVerdict("these modules import each other: \(cycle)")
      }
      progress.say("parsing \(name)")
      let module = try ParsedModule(source, among: available, compiler: compiler)
      try addLibraries(module.imports, importers: importers + [name])
      libraries.append(module)
    }
  }
}
