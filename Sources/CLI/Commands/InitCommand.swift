import Arguments
import Audit
import Basics
import OSSupport
import Reports
import Scenarios
import Survey
import SwiftHost

extension Command {
  static let initialize: Command = Command(
    name: "init", operands: "[FILE]", operandCount: 0...1,
    summary: "Write the migrations of the project in this folder as scenarios",
    options: Option.survey,
    examples: ["keydrill init", "keydrill init scenarios/login.yaml --target Shop"]
  ) { arguments, console in
    let given = arguments.operands.first ?? "scenarios"
    let path = ScenarioDraft.stem(of: given) == given ? Paths.join(given, "migration.yaml") : given
    try NewFile.requireFree(path)
    let choice = SurveyedTarget.Choice(arguments, path: ".")
    let target =
      try SurveyedTarget.isEmpty(choice)
      ? nil : SurveyedTarget(choice, environment: console.environment)
    let survey = try target.flatMap {
      try ProjectSurvey(ifPossible: $0, launch: arguments.value("--launch"), console: console)
    }
    for gap in survey?.gaps ?? [] {
      console.error(
        "\(gap.position.description.harmless): note: \(gap.message.split(separator: "\n").map(\.description.harmless).joined(separator: "\n"))\n"
      )
    }
    guard let survey, !survey.migrations.isEmpty else {
      let keys = KeyCoverage.distinct(Auditor(ProjectFiles(at: ["."])).audit().keys)
      try NewFile.write(ScenarioDraft(blanksFor: keys.map(\.secret), of: target, at: path))
      console.output("Wrote \(path.harmless)\nNo move of a secret was found. ")
      console.output("Fill in its <#blanks#>, then run 'keydrill run \(path.harmless)'.\n")
      return .pass
    }
    let oldBuilds = survey.oldBuilds(options: HostOptions(environment: console.environment))
    let drafts = try survey.migrations.indices.map { index in
      let own = index == 0 ? path : "\(ScenarioDraft.stem(of: path))-\(index + 1).yaml"
      return try ScenarioDraft(
        survey.migrations[index], of: survey.target, oldBuild: oldBuilds[index], at: own)
    }
    for file in drafts.flatMap(\.files.keys) { try NewFile.requireFree(file) }
    for draft in drafts { try NewFile.write(draft) }
    let written = drafts.flatMap { $0.files.keys.sorted(by: >) }.map { "Wrote \($0.harmless)" }
    let advice =
      "Run 'keydrill run \((drafts.count == 1 ? path : Paths.parent(of: path)).harmless)'."
    console.output((survey.table + written + [advice]).map { $0 + "\n" }.joined())
    return .pass
  }
}

extension ProjectSurvey {
  /// Nil, with the reason on standard error, for code that cannot be run. Blanks can still be written.
  init?(ifPossible target: SurveyedTarget, launch: String?, console: Console) throws {
    do {
      try self.init(target, launch: launch, console: console)
    } catch let error as NoVerdict {
      console.error("\(error)\n")
      return nil
    }
  }
}

extension SensitiveKey {
  /// Its name, and its place unless part of the key is made at run time.
  var secret: (name: String, from: Place?) {
    (
      parts.compactMap(\.self).joined(separator: " "),
      exact.map { .defaults(key: $0, suite: domain.suiteName) }
    )
  }
}
