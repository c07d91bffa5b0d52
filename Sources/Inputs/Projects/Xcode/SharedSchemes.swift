import Basics
import Foundation
import OSSupport

/// Tells from the shared schemes which configuration a target is archived with, and so ships in.
struct SharedSchemes {
  struct Scheme: Sendable {
    let name: String
    let configuration: String
    /// The names of the targets that it archives.
    let targets: [String]
  }

  private var schemes: [Scheme]

  /// `containers` are projects and workspaces.
  init(in containers: [String], tree: ProjectTree, generated: [Scheme]) throws(InputError) {
    schemes = generated
    for folder in containers.map({ Paths.join($0, "xcshareddata/xcschemes") }) {
      for file in tree.names(in: folder) where file.hasSuffix(".xcscheme") {
        let text = try tree.text(of: Paths.join(folder, file))
        let name = String(file.dropLast(".xcscheme".count))
        if let scheme = Self.scheme(name, text: text) { schemes.append(scheme) }
      }
    }
  }

  /// A target that an app is built after, such as its extension, ships as that app does.
  func configuration(of target: ObjectGraph.Object, in graph: ObjectGraph) -> String? {
    let hosts = graph.children("targets", of: graph.root).filter { host in
      host["productType"] == "com.apple.product-type.application"
        && graph.children("dependencies", of: host).contains { $0["target"] == target.id }
    }
    return (hosts + [target]).lazy.compactMap { configuration(of: $0["name"] ?? "") }.first
  }

  /// Where schemes disagree, the one that is most like a store build wins.
  private func configuration(of target: String) -> String? {
    func rank(_ scheme: Scheme) -> Int {
      let words = scheme.name.replacing(target, with: "") + " " + scheme.configuration
      if words.contains(/(?i)debug|dev|stag|beta|alpha|test|mock|internal|pre.?prod/) { return 4 }
      if words.contains(/(?i)app.?store|prod/) { return 0 }
      if scheme.name == target { return 1 }
      return scheme.configuration == "Release" ? 2 : 3
    }
    let own = schemes.filter {
      $0.targets.isEmpty ? $0.name == target : $0.targets.contains(target)
    }
    // A team that shares only its test builds' schemes ships with one that Xcode makes.
    return own.filter { rank($0) < 4 || $0.name == target }.min { rank($0) < rank($1) }?
      .configuration
  }

  private static func scheme(_ name: String, text: String) -> Scheme? {
    var configuration: String?
    var targets: [String] = []
    var isArchived = false
    for tag in text.split(separator: "<") {
      switch tag.prefix(while: { $0.isLetter || $0 == "/" }) {
      case "ArchiveAction": configuration = attribute("buildConfiguration", of: tag)
      case "BuildActionEntry": isArchived = attribute("buildForArchiving", of: tag) != "NO"
      case "/BuildActionEntry": isArchived = false
      case "BuildableReference" where isArchived:
        targets += [attribute("BlueprintName", of: tag)].compactMap(\.self)
      default: break
      }
    }
    return configuration.map { Scheme(name: name, configuration: $0, targets: targets) }
  }

  private static func attribute(_ name: String, of tag: Substring) -> String? {
    let parts = tag.split(separator: "\"", omittingEmptySubsequences: false)
    let index = parts.firstIndex { $0.filter { !$0.isWhitespace }.hasSuffix(name + "=") }
    return index.flatMap { parts.dropFirst($0 + 1).first }?.replacing("&amp;", with: "&")
      .description
  }
}
