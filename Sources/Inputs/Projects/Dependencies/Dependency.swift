import Foundation
import OSSupport

/// Someone else's library, which a package manager brings in.
package struct Dependency: Hashable, Sendable {
  enum Origin: Hashable, Sendable {
    case package(url: String)
    case pod
    /// A pod that is developed in this folder.
    case localPod(folder: String)
    case carthage(url: String)
  }

  /// The name of the folder that it is checked out in.
  package var name: String
  /// The commit, tag or version that the project pins.
  package var revision: String?
  /// The modules that it is known or likely to have.
  package var modules: [String]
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

  /// One for each library, with the first revision that is given and all of the modules.
  package static func merging(_ dependencies: [Dependency]) -> [Dependency] {
    var merged: [Dependency] = []
    for next in dependencies {
      if let index = merged.firstIndex(where: { $0.name.lowercased() == next.name.lowercased() }) {
        merged[index].revision = merged[index].revision ?? next.revision
        merged[index].modules += next.modules
      } else {
        merged.append(next)
      }
    }
    return merged
  }

  /// How to tell the user that it is absent. `folder` is the project's.
  package func missing(from folder: String) -> MissingDependency {
    let command: String
    switch origin {
    case .pod, .localPod: command = "pod install --project-directory=" + folder.shellWord
    case .package(let url), .carthage(let url):
      let target = Paths.join(folder, ".build/checkouts/" + name).shellWord
      // An address may carry a token.
      let address = url.replacing(/:\/\/[^\/@]*@/, with: "://")
      let checkout = revision.map { " && git -C \(target) checkout \($0.shellWord)" } ?? ""
      command = "git clone -- \(address.shellWord) \(target)" + checkout
    }
    return MissingDependency(name: name, modules: modules, revision: revision, command: command)
  }

  static func repositoryName(_ url: String) -> String {
    let last = url.split { $0 == "/" || $0 == ":" }.last ?? ""
    return String(last.hasSuffix(".git") ? last.dropLast(4) : last)
  }
}
