import Basics
import Foundation
import OSSupport
import Projects
import Scenarios

/// What SwiftPM says of a package, in the form of `swift package dump-package`.
struct PackageManifest: Decodable {
  struct Product: Decodable {
    struct Kind: Decodable { var library: [String]? }

    var name: String
    var targets: [String]
    var type: Kind
  }

  struct Requirement: Decodable {
    struct Local: Decodable {
      var identity: String
      var path: String
      var traits: [TraitRequest]?
    }

    struct Remote: Decodable {
      struct Location: Decodable {
        var remote: [Address]?
        var local: [String]?
      }

      struct Address: Decodable { var urlString: String }
      struct Bounds: Decodable {
        var lowerBound: String
        var upperBound: String
      }
      struct Pin: Decodable {
        var exact: [String]?
        var revision: [String]?
        var branch: [String]?
        var range: [Bounds]?
      }

      var identity: String
      var location: Location
      var requirement: Pin
      var traits: [TraitRequest]?
    }

    var fileSystem: [Local]?
    var sourceControl: [Remote]?
  }

  struct Condition: Decodable {
    var platformNames: [String]?
    var config: String?
    var traits: [String]?

    /// As far as traits decide it.
    func holds(given enabled: Set<String>) -> Bool {
      traits.map { $0.isEmpty || !enabled.isDisjoint(with: $0) } ?? true
    }
  }

  struct TraitRequest: Decodable {
    var name: String
    var condition: Condition?
  }

  struct Trait: Decodable {
    var name: String
    var enabledTraits: [String]?
  }

  struct Platform: Decodable {
    var platformName: String
    var version: String
  }

  /// Text where SwiftPM may as well give something else.
  struct Word: Decodable {
    var text: String?

    init(from decoder: any Decoder) throws {
      let container = try decoder.singleValueContainer()
      text =
        (try? container.decode(String.self))
        ?? (try? container.decode([String: String].self))?["_0"]
    }
  }

  struct Setting: Decodable {
    var tool: String
    var kind: [String: Word]
    var condition: Condition?
  }

  struct Target: Decodable {
    struct Resource: Decodable {}
    /// A product's name, then its package's.
    struct Use: Decodable { var product: [Word]? }

    var name: String
    var type: String
    var path: String?
    var sources: [String]?
    var exclude: [String]?
    var resources: [Resource]?
    var settings: [Setting]?
    var dependencies: [Use]?
  }

  var name: String
  var toolsVersion: [String: Word]
  var swiftLanguageVersions: [String]?
  var platforms: [Platform]?
  var products: [Product]
  var dependencies: [Requirement]
  var targets: [Target]
  var traits: [Trait]?

  var deploymentTarget: OSVersion? {
    platforms?.first { $0.platformName == "ios" }.flatMap { OSVersion($0.version) }
  }

  /// The targets that its users can import by way of a product.
  var libraryTargets: [String] {
    let offered = products.filter { $0.type.library != nil }.flatMap(\.targets)
    return targets.filter { $0.type == "regular" && offered.contains($0.name) }.map(\.name)
  }

  /// What it asks of each package that it uses. Nil stands for the default traits.
  var traitRequests: [(identity: String, traits: [TraitRequest]?)] {
    dependencies.flatMap { $0.fileSystem ?? [] }.map { ($0.identity, $0.traits) }
      + dependencies.flatMap { $0.sourceControl ?? [] }.map { ($0.identity, $0.traits) }
  }

  var remotePackages: [Dependency] {
    let uses = targets.flatMap { $0.dependencies ?? [] }.compactMap { $0.product?.map(\.text) }
    return dependencies.flatMap { $0.sourceControl ?? [] }.compactMap { remote in
      let (place, wanted) = (remote.location, remote.requirement)
      guard let url = place.remote?.first?.urlString ?? place.local?.first else { return nil }
      let pin = wanted.revision ?? wanted.exact ?? wanted.branch
      var dependency = Dependency(package: url, revision: pin?.first)
      dependency.range = wanted.range?.first.flatMap {
        VersionRange(from: $0.lowerBound, below: $0.upperBound)
      }
      let name = dependency.name.lowercased()
      dependency.modules += uses.filter { $0.count > 1 && $0[1]?.lowercased() == name }
        .compactMap { $0[0]?.moduleIdentifier }
      return dependency
    }
  }

  /// A target's files. `configured` adds its settings.
  func module(_ target: Target, in package: SourceFile) -> SourceModule {
    let usual = ["Sources", "Source", "src", "srcs"]
    let candidates = target.path.map { [$0] } ?? usual.map { "\($0)/\(target.name)" } + usual
    let folder = candidates.map(package.appending).first { Paths.isFolder($0.location) }
    let below = { (paths: [String]) in paths.flatMap { folder?.appending($0).expand(".") ?? [] } }
    let excluded = Set(below(target.exclude ?? []).map(\.path))
    let files = below(target.sources ?? ["."])
      .filter { ProjectTree.isSource($0.path) && !excluded.contains($0.path) }
    return SourceModule(
      name: target.name.moduleIdentifier, files: files, defines: [], language: .v5,
      packageName: "Package_" + name, hasResources: target.resources?.isEmpty == false)
  }

  /// The module as it is built for iOS.
  func configured(_ module: SourceModule, as target: Target, isDebug: Bool, traits: Set<String>)
    -> SourceModule
  {
    let otherConfiguration = isDebug ? "release" : "debug"
    let settings = (target.settings ?? []).filter {
      let platforms = $0.condition?.platformNames ?? []
      return $0.tool == "swift" && $0.condition?.config != otherConfiguration
        && (platforms.isEmpty || platforms.contains("ios"))
    }.filter { $0.condition?.holds(given: traits) ?? true }
    let values = { (kind: String) in settings.compactMap { $0.kind[kind]?.text } }
    let mode =
      values("swiftLanguageMode").last ?? swiftLanguageVersions?.max()
      ?? toolsVersion["_version"]?.text
    var module = module
    module.defines =
      ["SWIFT_PACKAGE"] + (isDebug ? ["DEBUG"] : []) + traits.sorted() + values("define")
    module.language = (mode ?? "5") >= "6" ? .v6 : .v5
    module.features =
      values("enableUpcomingFeature").flatMap { ["-enable-upcoming-feature", $0] }
      + values("enableExperimentalFeature").flatMap { ["-enable-experimental-feature", $0] }
      + values("defaultIsolation").flatMap { ["-default-isolation", $0] }
    return module
  }
}
