import Basics
import Foundation

/// A git tag that names a version which iOS users got.
package struct ReleaseTag: Hashable, Sendable {
  package let name: String
  private let version: [Int]

  /// Words that may stand beside the version. Any other marks a nightly, a test build, another
  /// platform or another product.
  private static let releaseWords: Set<String> = [
    "v", "ver", "version", "r", "rel", "release", "releases", "released", "ios", "iphone", "app",
    "appstore", "store", "prod", "production", "stable", "final", "build", "tag",
  ]

  /// `products` are names that may stand in a tag too, such as the target's.
  package init?(_ name: String, products: [String] = []) {
    let allowed = Self.releaseWords.union(products.flatMap(Self.words))
    guard Self.words(in: name).allSatisfy(allowed.contains),
      let number = name.firstMatch(of: /[0-9]+(?:\.[0-9]+)+/) ?? name.firstMatch(of: /[0-9]+/)
    else { return nil }
    self.name = name
    let rest = name[number.range.lowerBound...].split { !$0.isNumber }
    version = rest.map { Int($0) ?? 0 }
  }

  /// The highest release behind the work tree. A tag on the work tree's own commit counts only if
  /// files have changed since, because otherwise that release is the one under test.
  package static func last(around path: String, products: [String], environment: [String: String])
    -> ReleaseTag?
  {
    guard let repository = try? Repository(around: path, environment: environment) else {
      return nil
    }
    func lines(_ arguments: [String]) -> [String] {
      ((try? repository.line(arguments)) ?? "").split(separator: "\n").map(String.init)
    }
    let status = ["--no-optional-locks", "status", "--porcelain", "--untracked-files=no"]
    let current = lines(status).isEmpty ? lines(["tag", "--points-at", "HEAD"]) : []
    let behind = lines(["tag", "--merged", "HEAD"]).filter { !current.contains($0) }
    return highest(of: behind, products: products)
  }

  package static func highest(of names: [String], products: [String]) -> ReleaseTag? {
    let tags = names.compactMap { ReleaseTag($0, products: products) }
    // Where some tags say iOS, the rest are another platform's; and a bare number is a build's.
    let named = tags.filter { words(in: $0.name).contains("ios") }
    let dotted = tags.filter { $0.name.contains(".") }
    let releases = [named, dotted, tags].first { !$0.isEmpty }
    return releases?.max { $0.version.lexicographicallyPrecedes($1.version) }
  }

  private static func words(in text: String) -> [String] {
    text.lowercased().split { !$0.isLetter }.map(String.init)
  }
}
