import Arguments
import Audit
import Basics
import OSSupport
import Reports
import Starter

extension Command {
  static let initialize: Command = Command(
    name: "init", operands: "[FILE]", operandCount: 0...1,
    summary: "Write a starter scenario for the project in this folder",
    examples: ["keydrill init", "keydrill init scenarios/login.yaml"]
  ) { arguments, console in
    let given = arguments.operands.first ?? "scenarios"
    let namesFile = given.hasSuffix(".yaml") || given.hasSuffix(".yml")
    let path = namesFile ? given : Paths.join(given, "migration.yaml")
    let found = ProjectFiles(at: ["."])
    let auditor = Auditor(found)
    let survey = ProjectSurvey(
      found, sources: auditor.sources, keys: auditor.audit().keys, folder: ".",
      environment: console.environment)
    let starter = StarterScenario(survey: survey, keys: survey.keys, folder: Paths.parent(of: path))
    try NewFile.write(starter.text, to: path)
    let facts = [
      "storage code: " + counted(survey.storageFiles.count, "Swift file"),
      "secrets:      " + counted(survey.keys.count, "sensitive UserDefaults key"),
      "bundle id:    " + (survey.settings.bundleID ?? "not found"),
      "entitlements: " + (survey.settings.entitlements.first ?? "not found"),
      "last release: " + (survey.releaseTag ?? "no tag found"),
    ]
    console.output("Wrote \(path.harmless)\n" + facts.map { "  \($0.harmless)\n" }.joined())
    console.output("Fill in its <#blanks#>, then run 'keydrill run \(path.harmless)'.\n")
    return .pass
  }
}
