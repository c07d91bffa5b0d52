import Basics
import OSSupport
import Projects
import Scenarios

/// Follows packages to the packages that they use, local or checked out, and collects the modules.
struct LibraryCollector {
  /// Where a library with no manifest keeps its code. `*` stands for its name.
  private static let sourceFolders: [String] = [
    "Sources/*", "Sources", "Source", "Lib/*", "*", ".",
  ]

  let manifests: ManifestReader
  private let checkouts: Checkouts
  let isDebug: Bool
  private var seen: Set<String> = []
  /// In the order met, so that the first of a name can win.
  private(set) var modules: [SourceModule] = []
  private(set) var notes: [Located<String>] = []
  /// Those that the project pins, then those that manifests ask for.
  private var dependencies: [Dependency]
  private(set) var absent: [Dependency] = []

  init(manifests: ManifestReader, checkouts: Checkouts, pinned: [Dependency], isDebug: Bool) {
    self.manifests = manifests
    self.checkouts = checkouts
    self.isDebug = isDebug
    dependencies = pinned
  }

  /// Adds the targets of a package and of its local packages. `isListed` marks its products.
  mutating func add(_ folder: SourceFile, isListed: Bool = false, isDependency: Bool = false) throws
  {
    guard let real = Paths.resolved(folder.location), seen.insert(real).inserted else { return }
    let manifest = try manifests.read(folder)
    for target in manifest.targets where target.type == "regular" {
      var module = manifest.module(target, in: folder, isDebug: isDebug)
      module.isLibraryProduct =
        isListed && manifest.products.contains { $0.targets.contains(target.name) }
      module.isDependency = isDependency
      modules.append(module)
    }
    dependencies = Dependency.merging(dependencies + manifest.remotePackages)
    for local in manifest.dependencies.flatMap({ $0.fileSystem ?? [] }) {
      let next = folder.appending(local.path)
      guard Paths.exists(next.appending("Package.swift").location) else { continue }
      try add(next, isDependency: isDependency)
    }
  }

  /// For a package that the launch may never need: one that SwiftPM refuses only gets a note.
  mutating func addIfReadable(_ folder: SourceFile, isDependency: Bool = false) throws {
    do {
      try add(folder, isDependency: isDependency)
    } catch let error as NoVerdict {
      let reason = error.message.split(separator: "\n").prefix(2).joined(separator: " ")
      notes.append(Located(reason, at: error.position ?? SourcePosition(file: folder.path)))
    }
  }

  /// Adds each dependency that is checked out, and lists the rest as absent.
  mutating func addCheckouts() throws {
    var index = 0
    // The list grows as their own manifests are read.
    while index < dependencies.count {
      let dependency = dependencies[index]
      index += 1
      guard let found = checkouts.find(dependency) else {
        absent.append(dependency)
        continue
      }
      let folder = SourceFile(found.folder, in: found.tree)
      if let warning = found.warning {
        notes.append(Located(warning, at: SourcePosition(file: found.folder)))
      }
      if Paths.exists(folder.appending("Package.swift").location) {
        try addIfReadable(folder, isDependency: true)
      } else {
        modules.append(Self.module(named: dependency.name, in: folder))
      }
    }
  }

  private static func module(named name: String, in folder: SourceFile) -> SourceModule {
    let choices = sourceFolders.lazy.map { pattern in
      folder.appending(pattern.replacing("*", with: name)).expand(".")
        .filter { ProjectTree.isSource($0.path) }
    }
    return SourceModule(
      name: name.moduleIdentifier, files: choices.first { !$0.isEmpty } ?? [],
      defines: ["COCOAPODS"], language: .v5, packageName: "Pod_" + name.moduleIdentifier,
      isDependency: true)
  }
}
