import Foundation

/// A git tag that names a version which iOS users got.
package struct ReleaseTag: Hashable, Sendable {
  package let name: String
  /// Without the zeros at its end, so that 2.0 and 2.0.0 are the same.
  let version: [Int]
  private let build: [Int]

  /// Words that may stand beside the version. Any other marks a nightly, a test build, another
  /// platform or another product.
  private static let releaseWords: Set<String> = [
    "v", "ver", "version", "r", "rel", "release", "releases", "released", "ios", "iphone", "app",
    "appstore", "store", "prod", "production", "stable", "final", "build", "builds", "tag",
    "hotfix",
  ]

  /// `products` are names that may stand in a tag too, such as the target's.
  init?(_ name: String, products: [String]) {
    let allowed = Self.releaseWords.union(products.flatMap(Self.words))
    guard Self.words(in: name).allSatisfy({ Self.isMade($0, of: allowed) }),
      let number = name.firstMatch(of: /[0-9]+(?:\.[0-9]+)+/) ?? name.firstMatch(of: /[0-9]+/)
    else { return nil }
    self.name = name
    version = Self.numbers(in: number.output).reversed().drop { $0 == 0 }.reversed()
    build = Self.numbers(in: name[number.range.upperBound...])
  }

  /// The releases among some tags, highest first.
  package static func releases(among names: [String], products: [String]) -> [ReleaseTag] {
    let tags = names.compactMap { ReleaseTag($0, products: products) }
    // Where some tags say iOS, the rest are another platform's; and a bare number is a build's.
    let dotted = tags.filter { $0.name.contains(".") }
    let families = [dotted.filter(\.namesIOS), dotted, tags.filter(\.namesIOS), tags]
    return (families.first { !$0.isEmpty } ?? []).sorted { $1.precedes($0) }
  }

  var namesIOS: Bool { Self.words(in: name).contains { $0.hasPrefix("ios") } }

  /// A build number only breaks ties.
  func precedes(_ other: ReleaseTag) -> Bool {
    if version != other.version { return version.lexicographicallyPrecedes(other.version) }
    return build == other.build ? name < other.name : build.lexicographicallyPrecedes(other.build)
  }

  /// fastlane runs the platform and the lane together, as in `iosrelease`.
  private static func isMade(_ word: String, of allowed: Set<String>) -> Bool {
    allowed.contains(word) || (word.hasPrefix("ios") && allowed.contains(String(word.dropFirst(3))))
  }

  private static func numbers(in text: Substring) -> [Int] {
    text.split { !$0.isNumber }.map { Int($0) ?? 0 }
  }

  private static func words(in text: String) -> [String] {
    text.lowercased().split { !$0.isLetter }.map(String.init)
  }
}
