import Basics
import DeviceModel
import Projects
import Scenarios

extension CheckedApp {
  /// A target that ships inside the app, and runs as a process of its own.
  package struct Extension: Sendable {
    package let name: String
    package let position: SourcePosition
    /// With its own bundle id and groups, and its app's team and version.
    package let program: Result<CheckedApp, InputError>
    /// Of the text of its sources, for when they cannot be read as a program.
    package let textHash: UInt64
    /// Whether it is a watch app or an App Clip, which the model does not have.
    package let hasOwnKeychain: Bool
  }

  /// Those that have any code.
  package func extensions() throws -> [Extension] {
    guard let target = opened.target else { return [] }
    return try opened.workspace.extensions(of: target).compactMap { target in
      let files = try? target.sources()
      guard files?.isEmpty != true else { return nil }
      let texts = (files ?? []).compactMap { try? tree.text(of: $0) }
      let namesKeychain = texts.contains { $0.contains(/(?i)keychain|SecItem/) }
      let program: Result<CheckedApp, InputError>
      do {
        program = .success(try self.program(of: target))
      } catch let error as InputError {
        guard namesKeychain || !target.hasOwnKeychain else { return nil }
        program = .failure(error)
      }
      return Extension(
        name: target.name, position: target.position, program: program,
        textHash: texts.map { StableHash.of($0.utf8) }.reduce(0, &+),
        hasOwnKeychain: target.hasOwnKeychain)
    }
  }

  private func program(of target: XcodeTarget) throws -> CheckedApp {
    var choice = choice
    choice.configuration = target.configurations.first { $0 == target.configuration }
    var overrides = XcodeTarget.Overrides()
    overrides.team = identity?.team
    // As a scenario names a process that has no id.
    if target.bundleID == nil { overrides.bundleID = client.app + "." + target.name }
    var program = try CheckedApp(
      FoundProject(opened.found.path, target: target), choice: choice, ref: spec.git?.value,
      in: tree, overrides: overrides, isExtension: true)
    (program.spec.version, program.spec.buildNumber) = (spec.version, spec.buildNumber)
    let declaresGroups = [identity, program.identity].contains { $0?.entitlementsFile != nil }
    program.client.sharedSuites = declaresGroups ? .entitled : .namedAsGroups
    return program
  }
}
