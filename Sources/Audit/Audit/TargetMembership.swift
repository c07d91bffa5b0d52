import OSSupport
import Projects

/// Which source files Xcode projects compile into something that ships.
struct TargetMembership {
  enum Standing {
    case ships
    /// Only a test target compiles it.
    case tests
    /// It lies in a project, and nothing compiles it.
    case unused
    case unknown
  }

  /// All paths are absolute, with links resolved.
  private var shipping: Set<String> = []
  private var testing: Set<String> = []
  private var projectFolders: Set<String> = []
  private var otherBuildFolders: Set<String> = []
  /// The project folders in which a file that no target names is known not to be built.
  private var closedFolders: Set<String> = []

  /// Files that say that Xcode's project is not all that builds the code beside and below them.
  private static let otherBuildFiles: Set<String> = [
    "Package.swift", "project.yml", "Project.swift", "BUILD", "BUILD.bazel", "BUCK", "pubspec.yaml",
  ]

  /// A project that cannot be read says nothing, so that its files are all audited.
  init(projects: [String], files: [String]) {
    var hasUnreadProject = false
    for project in projects {
      do {
        for target in try Workspace(.project(project)).targets {
          let sources = try target.sources().compactMap(Paths.resolved)
          if target.kind == .tests {
            testing.formUnion(sources)
          } else {
            shipping.formUnion(sources)
          }
        }
        projectFolders.formUnion([Paths.resolved(Paths.parent(of: project))].compactMap(\.self))
      } catch {
        hasUnreadProject = true
      }
    }
    guard !hasUnreadProject, !projects.isEmpty else {
      testing = []
      return
    }
    let builders = files.filter { path in
      path.hasSuffix(".podspec")
        || Self.otherBuildFiles.contains(Paths.components(of: path).last ?? "")
    }
    otherBuildFolders = Set(builders.compactMap { Paths.resolved(Paths.parent(of: $0)) })
    let sources = files.filter(ProjectTree.isSource).compactMap(Paths.resolved)
    let byProject = Dictionary(grouping: sources, by: owningFolder)
    // A project that names few of the files around it is a sample, or is out of date.
    for case let (folder?, files) in byProject
    where files.count(where: { shipping.contains($0) || testing.contains($0) }) * 2 >= files.count {
      closedFolders.insert(folder)
    }
  }

  func standing(of path: String) -> Standing {
    guard !projectFolders.isEmpty, ProjectTree.isSource(path), let real = Paths.resolved(path)
    else { return .unknown }
    if shipping.contains(real) { return .ships }
    if testing.contains(real) { return .tests }
    return owningFolder(of: real).map(closedFolders.contains) == true ? .unused : .unknown
  }

  /// Whether anything that ships lies below `folder`.
  func ships(below folder: String) -> Bool {
    guard let real = Paths.resolved(folder) else { return false }
    return shipping.contains { $0.hasPrefix(real + "/") }
  }

  /// The nearest project's folder, unless another build system comes first.
  private func owningFolder(of file: String) -> String? {
    var folder = file
    while folder != "/" {
      folder = Paths.parent(of: folder)
      if otherBuildFolders.contains(folder) { return nil }
      if projectFolders.contains(folder) { return folder }
    }
    return nil
  }
}
