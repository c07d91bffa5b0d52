import Basics
import Masking
import Results
import Scenarios
import SwiftHost

extension PreparedScenario {
  /// Does `work` with the builds, again if a slice has to grow. Throws `StopsReached` for stops.
  func settle<Value>(_ work: () throws -> Value) throws -> Value {
    try SwiftBuild.settle(builds.map(\.build), work)
  }

  /// Lists the calls that were passed over, with a note for each that was given a secret or
  /// whose result was made up.
  func addSkippedCalls(to result: inout ScenarioResult, mask: Mask, seed: UInt64) {
    let finders = zip(scenario.secretValues(seed: seed), scenario.newValues(seed: seed)).map {
      LeakFinder(secrets: [$0, $1])
    }
    var skipped: [SkippedCall] = []
    for (release, build) in builds {
      for call in build.passedCalls {
        let location = Location(call.position, mask: mask)
        let entry = SkippedCall(
          name: mask.hide(call.name), location: location,
          build: mask.hide(scenario.builds[release].id), reason: mask.hide(call.reason))
        guard !skipped.contains(entry) else { continue }
        skipped.append(entry)
        if let given = call.givenResult {
          let message =
            "'\(call.name)' was passed over and taken to give \(given), so what the app does with "
            + "any other result is not judged"
          result.notes.append(Problem(mask.hide(message), at: location))
        }
        for (secret, finder) in zip(scenario.secrets, finders)
        where call.operands.contains(where: { !finder.secrets(leakedBy: $0).isEmpty }) {
          let message =
            "'\(call.name)' is given '\(secret.name)' and was passed over, so what it does with "
            + "the secret is not judged"
          result.notes.append(Problem(mask.hide(message), at: location))
        }
      }
    }
    result.skipped = skipped.isEmpty ? nil : skipped
  }
}
