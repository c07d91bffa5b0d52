import Basics
import FormatSupport
import Foundation
import OSSupport
import Scenarios
import Testing
import Wire

@testable import SwiftHost

@Suite(.serialized, .needsLinux, .enabled(if: Sandbox.lack == nil)) struct ConfinementTests {
  private static let source: String = Project.checkout + "/fixtures/ways-out/WaysOut.swift"
  private static let shared: Result<SwiftBuild, any Error> = Result { try project().build() }

  private static func project() throws -> Project {
    let launch = """
      let (way, target) = (secret("way"), secret("target"))
      guard target.hasPrefix("http") else { return try touch(way, target) }
      do { try await request(way, URL(string: target)!) } catch { mark(error) }
      """
    let project = try Project([:], sources: [source], launch: launch)
    project.spec.mayUseSecrets = true
    return project
  }

  private func request(_ way: String, _ target: String) -> LaunchRequest {
    var request = LaunchRequest()
    request.secrets = ["way": SecretBytes(utf8: way), "target": SecretBytes(utf8: target)]
    return request
  }

  /// What the launch was refused, and the lines that lead up to the call.
  private func refusal(_ way: String, _ target: String, in build: SwiftBuild) throws
    -> (name: String, line: String)?
  {
    var found: String?
    let trial = try Trial(build, request(way, target)) { call, _ in
      guard case .unsupported(let name) = call else { return nil }
      found = found ?? name
      return StorageReply(.success)
    }
    #expect(!trial.output.contains(Canary.text))
    guard let found, let call = trial.exchanges.first(where: { $0.call == .unsupported(found) }),
      let line = build.lineReader.lines(at: call.site).first?.line
    else { return nil }
    let lines = try TextFile.read(Self.source, limit: 1 << 20).components(separatedBy: "\n")
    return (found, lines[(line - 3)..<line].joined())
  }

  @Test(arguments: [
    "data", "upload", "download", "ephemeral", "handler", "delegate", "blocking", "many",
    "contents", "text", "socket", "webSocket",
  ])
  func aRequestFailsAsItDoesOffline(way: String) throws {
    let server = try LoopbackServer()
    let request = request(way, "http://127.0.0.1:\(server.port)/")
    let trial = try Trial(Self.shared.get(), request)
    #expect(trial.end.failure == nil)
    #expect(trial.marks == Array(repeating: "offline", count: way == "many" ? 20 : 1))
    #expect(!server.wasReached)
    #expect(way == "download" || trial.calls.count == trial.marks.count)
    #expect(way == "webSocket" || trial.end.remarks.contains { $0.0 == .met(.network) })
  }

  @Test(arguments: [
    ("write", "a write"), ("remove", "a write"), ("move", "a write"), ("link", "a write"),
    ("freopen", "a write"), ("mode", "a write"), ("date", "a write"), ("throughLink", "a write"),
    ("read", "a read"), ("list", "a read"), ("spawn", "another program"),
    ("process", "another program"),
  ])
  func anyOtherWayOutStopsAtItsLine(way: String, words: String) throws {
    let canary = try Canary()
    let refusal = try #require(try refusal(way, canary.path, in: Self.shared.get()))
    #expect(refusal.name.hasPrefix(words))
    #expect(refusal.line.contains("case \"\(way)\""))
    #expect(canary.isUntouched)
  }

  @Test(arguments: [("own", "\(0o640)"), ("locale", "January 1, 2026")])
  func whatAnAppMayDoStillWorks(way: String, mark: String) throws {
    let trial = try Trial(Self.shared.get(), request(way, "/"))
    #expect(trial.marks == [mark])
  }

  @Test func unconfinedCodeReadsTheFileAndTheReportSaysSo() throws {
    let (project, canary) = (try Self.project(), try Canary())
    project.options.requiresConfinement = true
    project.options.isUnconfined = true
    let build = try project.build()
    #expect(try Trial(build, request("read", canary.path)).output.contains(Canary.text))
    #expect(build.notes.contains { $0.value.contains("ran unconfined") })
  }

  @Test func withNoSandboxCodeRunsWithANoteUnlessOneIsRequired() throws {
    let project = try Self.project()
    project.options.sandboxLack = "Landlock"
    #expect(try project.build().notes.contains { $0.value.hasSuffix("lacks Landlock") })

    project.options.requiresConfinement = true
    let error = #expect(throws: NoVerdict.self) { try Trial(project.build(), request("own", "/")) }
    #expect(error?.message.contains("--unconfined") == true)

    project.options.isInContainer = true
    #expect(try Trial(project.build(), request("own", "/")).marks.count == 1)
  }

  @Test func aManifestReachesNeitherTheEnvironmentNorOtherFiles() throws {
    let canary = try Canary()
    let manifest = """
      // swift-tools-version: 5.9
      import Foundation
      import PackageDescription
      try? "changed".write(toFile: "\(canary.path)", atomically: false, encoding: .utf8)
      let leaks = [
        ProcessInfo.processInfo.environment["CI_TOKEN"],
        try? String(contentsOfFile: "\(canary.path)", encoding: .utf8),
      ]
      let own = try String(contentsOfFile: Context.packageDirectory + "/flag", encoding: .utf8)
      let flag = leaks.allSatisfy { $0 == nil } ? own : "LEAKED"
      let package = Package(name: "Kit", targets: [.target(name: "Kit", swiftSettings: [.define(flag)])])
      """
    let kit = "#if CONFINED\npublic let state = \"confined\"\n#endif\n"
    let project = try Project(
      ["Kit/Package.swift": manifest, "Kit/flag": "CONFINED", "Kit/Sources/Kit/Kit.swift": kit],
      sources: [], launch: "import Kit\nprint(state)")
    project.spec.packages = [Project.located("Kit")]
    project.options.environment["CI_TOKEN"] = "made up"
    #expect(try Trial(project.build()).output == "confined\n")
    #expect(canary.isUntouched)
  }
}
