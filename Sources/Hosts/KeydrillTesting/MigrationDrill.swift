import Basics
import DeviceModel
import Drill
import Foundation
import Reports
import Results
import Scenarios
import Wire

/// Runs a migration under every fault, in the test's own process, with the checks of `keydrill run`.
///
/// ```swift
/// var drill = MigrationDrill()
/// drill.secret("token", from: .defaults("authToken"), to: .keychain(service: "auth", account: "token"))
/// await drill.verify { storage in try SessionStore(storage).migrate() }
/// ```
///
/// The closure runs hundreds of times. It must make its objects anew each time, keep nothing in
/// statics, and await all of its work.
public struct MigrationDrill: Sendable {
  /// What a drill found. It holds no secret.
  public struct Outcome: Sendable {
    public struct Finding: Sendable {
      /// The id of the check, such as `preserved`, or `incomplete` when there is no verdict.
      public let check: String
      public let secret: String?
      /// False for a warning, and for a finding that ``MigrationDrill/allow(_:reason:)`` covers.
      public let isFailure: Bool
      /// The message, the calls and the fix, as `keydrill run` prints them.
      public let text: String
      public let file: String
      public let line: Int
    }

    public let findings: [Finding]
    /// What the drill could not judge, or its author may not have meant. None fails the test.
    public let notes: [String]
    public let launches: Int

    public var passed: Bool { !findings.contains(where: \.isFailure) }
  }

  /// The most faults in one story, or nil to go on until nothing new is reached.
  public var depth: Int? = 2
  public var seed: UInt64 = 0
  /// Whether warnings are failures.
  public var strict: Bool = false
  /// The keychain and app groups of the old build and of the new one.
  public var oldGroups: [String] = []
  public var newGroups: [String] = []

  private var scenario: Scenario
  private var reads: [String: ClosureBuild.Read] = [:]
  private var writes: [String: ClosureBuild.Write] = [:]
  private var erases: [String: ClosureBuild.Erase] = [:]
  private var mistakes: [String] = []

  public init(file: String = #filePath, line: Int = #line) {
    scenario = Scenario(name: "drill", position: SourcePosition(file: file, line: line))
  }

  /// Declares a secret that the old build left at `from`. Without `to` it must stay there.
  ///
  /// `read` is how the app gets it after the launch, and `write` how it saves a new value.
  public mutating func secret(
    _ name: String, from: SecretPlace, to: SecretPlace? = nil, keep: Bool = false,
    read: (@Sendable (Storage) async throws -> Data?)? = nil,
    write: (@Sendable (Storage, _ new: String) async throws -> Void)? = nil
  ) {
    if scenario.secrets.contains(where: { $0.name == name }) {
      mistakes.append("the secret '\(name)' is declared twice")
    }
    var secret = Secret(name: name, position: scenario.position, from: from.place, to: to?.place)
    secret.keepsSource = keep
    scenario.secrets.append(secret)
    (reads[name], writes[name]) = (read, write)
  }

  /// Declares how the app signs out or deletes a secret, which `erasable` then judges.
  public mutating func erase(
    _ name: String, _ erase: @escaping @Sendable (Storage) async throws -> Void
  ) {
    if !scenario.secrets.contains(where: { $0.name == name }) {
      mistakes.append("there is no secret '\(name)' to erase")
    }
    erases[name] = erase
  }

  /// Declares the UserDefaults key that says "done" once it is at least `version`.
  public mutating func marker(_ key: String, version: Int, suite: String? = nil) {
    scenario.marker = Marker(
      key: key, suite: suite, value: .integer(Int64(version)), position: scenario.position)
  }

  /// Keeps the findings of one check from failing the test.
  public mutating func allow(_ check: String, reason: String) {
    guard let known = known(check) else { return }
    scenario.allowances.append(Allowance(check: known, reason: reason, position: scenario.position))
  }

  /// Makes the findings of one check warnings.
  public mutating func warn(_ check: String) {
    if let known = known(check) { scenario.warnings.insert(known) }
  }

  /// Explores `launch` and records each failure against the current Swift Testing or XCTest test.
  @discardableResult
  public func verify(_ launch: @escaping @Sendable (Storage) async throws -> Void) async -> Outcome
  {
    let outcome = await explore(launch)
    for finding in outcome.findings where finding.isFailure {
      recordFailure(finding.text, file: finding.file, line: finding.line)
    }
    for note in outcome.notes { print("keydrill: note: \(note)") }
    return outcome
  }

  /// Explores `launch` and records nothing.
  public func explore(_ launch: @escaping @Sendable (Storage) async throws -> Void) async -> Outcome
  {
    // The explorer blocks while a launch runs, so it must not take a thread that tasks need.
    await withCheckedContinuation { continuation in
      Thread.detachNewThread { continuation.resume(returning: judge(launch)) }
    }
  }

  private mutating func known(_ id: String) -> Check? {
    let check = Check.allCases.first { $0.rawValue == id }
    if check == nil { mistakes.append("there is no check '\(id)'") }
    return check
  }

  private func judge(_ launch: @escaping @Sendable (Storage) async throws -> Void) -> Outcome {
    var options = RunOptions()
    (options.depth, options.seed, options.strict) = (depth.map { max(0, $0) }, seed, strict)
    let build = ClosureBuild(
      body: launch, reads: reads, writes: writes, erases: erases, timeout: options.timeout)
    var scenario = scenario
    scenario.builds = [
      release("old", groups: oldGroups, body: .none),
      release(
        "new", groups: newGroups,
        body: .code(build, build.accessors)),
    ]
    var problems = mistakes
    var result: ScenarioResult?
    do {
      result = try Drill(options: options).judge(scenario)
      // States were merged regardless of their dates until the closure first asked for them.
      if build.observesDates { result = try Drill(options: options).judge(scenario) }
    } catch {
      problems.append("\(error)")
    }
    if let late = build.lateCall.withLock({ $0 }) {
      problems.append("\(late): this call came after its launch had returned; await it")
    }
    problems += result?.problems.map(\.message.text) ?? []
    let mask = scenario.mask(seed: seed)
    let findings =
      (result?.findings ?? []).map(finding)
      + problems.map {
        Outcome.Finding(
          check: "incomplete", secret: nil, isFailure: true, text: mask.hide($0).text,
          file: scenario.position.file, line: scenario.position.line ?? 1)
      }
    var notes = result?.notes.map(\.message.text) ?? []
    if let call = build.concurrentCall.withLock({ $0 }) {
      notes.append(
        "\(call): storage is called from more than one task, and races between them are not judged; "
          + "use a `swift` build for that")
    }
    return Outcome(findings: findings, notes: notes, launches: result?.explored.launches ?? 0)
  }

  private func release(_ id: String, groups: [String], body: Program.Body) -> Release {
    let client = Client(app: "com.example.app", team: "TEAMID0000", declaredGroups: groups)
    var app = Program(position: scenario.position, client: client, body: body)
    app.declaresGroups = !groups.isEmpty
    return Release(id: id, app: app)
  }

  private func finding(_ found: Results.Finding) -> Outcome.Finding {
    // Nothing is archived here, so there is nothing to replay.
    let lines = TextReport.finding(found, colour: false).split(separator: "\n")
      .filter { !$0.contains("keydrill replay") }
    return Outcome.Finding(
      check: found.check.rawValue, secret: found.secret?.text,
      isFailure: found.allowed == nil && (strict || found.severity == .error),
      text: lines.joined(separator: "\n"), file: found.location.file.text, line: found.location.line
    )
  }
}
