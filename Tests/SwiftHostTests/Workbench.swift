import OSSupport
import Scenarios
import SwiftHost
import Wire

/// The app in fixtures/workbench, compiled once for all the tests that launch it.
enum Workbench {
  static let folder = Project.checkout + "/fixtures/workbench"
  private static let shared = Result { try project().build() }

  static func project() throws -> Project {
    let project = try Project([:], sources: [folder], launch: "try await behave(secret(\"case\"))")
    project.spec.mayUseSecrets = true
    project.spec.appGroups = ["group.shared"]
    project.spec.bundleID = "com.example.bench"
    project.spec.info = ["Prefix": .text("A&B")]
    project.spec.reads = [
      "text": Project.snippet("Vault().load()", line: 20),
      "data": Project.snippet(
        "let text = try await Vault().load()\ntext?\n  .data(using: .utf8)\n", line: 22),
      "throws": Project.snippet("throw CancellationError()", line: 26),
    ]
    project.spec.writes = [
      "text": Project.snippet("Vault().save(new)", line: 30),
      "data": Project.snippet("new.isEmpty", line: 31),
      "throws": Project.snippet("throw CancellationError()", line: 32),
    ]
    return project
  }

  static func build() throws -> SwiftBuild { try shared.get() }

  static func request(_ behaviour: String) -> LaunchRequest {
    var request = LaunchRequest()
    request.secrets = ["case": SecretBytes(utf8: behaviour)]
    return request
  }

  static func run(_ behaviour: String, _ change: (inout LaunchRequest) -> Void = { _ in }) throws
    -> Trial
  {
    var request = request(behaviour)
    change(&request)
    return try Trial(build(), request)
  }

  /// The line of a fixture that holds `text`.
  static func line(_ text: String, in file: String = "Workbench.swift") throws -> Int? {
    try TextFile.read(folder + "/" + file, limit: 1 << 20).components(separatedBy: "\n")
      .firstIndex { $0.contains(text) }.map { $0 + 1 }
  }
}
