import OSSupport

/// The clones and podspecs that Xcode, SwiftPM, Carthage and CocoaPods keep in the user's home.
struct ToolCaches {
  private let home: String?
  private let repositories: [String]

  init(environment: [String: String]) {
    home = environment["HOME"].flatMap { $0.isEmpty ? nil : $0 }
    guard let home else {
      repositories = []
      return
    }
    let derived = Self.children(of: home + "/Library/Developer/Xcode/DerivedData")
    let caches = [home + "/Library/Caches", environment["XDG_CACHE_HOME"] ?? home + "/.cache"]
    var folders = derived.map { $0 + "/SourcePackages/repositories" }
    folders += derived.map { $0 + "/SourcePackages/checkouts" }
    folders += caches.map { $0 + "/org.swift.swiftpm/repositories" }
    folders.append(home + "/Library/Caches/org.carthage.CarthageKit/dependencies")
    repositories = folders.flatMap(Self.children)
  }

  /// Those with its name, which SwiftPM follows with a hash.
  func repositories(of dependency: Dependency) -> [String] {
    let name = dependency.name.lowercased()
    return repositories.filter { path in
      let folder = Paths.components(of: path).last?.lowercased() ?? ""
      return folder == name || folder.hasPrefix(name + "-")
    }
  }

  var specFolders: [String] { home.map { Self.children(of: $0 + "/.cocoapods/repos") } ?? [] }

  private static func children(of folder: String) -> [String] {
    Paths.names(in: folder).map { Paths.join(folder, $0) }
  }
}
