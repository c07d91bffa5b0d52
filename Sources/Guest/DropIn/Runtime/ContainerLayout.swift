import Foundation
import Wire

/// Where a launch's containers are. As on iOS, each is named by a UUID that an update changes.
///
/// A location is a path below `root`.
package struct ContainerLayout {
  private static let parents: (home: String, groups: String) = ("Application", "Groups")

  package let root: String
  /// The location of each container. A nil group is the process's own, which comes first.
  private let containers: [(group: String?, location: String)]

  package init(root: String, app: String, groups: [String], seed: UInt64) {
    self.root = root
    var all: [(group: String?, location: String)] = [
      (nil, Self.parents.home + "/" + UUID(seed: seed, name: app).uuidString)
    ]
    for group in groups where !all.contains(where: { $0.group == group }) {
      all.append((group, Self.parents.groups + "/" + UUID(seed: seed, name: group).uuidString))
    }
    containers = all
  }

  package var home: String { root + "/" + containers[0].location }

  /// The locations of the folders that a new install has, each after the one that holds it.
  package var standardFolders: [String] {
    var folders = [Self.parents.home, Self.parents.groups]
    for (group, location) in containers {
      folders.append(location)
      for path in FilePath.standardFolders(inGroup: group != nil) {
        folders.append(location + "/" + path)
      }
    }
    return folders
  }

  package func has(group: String) -> Bool { containers.contains { $0.group == group } }

  /// Nil in a group that the build is not entitled to.
  package func location(of file: FilePath) -> String? {
    guard let container = containers.first(where: { $0.group == file.group }) else { return nil }
    let isContainer = file.path == FilePath.containerPath
    return isContainer ? container.location : container.location + "/" + file.path
  }

  package func path(of file: FilePath) -> String? { location(of: file).map { root + "/" + $0 } }

  /// Nil outside every container.
  package func file(at location: String) -> FilePath? {
    for (group, container) in containers {
      if location == container { return FilePath(group: group, path: FilePath.containerPath) }
      guard location.utf8.starts(with: (container + "/").utf8) else { continue }
      let path = location.utf8.dropFirst(container.utf8.count + 1)
      return FilePath(group: group, path: String(decoding: path, as: UTF8.self))
    }
    return nil
  }

  package func file(at url: URL) -> FilePath? {
    let path = url.standardized.path
    return path.hasPrefix(root + "/") ? file(at: String(path.dropFirst(root.count + 1))) : nil
  }
}

extension FilePath {
  /// The domain of UserDefaults whose file this would be.
  package var preferencesDomain: String? {
    let folder = Self.preferencesFolder + "/"
    guard path.hasPrefix(folder), path.hasSuffix(".plist") else { return nil }
    let name = path.dropFirst(folder.count).dropLast(".plist".count)
    return name.contains("/") ? nil : String(name)
  }
}
