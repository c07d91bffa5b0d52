import Basics
import DeviceModel
import Masking
import Scenarios
import Wire

/// Learns the values that the first build makes itself, and keeps them all for the mask.
final class GeneratedValues {
  private(set) var seen: [SecretBytes] = []

  /// The plan of `scenario`, in which each generated secret has the value that its `read` gives.
  func plan(for scenario: Scenario, seed: UInt64, runner: JobRunner) throws -> Plan {
    let plan = try Plan(scenario, seed: seed)
    let generated = plan.secrets.filter(\.declaration.isGenerated)
    guard !generated.isEmpty else { return plan }
    let first = plan.programs[0][0]
    for secret in generated {
      let hasRead = first.reads.contains(secret.name) && !first.onlyAccepts(secret)
      guard hasRead, scenario.builds[0].app.body.isLaunched else {
        throw secret.declaration.lackOfRead
      }
    }
    let run = try Installer(plan: plan, runner: runner)
      .launchEarlierBuild(first, from: State(stage: 0, store: Store()))
    var resolved = scenario
    for secret in generated {
      let value = try value(of: secret, after: run)
      if !seen.contains(value) { seen.append(value) }
      resolved.secrets[secret.id.index].value = value
    }
    return try Plan(resolved, seed: seed)
  }

  func mask(for plan: Plan) -> Mask { plan.scenario.mask(seed: plan.seed, generated: seen) }

  /// A generated secret may be read in one form and stored in another, which is as secret.
  func recordStoredForms(in plan: Plan) {
    seen += plan.secrets.filter(\.declaration.isGenerated).map { secret in
      secret.sealedSource?.flattened ?? secret.value
    }
  }

  private func value(of secret: TrackedSecret, after run: Run) throws(InputError) -> SecretBytes {
    let problem: String
    switch run.end.reads[secret.name] {
    case .value(let value):
      if value.exposed.count >= Secret.shortestValue { return value }
      problem = "gives fewer than \(Secret.shortestValue) bytes, which turn up by chance"
    case .nothing, nil: problem = "gives nothing"
    case .threw: problem = "fails"
    }
    throw InputError(
      "\(secret.quoted) is generated, but the `read` of \(run.program.title) \(problem)",
      at: secret.declaration.position, help: "have that build's 'launch' or 'read' make the value")
  }
}
