import Drill
import Results
import ScenarioFile
import Scenarios

func scenario(_ yaml: String) throws -> Scenario {
  try ScenarioFile.load(text: yaml, file: "test.yaml").scenario
}

func judge(_ yaml: String, _ configure: (inout RunOptions) -> Void = { _ in }) throws
  -> ScenarioResult
{
  var options = RunOptions()
  configure(&options)
  return try Drill(options: options).judge(scenario(yaml))
}

/// A scenario with one secret, `token`, and two builds. Each argument is flow-style YAML.
func update(
  from: String = "{ service: old, account: token }",
  to: String? = "{ service: new, account: token }",
  secret: String = "", steps: String, build: String = "", top: String = ""
) -> String {
  """
  secrets:
    token: { from: \(from), \(to.map { "to: \($0), " } ?? "")\(secret) }
  builds:
    - id: "1"
    - { id: "2", steps: [\(steps)], \(build) }
  \(top)
  """
}

extension ScenarioResult {
  var failing: Set<Check> { Set(checks.filter { $0.value == .fail }.keys) }

  func finding(_ check: Check) -> Finding? { findings.first { $0.check == check } }
}
