import Basics
import Foundation
import ScenarioFile
import Scenarios

let checkout: URL = URL(fileURLWithPath: #filePath).resolvingSymlinksInPath()
  .deletingLastPathComponent().deletingLastPathComponent().deletingLastPathComponent()

/// Three lines; the next is line 4.
let oneSecret: String = """
  secrets:
    token: { from: { defaults: authToken }, to: { service: auth, account: token } }
  marker: { key: schema, version: 2 }

  """

/// A scenario whose last build has these steps, written on line 7 from column 12.
func withSteps(_ steps: String) -> String {
  oneSecret + "builds:\n  - id: old\n  - id: new\n    steps: \(steps)\n"
}

func load(_ text: String) throws -> LoadedScenario {
  try ScenarioFile.load(text: text, file: "a.yaml")
}

func mistakes(_ text: String) -> [InputError] {
  do {
    _ = try ScenarioFile.load(text: text, file: "a.yaml")
    return []
  } catch {
    return error.errors
  }
}

func lastSteps(_ text: String) throws -> [Step] {
  guard case .steps(let steps) = try load(text).scenario.builds.last?.app.body else { return [] }
  return steps
}

/// Writes files into a new folder, which lasts as long as `body` runs.
func withFiles<Result>(_ files: [String: Data], _ body: (String) throws -> Result) throws -> Result
{
  let folder = FileManager.default.temporaryDirectory.appending(path: "é $(x) '\(UUID())")
  try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
  defer { try? FileManager.default.removeItem(at: folder) }
  for (name, data) in files { try data.write(to: folder.appending(path: name)) }
  return try body(folder.path)
}
