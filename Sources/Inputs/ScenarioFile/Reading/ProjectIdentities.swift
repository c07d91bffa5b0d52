import Basics
import Foundation
import Projects
import Scenarios
import YAMLTree

/// Who each build is according to the projects that a scenario names.
struct ProjectIdentities {
  private let reader: Reader
  private var overrides: XcodeTarget.Overrides = XcodeTarget.Overrides()
  private var builds: [(span: YAMLSpan, identity: AppIdentity?)] = []

  /// `app`, `team` and `variables` are what the top of the scenario says.
  init(
    builds nodes: [YAMLNode], app: String?, team: String?, variables: [String: String],
    _ reader: Reader
  ) {
    self.reader = reader
    (overrides.bundleID, overrides.team, overrides.variables) = (app, team, variables)
    builds = nodes.map { ($0.span, read($0, overrides: overrides)) }
  }

  /// What the build's own project says.
  func own(of build: YAMLNode) -> AppIdentity? {
    builds.first { $0.span == build.span }?.identity
  }

  /// A build with no project is still the same app: it takes after the next one that has a project,
  /// or else the last.
  func nearest(to build: YAMLNode?) -> AppIdentity? {
    let later = builds.drop { $0.span != build?.span }.compactMap(\.identity)
    return later.first ?? builds.compactMap(\.identity).last
  }

  /// An extension has an id of its own, and its app's team.
  func identity(ofProcess node: YAMLNode, team: String) -> AppIdentity? {
    var overrides = overrides
    (overrides.bundleID, overrides.team) = (nil, team)
    return read(node, overrides: overrides)
  }

  private func read(_ program: YAMLNode, overrides: XcodeTarget.Overrides) -> AppIdentity? {
    guard let body = program["swift"], body["project"] != nil else { return nil }
    var overrides = overrides
    overrides.bundleID = reader.name(program["app"]) ?? overrides.bundleID
    overrides.team = reader.team(program["team"]) ?? overrides.team
    let spec = SwiftReader(reader: reader).projectKeys(of: body, at: body.position)
    do {
      return try AppIdentity(
        of: spec, overrides: overrides, environment: ProcessInfo.processInfo.environment)
    } catch let error as InputError {
      reader.report(error)
    } catch {
      reader.report((error as? NoVerdict)?.message ?? "\(error)", at: body)
    }
    return nil
  }
}
