import AppleFormats
import Basics
import OSSupport

/// One .xcodeproj, or the spec from which XcodeGen makes one: its objects, and where each of its files and folders is.
struct XcodeProject: Sendable {
  let path: String
  let name: String
  let graph: ObjectGraph
  /// The files that it is read from.
  let files: [String]
  /// Those that a spec describes.
  let schemes: [SharedSchemes.Scheme]
  let tree: ProjectTree
  /// `SRCROOT`.
  let folder: String
  /// By object id, for what lies in the project's own folders.
  private var paths: [String: String] = [:]
  private var synchronizedGroups: [ObjectGraph.Object] = []

  init(_ path: String, in tree: ProjectTree) throws(InputError) {
    self.path = path
    self.tree = tree
    if path.hasSuffix(".xcodeproj") {
      graph = try ObjectGraph(Paths.join(path, "project.pbxproj"), in: tree)
      name = String((Paths.components(of: path).last ?? "").dropLast(".xcodeproj".count))
      (files, schemes) = ([graph.file], [])
    } else {
      let generated = try GeneratedProject(path, in: tree)
      graph = generated.graph
      name = generated.spec.root["name"]?.text ?? "Project"
      (files, schemes) = (generated.spec.files, generated.schemes)
    }
    folder = Paths.join(Paths.parent(of: path), graph.root["projectDirPath"] ?? "")
    var pending = try graph.required("mainGroup", of: graph.root).map { ($0, folder) }
    while let (object, parent) = pending.popLast() {
      guard paths[object.id] == nil, let own = place(object, below: parent) else { continue }
      paths[object.id] = own
      if object.isa == "PBXFileSystemSynchronizedRootGroup" { synchronizedGroups.append(object) }
      pending += graph.children("children", of: object).map { ($0, own) }
    }
  }

  /// The .xcodeproj, of which a generated project may have committed a part.
  var bundle: String { Paths.join(Paths.parent(of: path), name + ".xcodeproj") }

  /// Where a file or a group is. Nil for a part of the SDK and for a build product.
  func path(of object: ObjectGraph.Object?) -> String? {
    object.flatMap { paths[$0.id] ?? place($0, below: folder) }
  }

  /// The projects that this one contains.
  var subprojects: [String] {
    Set(paths.values.filter { $0.hasSuffix(".xcodeproj") }).sorted().compactMap(tree.find)
  }

  /// Whether it has an app's archive among its files, as where one app installs another.
  func carries(app name: String) -> Bool { paths.values.contains { $0.hasSuffix("/\(name).ipa") } }

  var synchronizedFolders: [SynchronizedFolder] {
    synchronizedGroups.compactMap { group in
      path(of: group).map { SynchronizedFolder(group, at: $0, in: self) }
    }
  }

  /// Packages are added by reference, dragged in as folders, or lie in a synchronized folder.
  var localPackages: [String] {
    var folders = graph.children("packageReferences", of: graph.root)
      .compactMap { $0["relativePath"] }.map { Paths.join(folder, $0) }
    folders += synchronizedFolders.flatMap(\.packages)
    for (id, path) in paths {
      guard let object = graph[id], object.isa == "PBXFileReference" else { continue }
      let type = object["lastKnownFileType"] ?? object["explicitFileType"] ?? "wrapper"
      if ["wrapper", "folder", "text"].contains(type) { folders.append(path) }
    }
    return Set(folders.compactMap(tree.find)).sorted()
      .filter { tree.exists(Paths.join($0, "Package.swift")) }
  }

  /// The remote packages that it names, each with the products that its targets use.
  var remotePackages: [Dependency] {
    let products = graph.children("targets", of: graph.root)
      .flatMap { graph.children("packageProductDependencies", of: $0) }
    return graph.children("packageReferences", of: graph.root).compactMap { reference in
      guard let url = reference["repositoryURL"] else { return nil }
      let requirement = reference.fields["requirement"]
      let exact = ["revision", "version", "branch"].compactMap { requirement?[$0]?.string }
      var dependency = Dependency(package: url, revision: exact.first)
      dependency.range = requirement.flatMap(Self.range)
      dependency.modules += products.filter { $0["package"] == reference.id }
        .compactMap { $0["productName"]?.moduleIdentifier }
      return dependency
    }
  }

  /// The traits that it asks of each package that it names, by the package's identity.
  var traits: [(identity: String, traits: Set<String>)] {
    graph.children("packageReferences", of: graph.root).compactMap { reference in
      guard let place = reference["repositoryURL"] ?? reference["relativePath"] else { return nil }
      let traits = reference.fields["traits"] == nil ? ["default"] : reference.strings("traits")
      return (Dependency.identity(of: Paths.absolute(Paths.join(folder, place))), Set(traits))
    }
  }

  private static func range(of requirement: PlistValue) -> VersionRange? {
    guard let lowest = requirement["minimumVersion"]?.string else { return nil }
    if let limit = requirement["maximumVersion"]?.string {
      return VersionRange(from: lowest, below: limit)
    }
    let keepsMinor = requirement["kind"]?.string == "upToNextMinorVersion"
    return VersionRange(from: lowest, keepingMinor: keepsMinor)
  }

  private func place(_ object: ObjectGraph.Object, below parent: String) -> String? {
    let path = object["path"] ?? ""
    switch object["sourceTree"] ?? "<group>" {
    case "<group>": return Paths.join(parent, path)
    case "SOURCE_ROOT", "SRCROOT", "PROJECT_DIR", "<absolute>": return Paths.join(folder, path)
    default: return nil
    }
  }
}
