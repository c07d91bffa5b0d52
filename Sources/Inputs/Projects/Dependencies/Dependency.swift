import Foundation
import OSSupport

/// Someone else's library, which a package manager brings in.
package struct Dependency: Hashable, Sendable {
  enum Origin: Hashable, Sendable {
    case package(url: String)
    /// A published pod. `specs` is the repository of its podspec, or nil for CocoaPods' own.
    case pod(specs: String?)
    /// A pod that the Podfile takes straight from a repository.
    case gitPod(url: String)
    /// A pod that is developed in this folder.
    case localPod(folder: String)
    case carthage(url: String)
  }

  /// The name of the folder that it is checked out in.
  package var name: String
  /// The commit, tag or version that the project pins.
  package var revision: String?
  /// The versions that it may have, where nothing pins one.
  package var range: VersionRange?
  /// The modules that it is known or likely to have.
  package var modules: [String]
  /// The parts of a pod that are installed.
  package var subspecs: [String] = []
  var origin: Origin

  init(_ name: String, origin: Origin, revision: String?) {
    self.name = name
    self.origin = origin
    self.revision = revision
    // `keychain-swift` has KeychainSwift, and `GRDB.swift` has GRDB.
    let words = name.split { !$0.isLetter && !$0.isNumber }
    let capitalized = words.map { $0.prefix(1).uppercased() + $0.dropFirst() }
    let telling = capitalized.filter { !["swift", "ios", "sdk"].contains($0.lowercased()) }
    modules = [name.moduleIdentifier, capitalized.joined(), telling.joined()]
  }

  package init(package url: String, revision: String?) {
    self.init(Self.repositoryName(url), origin: .package(url: url), revision: revision)
  }

  package var isPod: Bool {
    switch origin {
    case .pod, .gitPod, .localPod: true
    case .package, .carthage: false
    }
  }

  /// Whether it is the project's own code, which only a package manager puts together.
  package var isOwn: Bool {
    guard case .localPod(let folder) = origin else { return false }
    return Set(Paths.components(of: folder)).isDisjoint(with: ["node_modules", ".symlinks", "Pods"])
  }

  /// The address of its repository, where a lock file or a project gives one.
  var url: String? {
    switch origin {
    case .package(let url), .gitPod(let url), .carthage(let url): url
    case .pod, .localPod: nil
    }
  }

  /// The names under which a repository may have its revision.
  var refs: [String] { revision.map { [$0, "v" + $0, "origin/" + $0] } ?? [] }

  /// One for each library, with the first revision that is given and all of the modules.
  package static func merging(_ dependencies: [Dependency]) -> [Dependency] {
    var merged: [Dependency] = []
    for next in dependencies {
      guard let index = merged.firstIndex(where: next.hasSameName) else {
        merged.append(next)
        continue
      }
      merged[index].revision = merged[index].revision ?? next.revision
      merged[index].range = merged[index].range ?? next.range
      merged[index].modules += next.modules.filter { !merged[index].modules.contains($0) }
      merged[index].subspecs += next.subspecs
    }
    return merged
  }

  package func hasSameName(as other: Dependency) -> Bool {
    name.lowercased() == other.name.lowercased()
  }

  /// How to tell the user that it is absent. `folder` is the project's.
  package func missing(from folder: String, besides otherVersion: String? = nil)
    -> MissingDependency
  {
    var command = "keydrill fetch \(folder.shellWord) --module \(name.shellWord)"
    if case .localPod = origin { command = "pod install --project-directory=" + folder.shellWord }
    return MissingDependency(
      name: name, modules: modules, revision: revision, otherVersion: otherVersion,
      command: command)
  }

  /// What SwiftPM knows the package at an address or a path by.
  package static func identity(of place: String) -> String { repositoryName(place).lowercased() }

  static func repositoryName(_ url: String) -> String {
    let last = url.split { $0 == "/" || $0 == ":" }.last ?? ""
    return String(last.hasSuffix(".git") ? last.dropLast(4) : last)
  }
}
