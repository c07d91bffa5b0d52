import Apps
import Basics
import Declarations
import Probes
import ScenarioFile
import SwiftHost
import Wire

/// Reads versions of the app, each with what the others show about where its secrets are.
struct VersionReader {
  let options: CheckOptions
  let host: HostOptions

  /// With `--fetch`, it first gets the absent libraries that storage code imports.
  func sources(of app: CheckedApp) throws -> SwiftSources {
    let sources = try SwiftSources(app.spec, options: host)
    guard options.fetches, !sources.missing.isEmpty else { return sources }
    let modules = try app.storageImports(options: host)
    let fetched = try app.fetch(modules: modules, environment: host.environment, options: host)
    return fetched.libraries.isEmpty ? sources : try SwiftSources(app.spec, options: host)
  }

  /// The new code and its baselines, newest first.
  func read(_ app: CheckedApp, against baselines: [ReleaseBaseline]) throws -> (
    new: AppCode, old: [AppCode]
  ) {
    let earlier = try baselines.map { try app.version(at: $0, environment: host.environment) }
    let sources = try self.sources(of: app)
    let earlierSources = try earlier.map(self.sources(of:))
    let near = sources.storage.nearestPaths
    let counterparts = earlierSources.reduce(Set<String>()) { $0.union($1.storage.nearestPaths) }
    let makers = ([sources] + earlierSources).map(\.storage.storeMakers)
    let changedMakers = Set(makers.flatMap(\.keys)).filter { title in
      Set(makers.map { $0[title] }).count > 1
    }
    var version = BundleVersion()
    let old = baselines.indices.map { index in
      var (app, own) = (earlier[index], BundleVersion())
      own.advance(toBuild: baselines[index].ref)
      (app.spec.version, app.spec.buildNumber) = (own.marketing, own.build)
      own.adopt(app.spec.info)
      if index == 0 { version = own }
      let code = AppCode(
        app, id: baselines[index].ref, sources: earlierSources[index], counterparts: near,
        changedMakers: changedMakers,
        successor: sources.storage.catalog, launch: options.launch)
      code.isLastRelease = baselines[index].isLastRelease
      return code
    }
    version.advance(toBuild: "next")
    var app = app
    if !old.isEmpty {
      (app.spec.version, app.spec.buildNumber) = (version.marketing, version.build)
    }
    // Teams raise the version last, and code that migrates "on a new version" must still run.
    let raised = [
      "CFBundleShortVersionString": version.marketing, "CFBundleVersion": String(version.build),
    ]
    .filter { key, _ in
      app.spec.info[key] != nil && app.spec.info[key] == earlier.first?.spec.info[key]
    }
    app.spec.info.merge(raised.mapValues(StoredValue.text)) { $1 }
    let new = AppCode(
      app, id: "next", sources: sources, counterparts: counterparts, changedMakers: changedMakers,
      launch: options.launch)
    new.raisedVersions = raised
    // Of several baselines, those that store alike are told by their extensions too.
    if old.count > 1 { try addExtensions(to: old) }
    return (new, old)
  }

  /// Reading each is as much work as reading its app.
  func addExtensions(to versions: [AppCode]) throws {
    for code in versions where code.extensions.isEmpty {
      code.extensions = try ExtensionCode.all(of: code, reader: self)
    }
  }

  /// The version on its own, to compare its fingerprints with those of another that is read so.
  func readAlone(_ app: CheckedApp) throws -> AppCode {
    let code = AppCode(
      app, id: "next", sources: try sources(of: app), counterparts: [], launch: options.launch)
    try addExtensions(to: [code])
    return code
  }
}
