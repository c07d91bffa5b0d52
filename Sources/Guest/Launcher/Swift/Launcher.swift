import Foundation
import Wire

/// The code of a scenario's `launch`, `read`, `accepts`, `write` and `erase` keys.
public struct KeydrillEntries {
  public var launch: @MainActor () async throws -> Void = {}
  public var reads: [String: @MainActor () async throws -> (any StringOrData)?] = [:]
  public var accepts: [String: @MainActor (String) async throws -> Bool] = [:]
  public var writes: [String: @MainActor (String) async throws -> Void] = [:]
  public var erases: [String: @MainActor () async throws -> Void] = [:]
  /// The calls that `check` has written, each given its texts.
  public var probes: [@MainActor ([String]) async throws -> Any?] = []
  public var appGroups: [String] = []
  /// Whether the app listens for the device being locked or unlocked.
  public var observesLock: Bool = false

  public init() {}
}

/// What a `read` may give.
public protocol StringOrData: Sendable {}
extension String: StringOrData {}
extension Substring: StringOrData {}
extension Data: StringOrData {}

/// The main function of a compiled build: a warm parent that forks a process for each launch.
public enum KeydrillLauncher {
  /// The value of a `write`'s last expression. `false`, or a status other than 0, is a failure.
  nonisolated(unsafe) public static var writeResult: Any = ()
  nonisolated(unsafe) private static var secrets: [String: SecretBytes] = [:]

  public static func secret(_ name: String) -> String {
    guard let value = secrets[name] else {
      fatalError("the scenario has no secret named '\(name)'")
    }
    return value.exposedText
  }

  public static func run(_ entries: KeydrillEntries) -> Never {
    kd_prepare_parent()
    let containers = Containers(groups: entries.appGroups)
    if KD_REPLACES_LIBC { WarmUp.run(containers: containers) }
    kd_capture_output { Channel.print(UnsafeRawBufferPointer(start: $0, count: $1)) }

    guard case .start(let order) = Forking.awaitLaunch() else { kd_finish() }
    kd_seed(order.seed)
    kd_advance(Int64(order.minute) * 60_000_000_000)
    secrets = order.secrets
    KeydrillSystem.profile = order.profile
    KeydrillSystem.onRemark = { Channel.post(.remark($0, site: Channel.site(kd_site))) }
    if !KD_REPLACES_LIBC { KeydrillSystem.remark(.met(.portableLauncher)) }
    containers.fill(with: order.files, seed: order.profile.containerSeed)
    Runner.isProtectedDataAvailable = order.isProtectedDataAvailable
    let scripted = order.script.map { entries.following($0, in: order) }
    let lifecycle = Lifecycle(scripted ?? entries, order: order, containers: containers)
    Runner.connection = Channel(
      containers: containers, interleaving: Interleaving(taking: order.preemptions, in: lifecycle),
      order: order)
    lifecycle.begin()
    while true { _ = RunLoop.main.run(mode: .default, before: .distantFuture) }
  }
}
