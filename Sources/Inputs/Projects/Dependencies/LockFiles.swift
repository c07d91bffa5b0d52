import Basics
import Foundation
import OSSupport
import YAMLTree

/// Reads the files in which package managers pin their dependencies.
enum LockFiles {
  private static let limits: YAMLDocument.Limits = YAMLDocument.Limits(
    depth: 32, nodes: 500_000, textBytes: 32 << 20)
  private static let trunks: [String] = [
    "trunk", "cdn.cocoapods.org", "github.com/cocoapods/specs",
  ]

  static func read(_ file: String, in tree: ProjectTree) throws(InputError) -> [Dependency] {
    let text = try tree.text(of: file)
    switch Paths.components(of: file).last {
    case "Podfile.lock", "Manifest.lock": return try pods(text, file: file)
    case "Cartfile.resolved": return carthage(text)
    default: return try packages(text, file: file)
    }
  }

  /// Package.resolved, in any of its three versions. JSON is read as YAML, which keeps the lines.
  static func packages(_ text: String, file: String) throws(InputError) -> [Dependency] {
    let root = try tree(of: text, file: file)
    guard let pins = (root["pins"] ?? root["object"]?["pins"])?.items else {
      throw InputError("this file has no list of pins", at: root.position)
    }
    return try pins.map { pin throws(InputError) in
      guard let url = (pin["location"] ?? pin["repositoryURL"])?.text else {
        throw InputError("this pin has no location", at: pin.position)
      }
      let state = pin["state"]?["revision"] ?? pin["state"]?["version"]
      // A registry's pin has an identity, such as `mona.LinkedList`, and no address.
      let source = url.isEmpty ? pin["identity"]?.text ?? "" : url
      return Dependency(package: source, revision: state?.text)
    }
  }

  /// Podfile.lock. Subspecs, such as `Firebase/Auth`, count as their pod.
  static func pods(_ text: String, file: String) throws(InputError) -> [Dependency] {
    let root = try tree(of: text, file: file)
    return try (root["PODS"]?.items ?? []).map { item throws(InputError) in
      let line = item.text ?? item.entries?.first?.key ?? ""
      guard let match = line.wholeMatch(of: /([^\/ ]+)([^(]*)\((.+)\)/) else {
        throw InputError("expected a pod as NAME (VERSION)", at: item.position)
      }
      var pod = pod(String(match.1), version: String(match.3), in: root)
      pod.subspecs = match.2.split { $0 == "/" || $0 == " " }.map(String.init)
      return pod
    }
  }

  private static func pod(_ name: String, version: String, in root: YAMLNode) -> Dependency {
    if let path = root["EXTERNAL SOURCES"]?[name]?[":path"]?.text {
      let place = Paths.join(Paths.parent(of: root.file), path)
      let folder = path.hasSuffix(".podspec") ? Paths.parent(of: place) : place
      return Dependency(name, origin: .localPod(folder: folder), revision: version)
    }
    if let options = root["CHECKOUT OPTIONS"]?[name], let url = options[":git"]?.text {
      let revision = (options[":commit"] ?? options[":tag"])?.text
      return Dependency(name, origin: .gitPod(url: url), revision: revision ?? version)
    }
    let specs = root["SPEC REPOS"]?.entries?.first { entry in
      entry.value.items?.contains { $0.text == name } == true
    }?.key
    let isTrunk = specs.map { trunks.contains(RemoteAddress.identity($0)) } ?? true
    return Dependency(name, origin: .pod(specs: isTrunk ? nil : specs), revision: version)
  }

  /// Cartfile.resolved, without the entries that are only binaries.
  static func carthage(_ text: String) -> [Dependency] {
    text.matches(of: /(?m)^(github|git) +"([^"]+)" +"([^"]+)"/).map { match in
      let isShort = match.1 == "github" && !match.2.contains(":")
      let url = (isShort ? "https://github.com/" : "") + match.2
      return Dependency(
        Dependency.repositoryName(url), origin: .carthage(url: url), revision: String(match.3))
    }
  }

  private static func tree(of text: String, file: String) throws(InputError) -> YAMLNode {
    let document = YAMLDocument(text: text, file: file, limits: limits)
    if let error = document.errors.first {
      throw InputError(
        "this lock file is damaged: \(error.message)", at: error.position,
        help: "restore it from git, or let its package manager write it again")
    }
    guard let root = document.root, root.entries != nil else {
      throw InputError("this lock file holds no mapping", at: SourcePosition(file: file, line: 1))
    }
    return root
  }
}
