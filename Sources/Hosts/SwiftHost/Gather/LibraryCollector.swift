import Basics
import Foundation
import OSSupport
import Projects
import Scenarios

/// Follows packages to the packages that they use, local or checked out, and collects the modules.
struct LibraryCollector {
  private struct Package {
    let folder: SourceFile
    let manifest: PackageManifest

    var identity: String { Dependency.identity(of: Paths.absolute(folder.path)) }
  }

  let manifests: ManifestReader
  private let checkouts: Checkouts
  private let isDebug: Bool
  private let chosenTraits: [String: Set<String>]
  private var seen: Set<String> = []
  private var packages: [Package] = []
  /// In the order met, so that the first of a name can win. `applyTraits` finishes them.
  private(set) var modules: [SourceModule] = []
  /// For each module of a package, its index, its package's index and its target.
  private var targets: [(module: Int, package: Int, target: PackageManifest.Target)] = []
  private(set) var notes: [Located<String>] = []
  /// Those that the project pins, then those that manifests ask for.
  private var dependencies: [Dependency]
  private var absences: [(index: Int, otherVersion: String?)] = []

  init(manifests: ManifestReader, checkouts: Checkouts, workspace: Workspace?, isDebug: Bool)
    throws(InputError)
  {
    self.manifests = manifests
    self.checkouts = checkouts
    self.isDebug = isDebug
    dependencies = try workspace?.dependencies() ?? []
    chosenTraits = workspace?.traits ?? [:]
  }

  /// Each with a folder that has another version of it, if there is one.
  var absent: [(dependency: Dependency, otherVersion: String?)] {
    absences.map { (dependencies[$0.index], $0.otherVersion) }
  }

  /// Adds the targets of a package and of its local packages. `isListed` marks its products.
  mutating func add(_ folder: SourceFile, isListed: Bool = false, isDependency: Bool = false) throws
  {
    guard let real = Paths.resolved(folder.location), seen.insert(real).inserted else { return }
    let manifest = try manifests.read(folder)
    packages.append(
      Package(folder: folder, manifest: manifest))
    for target in manifest.targets where target.type == "regular" {
      var module = manifest.module(target, in: folder)
      module.isLibraryProduct =
        isListed && manifest.products.contains { $0.targets.contains(target.name) }
      module.isDependency = isDependency
      targets.append((modules.count, packages.count - 1, target))
      modules.append(module)
    }
    dependencies = Dependency.merging(dependencies + manifest.remotePackages)
    let locals = manifest.dependencies.flatMap { $0.fileSystem ?? [] }
      .map { folder.appending($0.path) }.filter(\.hasManifest)
    evaluate(locals)
    for next in locals { try add(next, isDependency: isDependency) }
  }

  /// For packages that the launch may never need: one that SwiftPM refuses only gets a note.
  mutating func addIfReadable(_ folders: [SourceFile], isDependency: Bool = false) throws {
    evaluate(folders)
    for folder in folders {
      do {
        try add(folder, isDependency: isDependency)
      } catch let error as NoVerdict {
        let reason = error.message.split(separator: "\n").prefix(2).joined(separator: " ")
        notes.append(Located(reason, at: error.position ?? SourcePosition(file: folder.path)))
      }
    }
  }

  /// Adds the checked-out dependencies that code may import, and lists those that are absent.
  ///
  /// A manifest takes a second to evaluate, so `imports` says which are worth it, given the modules
  /// that are known so far.
  mutating func addCheckouts(imports: ([SourceModule]) -> Set<String>) throws {
    var waiting: [SourceFile] = []
    var index = 0
    // The list grows as their own manifests are read.
    while true {
      while index < dependencies.count {
        waiting += try locate(index)
        index += 1
      }
      guard !waiting.isEmpty else { return }
      let names = imports(modules)
      let hasTraits = packages.contains { $0.manifest.traits?.isEmpty == false }
      let needed = waiting.filter { Self.package($0, mayHave: names, orChooseTraits: hasTraits) }
      guard !needed.isEmpty else { return }
      waiting.removeAll { folder in needed.contains { $0.path == folder.path } }
      try addIfReadable(needed, isDependency: true)
    }
  }

  /// Gives each package's modules their settings, which only all the packages together decide.
  mutating func applyTraits() {
    for (index, package, target) in targets {
      modules[index] = configured(modules[index], as: target, of: packages[package].folder)
    }
  }

  /// A module of a package that has been added, with its settings.
  func configured(_ module: SourceModule, as target: PackageManifest.Target, of folder: SourceFile)
    -> SourceModule
  {
    let real = Paths.resolved(folder.location)
    guard let package = packages.first(where: { Paths.resolved($0.folder.location) == real }) else {
      return module
    }
    var enabled: Set<String> = []
    if package.manifest.traits?.isEmpty == false {
      enabled = PackageTraits(
        chosen: chosenTraits, packages: packages.map { ($0.identity, $0.manifest) }
      )
      .enabled(in: package.manifest, identity: package.identity)
    }
    return package.manifest.configured(module, as: target, isDebug: isDebug, traits: enabled)
  }

  /// Gives the dependency's folder if it is a package, whose manifest is still to be read.
  private mutating func locate(_ index: Int) throws -> [SourceFile] {
    let dependency = dependencies[index]
    switch checkouts.find(dependency) {
    case .absent(let otherVersion): absences.append((index, otherVersion))
    case .found(let path, let tree):
      let folder = SourceFile(path, in: tree)
      let spec = dependency.isPod ? try Podspec(of: dependency, in: path, tree: tree) : nil
      if folder.hasManifest, spec?.sourceFiles.isEmpty != false { return [folder] }
      modules.append(SourceModule(dependency, spec: spec, in: folder))
    }
    return []
  }

  /// Fills the cache side by side. What is wrong with a manifest shows when it is read again.
  private func evaluate(_ folders: [SourceFile]) {
    let new = folders.filter { !seen.contains(Paths.resolved($0.location) ?? "") }
    guard new.count > 1 else { return }
    DispatchQueue.concurrentPerform(iterations: new.count) { [manifests] in
      _ = try? manifests.read(new[$0])
    }
  }

  /// A target is named in the manifest's text or, where that computes its names, by its folder.
  private static func package(
    _ folder: SourceFile, mayHave modules: Set<String>, orChooseTraits: Bool
  )
    -> Bool
  {
    guard let text = try? folder.appending("Package.swift").text() else { return true }
    let literals = text.utf8.split(separator: UInt8(ascii: "\"")).map { String(Substring($0)) }
    let folders = ["Sources", "Source", "."].flatMap {
      Paths.names(in: folder.appending($0).location)
    }
    let names = (literals.filter { $0.utf8.count < 80 } + folders).map(\.moduleIdentifier)
    return !modules.isDisjoint(with: names) || (orChooseTraits && text.contains("traits:"))
  }
}
