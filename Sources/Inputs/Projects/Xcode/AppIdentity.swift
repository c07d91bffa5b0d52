import AppleFormats
import Basics
import Entitlements
import OSSupport
import Scenarios
import Snapshots
import StoredPlists
import Wire

/// Who a project's target runs as on a device, and what its bundle says.
package struct AppIdentity: Sendable {
  package let bundleID: String?
  package let team: String?
  package let info: [String: StoredValue]
  package let deploymentTarget: OSVersion?
  package let entitlementsFile: String?
  /// A mistake in the file matters only where nothing written takes its place.
  package let entitlements: Result<AppEntitlements, InputError>
}

extension AppIdentity {
  /// A library runs inside someone's app, so its own id and Info.plist say nothing.
  package init(_ target: XcodeTarget) throws(InputError) {
    deploymentTarget = try target.deploymentTarget()
    guard target.kind != .library else {
      (bundleID, team, info, entitlementsFile) = (nil, nil, [:], nil)
      entitlements = .success(AppEntitlements(team: nil, app: nil))
      return
    }
    (bundleID, team) = (target.bundleID, target.team)
    info = Self.stored(try target.info())
    entitlementsFile = try target.entitlementsFile()
    entitlements = Result { () throws(InputError) in try target.entitlements() }
  }

  /// Of the target that a build names. Nil for a package, and for a build with no project.
  package init?(
    of spec: SwiftSpec, overrides: XcodeTarget.Overrides, environment: [String: String]
  ) throws {
    guard let project = spec.project else { return nil }
    let path = Paths.join(spec.folder, project.value)
    let tree = try ProjectTree(at: spec.git, around: path, environment: environment)
    guard let identity = try OpenedProject(spec, project: project, in: tree, overrides).identity()
    else { return nil }
    self = identity
  }

  static func stored(_ info: [String: PlistValue]) -> [String: StoredValue] {
    // The id may be overridden.
    info.filter { $0.key != "CFBundleIdentifier" }.mapValues(StoredValue.init)
  }
}
