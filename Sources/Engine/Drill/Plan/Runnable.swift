import Basics
import DeviceModel
import Scenarios
import Wire

/// An app or an extension of one release, ready to launch.
final class Runnable: Sendable {
  /// The index of its release.
  let stage: Int
  let releaseID: String
  /// Nil for the app itself.
  let name: String?
  let isUnderTest: Bool
  /// Whether its release has more than one process.
  let hasSiblings: Bool
  /// Whether the scenario gives its access groups, so that one which is missing is really missing.
  let declaresGroups: Bool
  let position: SourcePosition
  let client: Client
  let build: any Build
  /// Whether it is real code, which can encrypt and is worth running on several threads.
  let isCode: Bool
  let reads: [String]
  /// For each of `reads` that is an `accepts`, the values that it is offered.
  let candidates: [String: [SecretBytes]]
  let writes: [String]
  let erases: [String]
  /// What `secret()` gives: nothing in the build under test.
  let secrets: [String: SecretBytes]
  let seed: UInt64
  let systemVersion: VersionNumbers

  init(_ program: Program, stage: Int, scenario: Scenario, tracked: [TrackedSecret], seed: UInt64) {
    self.stage = stage
    releaseID = scenario.builds[stage].id
    name = program.name
    isUnderTest = stage == scenario.builds.count - 1
    hasSiblings = !scenario.builds[stage].extensions.isEmpty
    declaresGroups = program.declaresGroups
    systemVersion = isUnderTest ? scenario.systems.last : scenario.systems.earlier
    position = program.position
    client = program.client
    if case .code(let code, let accessors) = program.body {
      build = code
      isCode = true
      reads = accessors.reads.sorted()
      let offered = tracked.filter { accessors.accepts.contains($0.name) }
        .map { ($0.name, [$0.value, $0.newPattern.secret]) }
      candidates = Dictionary(offered) { first, _ in first }
      writes = accessors.writes.sorted()
      erases = accessors.erases.sorted()
    } else {
      build = StepBuild(program, secrets: tracked, marker: scenario.marker)
      isCode = false
      reads = program.readSteps.keys.sorted()
      candidates = [:]
      writes = program.writeSteps.keys.sorted()
      erases = program.eraseSteps.keys.sorted()
    }
    let given = isUnderTest ? [] : tracked.map { ($0.name, $0.value) }
    secrets = Dictionary(given) { first, _ in first }
    self.seed = seed ^ StableHash.of("\(stage) \(program.name ?? "")".utf8)
  }

  /// Whether it can only tell if a value is the secret, of which it may keep just a digest.
  func onlyAccepts(_ secret: TrackedSecret) -> Bool { candidates[secret.name] != nil }

  var isApp: Bool { name == nil }
  var title: String { name.map { "\($0) of build \(releaseID)" } ?? "build \(releaseID)" }

  func request(on device: Device) -> LaunchRequest {
    var request = LaunchRequest()
    // Tied to the store, or a key minted after a loss could equal the key that was lost.
    request.seed = seed ^ device.store.fingerprint
    request.secrets = secrets
    request.reads = reads
    request.candidates = candidates
    request.isProtectedDataAvailable = device.lockState == .unlocked
    guard isCode else { return request }
    request.files = device.store.listing(for: client)
    request.standardDefaults = device.standardDefaults(of: client)
    request.profile = device.store.profile(forRelease: stage)
    request.profile.systemVersion = systemVersion
    request.profile.sharesFiles = isUnderTest && hasSiblings
    return request
  }
}
