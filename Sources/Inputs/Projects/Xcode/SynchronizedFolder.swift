import OSSupport

/// A folder whose files belong to targets without being listed, as from Xcode 16.
struct SynchronizedFolder {
  private static let opaqueSuffixes: [String] = [
    ".xcassets", ".docc", ".playground", ".bundle", ".framework", ".xcframework", ".xcodeproj",
  ]

  private let group: ObjectGraph.Object
  private let path: String
  private let project: XcodeProject

  init(_ group: ObjectGraph.Object, at path: String, in project: XcodeProject) {
    self.group = group
    self.path = project.tree.find(path) ?? path
    self.project = project
  }

  var packages: [String] { contents.packages.map { Paths.join(path, $0) } }

  /// An exception takes a file out of a target that has the folder, and puts it into any other.
  func files(of target: ObjectGraph.Object, sourcePhases: [String]) -> [String] {
    let exceptions = project.graph.children("exceptions", of: group)
    let own = exceptions.filter { $0["target"] == target.id }
    let excepted = own.flatMap { $0.strings("membershipExceptions") }
    let added = exceptions.filter { sourcePhases.contains($0["buildPhase"] ?? "") }
      .flatMap { $0.strings("membershipExceptions") }
    let hasFolder = target.strings("fileSystemSynchronizedGroups").contains(group.id)
    let members = hasFolder ? Set(contents.files).subtracting(excepted).sorted() : excepted
    return (members + added).filter { file in
      own.allSatisfy { exception in
        let platforms = exception.fields["platformFiltersByRelativePath"]?[file]?.array
        return platforms?.contains(.string("ios")) ?? true
      }
    }.map { Paths.join(path, $0) }
  }

  /// Relative to the folder.
  private var contents: (files: [String], packages: [String]) {
    let tree = project.tree
    let resources = Set(group.strings("explicitFolders"))
    var (files, packages): ([String], [String]) = ([], [])
    var visited: Set<String> = []
    var pending = [""]
    while let folder = pending.popLast() {
      let location = tree.location(of: Paths.join(path, folder))
      guard let real = Paths.resolved(location), visited.insert(real).inserted else { continue }
      let names = Paths.names(in: location)
      if names.contains("Package.swift") {
        packages.append(folder)
        continue
      }
      for name in names where !name.hasPrefix(".") {
        let entry = folder.isEmpty ? name : folder + "/" + name
        if !Paths.isFolder(location + "/" + name) {
          files.append(entry)
        } else if !resources.contains(entry), !Self.opaqueSuffixes.contains(where: name.hasSuffix) {
          pending.append(entry)
        }
      }
    }
    return (files, packages)
  }
}
