import Basics
import OSSupport
import Projects

extension CheckedApp {
  /// What the command line says.
  package struct Choice: Sendable {
    package var path: String = "."
    package var target: String?
    package var configuration: String?
    package var checkouts: [String] = []
    package var skip: [String] = []

    package init() {}

    /// For sources: the project beside their folder if there is one, or else what is at the path.
    package init(around sources: String) {
      let parent = Paths.join(sources, "..")
      let hasSibling = Paths.names(in: parent).contains {
        $0.hasSuffix(".xcodeproj") || $0 == "Package.swift"
      }
      let hasOwn = !ProjectPath.search(sources, in: ProjectTree()).isEmpty
      path = hasSibling && !hasOwn ? parent : sources
    }

    /// What it may mean. Never empty.
    func projects() throws(InputError) -> [FoundProject] {
      guard Paths.exists(path) else {
        throw InputError("no such file or folder", at: SourcePosition(file: path))
      }
      if let absent = checkouts.first(where: { !Paths.isFolder($0) }) {
        throw InputError("no such folder", at: SourcePosition(file: absent))
      }
      let finder = ProjectFinder(configuration: configuration)
      var found: [FoundProject] = []
      if let target {
        found = [try finder.find(target: target, at: path)].compactMap(\.self)
      } else {
        found = try finder.shipped(at: path)
      }
      if configuration != nil { found.removeAll { $0.path == .sources(path) } }
      guard !found.isEmpty else {
        throw InputError(
          "there is no .xcodeproj, .xcworkspace or Package.swift here",
          at: SourcePosition(file: path), help: "name the project, or generate it first")
      }
      return found
    }
  }
}
