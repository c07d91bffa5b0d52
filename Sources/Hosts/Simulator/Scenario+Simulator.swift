import Basics
import Drill
import Scenarios

extension Scenario {
  /// The app of each build. Throws for what a simulator run cannot do, and so must not pass over.
  func apps(_ specs: [SimulatorSpec?]) throws(InputError) -> [BuiltApp] {
    try checkPlaces()
    var apps: [BuiltApp] = []
    for (index, release) in builds.enumerated() {
      let position = release.app.position
      guard index < specs.count, let spec = specs[index] else {
        throw InputError(
          "build '\(release.id)' needs a 'simulator' body like the others", at: position)
      }
      guard release.events.isEmpty, release.extensions.isEmpty, release.app.readSteps.isEmpty,
        release.app.writeSteps.isEmpty, release.app.eraseSteps.isEmpty
      else {
        throw Self.modelOnly("'before', 'processes', 'read', 'write' or 'erase'", at: position)
      }
      let app = try BuiltApp(spec, build: release.id)
      if let first = apps.first, first.identifier != app.identifier {
        throw InputError(
          "'\(app.identifier)' would be installed beside '\(first.identifier)', not over it",
          at: spec.position, help: "give every build the same bundle id")
      }
      apps.append(app)
    }
    guard apps.count > 1, !secrets.isEmpty else {
      throw InputError("a simulator run needs an old build, a new build and a secret", at: position)
    }
    return apps
  }

  private func checkPlaces() throws(InputError) {
    if rollsBack { throw Self.modelOnly("a rollback", at: position) }
    for secret in secrets {
      if secret.isExpectedGone || secret.isEnclaveKey {
        throw Self.modelOnly("'expect: gone' or a Secure Enclave key", at: secret.position)
      }
      for place in [secret.from, secret.to ?? secret.from] {
        if case .file(let file) = place, file.group != nil {
          throw Self.modelOnly("a file in a group container", at: secret.position)
        }
        if place == .auto || place.keychain?.wildcards.isEmpty == false {
          throw Self.modelOnly("a place that is 'auto' or has 'any'", at: secret.position)
        }
        guard let item = place.keychain else { continue }
        let isPassword = item.itemClass == .genericPassword || item.itemClass == .internetPassword
        guard isPassword, item.accessControl == nil else {
          throw Self.modelOnly("a key, a certificate or an access control", at: secret.position)
        }
        guard item.attributes[.account] != nil else {
          throw InputError(
            "in a simulator run a keychain place needs an 'account', to carry the case's suffix",
            at: secret.position)
        }
      }
    }
  }

  private static func modelOnly(_ feature: String, at position: SourcePosition) -> InputError {
    InputError(
      "a simulator run cannot check \(feature)", at: position,
      help: "check that in a scenario with 'swift' or 'steps' builds")
  }
}
