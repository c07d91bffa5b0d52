import AppleFormats
import Basics
import Entitlements
import OSSupport

/// A folder of Swift with no project to say what belongs to the app.
package struct SourceFolder: Sendable {
  private static let notTheApp: [String] = [
    "*Tests", "*Tests.swift", "Pods", "Carthage", "node_modules", "*.framework", "*.xcframework",
  ]

  private let files: [String]
  private let tree: ProjectTree

  package init(_ folder: String, in tree: ProjectTree) {
    self.tree = tree
    let location = Paths.absolute(tree.location(of: folder))
    files = Glob.expand(".", relativeTo: location).map { Paths.relative($0, to: location) }
      .filter { !Paths.components(of: $0).contains(where: Self.isLeftOut) }
      .map { Paths.join(folder, $0) }
  }

  package var sources: [String] { files.filter(ProjectTree.isSource) }

  package var hasSwift: Bool { sources.contains { $0.hasSuffix(".swift") } }

  /// Also those that cannot be told to be the app's.
  var settingsFiles: [String] {
    [".entitlements", "Info.plist", ".xcconfig"].flatMap { suffix in
      files.filter { $0.hasSuffix(suffix) }
    }
  }

  var entitlementsFile: String? { only(files.filter { $0.hasSuffix(".entitlements") }) }

  var infoFile: String? { only(files.filter { Paths.components(of: $0).last == "Info.plist" }) }

  /// The one file that does not lie in an extension's folder.
  private func only(_ candidates: [String]) -> String? {
    let own = candidates.filter { file in
      let info = try? tree.reading(
        Paths.join(Paths.parent(of: file), "Info.plist"), PropertyList.read)
      return info?.root["NSExtension"] == nil
    }
    return own.count == 1 ? own[0] : nil
  }

  private static func isLeftOut(_ name: String) -> Bool {
    notTheApp.contains { Glob.matches(name: name, pattern: $0) }
  }
}
