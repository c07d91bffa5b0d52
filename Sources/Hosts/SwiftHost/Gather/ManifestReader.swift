import Basics
import Foundation
import OSSupport
import Scenarios

/// Reads the targets of local SwiftPM packages, so that they are staged like any other source.
struct ManifestReader {
  private struct Manifest: Decodable {
    struct Product: Decodable { var targets: [String] }
    struct Dependency: Decodable { var fileSystem: [Local]? }
    struct Local: Decodable { var path: String }
    struct Resource: Decodable {}
    struct ToolsVersion: Decodable { var _version: String }
    struct Condition: Decodable {
      var platformNames: [String]?
      var config: String?
    }
    struct Setting: Decodable {
      var tool: String
      var kind: [String: Argument]
      var condition: Condition?
    }
    struct Argument: Decodable {
      var text: String?

      init(from decoder: any Decoder) throws {
        text = try? decoder.singleValueContainer().decode([String: String].self)["_0"]
      }
    }
    struct Target: Decodable {
      var name: String
      var type: String
      var path: String?
      var sources: [String]?
      var exclude: [String]?
      var resources: [Resource]?
      var settings: [Setting]?
    }

    var name: String
    var toolsVersion: ToolsVersion
    var swiftLanguageVersions: [String]?
    var products: [Product]
    var dependencies: [Dependency]
    var targets: [Target]
  }

  let compiler: Compiler

  /// The library targets of these packages and of the local packages that they depend on.
  func modules(of packages: [SourceFile], defines: [String]) throws -> [SourceModule] {
    var modules: [SourceModule] = []
    var pending = packages.map { (folder: $0, isListed: true) }[...]
    var seen: Set<String> = []
    while let (folder, isListed) = pending.popFirst() {
      guard let real = Paths.resolved(folder.location), seen.insert(real).inserted else { continue }
      let manifest = try read(folder, at: real)
      for target in manifest.targets where target.type == "regular" {
        var module = Self.module(target, of: manifest, in: folder)
        module.defines += defines
        module.isLibraryProduct =
          isListed && manifest.products.contains { $0.targets.contains(target.name) }
        modules.append(module)
      }
      for local in manifest.dependencies.flatMap({ $0.fileSystem ?? [] }) {
        pending.append((folder.appending(Paths.relative(local.path, to: real)), false))
      }
    }
    return modules
  }

  private func read(_ folder: SourceFile, at real: String) throws -> Manifest {
    let position = SourcePosition(file: folder.appending("Package.swift").path)
    let texts = try folder.expand("Package*.swift").map { try $0.text() }
    let key = Unit.key(of: [compiler.toolchain.version, real] + texts)
    let entry = try compiler.cache.entry(key) { scratch in
      let options = ["--package-path", real, "--scratch-path", scratch + "/build"]
      let result = try compiler.toolchain.run(
        "swift", ["package"] + options + ["--manifest-cache", "none", "dump-package"], in: scratch)
      guard result.status == 0 else {
        throw NoVerdict("SwiftPM cannot read this package:\n\(result.errorText)", at: position)
      }
      try AtomicFile.write(result.output, to: scratch + "/package.json")
      return ["package.json"]
    }
    do {
      let json = try TextFile.bytes(of: entry + "/package.json", limit: 64 << 20)
      return try JSONDecoder().decode(Manifest.self, from: Data(json))
    } catch {
      throw NoVerdict(
        "keydrill cannot read SwiftPM's description of this package; list its targets in 'modules'",
        at: position)
    }
  }

  private static func module(
    _ target: Manifest.Target, of manifest: Manifest, in package: SourceFile
  )
    -> SourceModule
  {
    let usual = ["Sources", "Source", "src", "srcs"]
    let candidates = target.path.map { [$0] } ?? usual.map { "\($0)/\(target.name)" } + usual
    let folder = candidates.map(package.appending).first { Paths.isFolder($0.location) }
    let below = { (paths: [String]) in paths.flatMap { folder?.appending($0).expand(".") ?? [] } }
    let excluded = Set(below(target.exclude ?? []).map(\.path))
    let files = below(target.sources ?? ["."])
      .filter { SourceTree.isSource($0) && !excluded.contains($0.path) }

    // The settings of a release build for iOS.
    let settings = (target.settings ?? []).filter {
      let platforms = $0.condition?.platformNames ?? []
      return $0.tool == "swift" && $0.condition?.config != "debug"
        && (platforms.isEmpty || platforms.contains("ios"))
    }
    let values = { (kind: String) in settings.compactMap { $0.kind[kind]?.text } }
    let modes =
      values("swiftLanguageMode").last ?? manifest.swiftLanguageVersions?.max()
      ?? manifest.toolsVersion._version
    return SourceModule(
      name: String(target.name.map { $0.isLetter || $0.isNumber ? $0 : "_" }), files: files,
      defines: ["SWIFT_PACKAGE"] + values("define"), language: modes >= "6" ? .v6 : .v5,
      packageName: "Package_" + manifest.name,
      features: values("enableUpcomingFeature").flatMap { ["-enable-upcoming-feature", $0] }
        + values("enableExperimentalFeature").flatMap { ["-enable-experimental-feature", $0] }
        + values("defaultIsolation").flatMap { ["-default-isolation", $0] },
      hasResources: target.resources?.isEmpty == false)
  }
}
