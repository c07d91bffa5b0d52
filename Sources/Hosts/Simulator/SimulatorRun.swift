import Basics
import Drill
import Foundation
import Masking
import Results
import Scenarios
import Wire

/// The final check: the real apps, installed one over the other on a simulator or a device.
package enum SimulatorRun {
  /// Runs one scenario. Whatever goes wrong is a problem in the result, and never a pass.
  ///
  /// `specs` has an entry for each build. The verdict has `allow` and `reproduces` applied.
  /// `files` is the evidence of a run that did not pass, for `Archive.record`.
  package static func run(
    _ scenario: Scenario, specs: [SimulatorSpec?], mask: Mask, isStrict: Bool = false,
    device: String? = nil,
    environment: [String: String], deadlines: SimulatorDeadlines = SimulatorDeadlines()
  ) -> (result: ScenarioResult, files: [String: Data]) {
    // Not from the seed: two jobs that share a device must not share items.
    var random = SeededRandom(seed: .random(in: .min ... .max))
    let suffix =
      "kd" + String(decoding: random.lettersAndDigits(count: 8), as: UTF8.self).lowercased()
    var values: [String: Data] = [:]
    for secret in scenario.secrets {
      values[secret.name] = Data(secret.value?.exposed ?? random.lettersAndDigits(count: 32))
    }
    var record = TrialRecord(
      scenario, environment: device == nil ? .simulator : .device, mask: mask,
      secrets: values.values.map { SecretBytes($0) })
    do {
      let xcrun = try Xcrun(environment: environment, deadlines: deadlines)
      // Asked first, so that a Mac with no Xcode hears that and not about apps it cannot build.
      try xcrun.run("--find", [device == nil ? "simctl" : "devicectl"])
      let apps = try scenario.apps(specs)
      let phone: any Phone =
        try device.map { try ConnectedPhone(xcrun: xcrun, id: $0) }
        ?? SimulatedPhone(xcrun: xcrun, name: "keydrill-" + suffix)
      let session = PhoneSession(
        scenario: scenario, values: values, suffix: suffix, phone: phone, patience: deadlines.status
      )
      let ruling = Ruling(scenario: scenario, isStrict: isStrict, mask: mask)
      let trial = UpdateTrial(scenario: scenario, session: session, ruling: ruling)
      drive(trial, on: phone, apps: apps, record: &record)
      let files = record.evidence(session, apps: apps, steps: xcrun.steps, output: phone.output)
      return (record.result, record.result.verdict == .pass ? [:] : files)
    } catch {
      record.add(error)
      return (record.result, [:])
    }
  }

  private static func drive(
    _ trial: UpdateTrial, on phone: any Phone, apps: [BuiltApp], record: inout TrialRecord
  ) {
    var trial = trial
    let session = trial.session
    do {
      try phone.start()
      try trial.run(apps)
    } catch {
      record.add(error)
    }
    // Redirected output is sometimes lost, so finding no secret in it proves nothing.
    if record.containsSecret(phone.output) {
      trial.expect(false, .secrecy, nil, or: "the app prints a secret")
    }
    for note in trial.notes { record.note(note) }
    record.conclude(trial, apps: apps, osVersion: phone.osVersion)

    let keepsState =
      record.result.environment == .simulator && record.result.verdict != .pass
      && session.hasInstalled
    let leftovers = keepsState ? [] : session.cleanUp()
    if !leftovers.isEmpty, record.result.environment == .device {
      record.note(
        "these test items may still be on the device: " + leftovers.joined(separator: ", "))
    }
    if let remark = phone.finish(keepingState: keepsState) { record.note(remark) }
  }
}
