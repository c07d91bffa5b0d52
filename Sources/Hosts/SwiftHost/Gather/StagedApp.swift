import Basics
import Foundation
import OSSupport
import Scenarios
import Staging

struct StagedModule {
  var source: SourceModule
  /// By the path that the user knows.
  var files: [(path: String, staged: StagedSource)] = []

  var imports: Set<String> { Set(files.flatMap(\.staged.imports)) }
}

/// Everything of the user's that a build compiles, as text that compiles here.
struct StagedApp {
  /// The modules that the app imports, each after those that it imports.
  private(set) var libraries: [StagedModule] = []
  private(set) var main: StagedModule
  private(set) var sourceHash: String = ""
  /// The first of each in the app's own sources, but for those that the scenario's code names.
  private(set) var blindSpots: [BlindSpot] = []
  private var hashed: [String] = []
  private var available: [String: SourceModule] = [:]

  var modules: [StagedModule] { libraries + [main] }
  var observesLock: Bool { modules.contains { $0.files.contains(where: \.staged.observesLock) } }

  /// Whether any of the code names a way to put work off.
  var mayDelay: Bool {
    let words = ["asyncAfter", "sleep", "Timer", "schedule", "afterDelay"]
    return modules.contains { $0.files.contains { words.contains(where: $0.staged.text.contains) } }
  }

  init(_ spec: SwiftSpec, modules: BuildModules) throws {
    main = StagedModule(source: modules.main)
    available = modules.available
    main = try stage(main.source)
    let snippets = EntryPoint(spec)
    var subjects: Set<String> = []
    blindSpots = main.files.flatMap(\.staged.blindSpots).filter {
      spec.launch?.code.contains($0.subject) != true && subjects.insert($0.subject).inserted
    }
    let imports = modules.visible(given: main.imports.union(snippets.imports))
    for (path, text) in snippets.functions(importing: imports) {
      main.files.append((path, Stager.stage(text, path: path, options: options(for: main.source))))
    }
    try addLibraries(imports, importers: [])
    try checkRefusals()
    sourceHash = Unit.key(of: hashed)
  }

  private mutating func addLibraries(_ names: Set<String>, importers: [String]) throws {
    for name in names.sorted() where name != importers.last {
      guard let module = available[name], !libraries.contains(where: { $0.source.name == name })
      else { continue }
      guard !importers.contains(name) else {
        let cycle = (importers.drop { $0 != name } + [name]).joined(separator: " imports ")
        throw NoVerdict("these modules import each other: \(cycle)")
      }
      let staged = try stage(module)
      try addLibraries(staged.imports, importers: importers + [name])
      libraries.append(staged)
    }
  }

  private mutating func stage(_ module: SourceModule) throws -> StagedModule {
    let foreign = module.files.map(\.path).filter { !$0.hasSuffix(".swift") }
    if let first = foreign.first {
      let language = first.hasSuffix(".m") || first.hasSuffix(".mm") ? "Objective-C" : "C or C++"
      let others =
        foreign.count > 1 ? " (nor \(foreign.dropFirst().prefix(5).joined(separator: ", ")))" : ""
      throw NoVerdict(
        """
        this file is \(language), which keydrill cannot run\(others)
          help: leave it out with 'exclude' and write a Swift stand-in for what the code needs from \
        it; if it is the migration itself, describe it with 'steps' or run it in a 'simulator' build
        """, at: SourcePosition(file: first))
    }
    var staged = StagedModule(source: module)
    for file in module.files {
      let text = try file.text()
      hashed += [module.name, Paths.components(of: file.path).last ?? "", text]
      staged.files.append(
        (file.path, Stager.stage(text, path: file.path, options: options(for: module))))
    }
    return staged
  }

  private func options(for module: SourceModule) -> StagingOptions {
    var options = StagingOptions(defines: Set(module.defines), modules: Set(available.keys))
    options.facades = DropInModules.names
    return options
  }

  private func checkRefusals() throws {
    let refusals = modules.flatMap(\.files).flatMap(\.staged.refusals)
    guard let first = refusals.first else { return }
    let others = refusals.dropFirst().prefix(20).map {
      "\n" + InputError($0.message, at: $0.position, help: $0.help).description
    }
    throw NoVerdict("\(first.message)\n  help: \(first.help)\(others.joined())", at: first.position)
  }
}
