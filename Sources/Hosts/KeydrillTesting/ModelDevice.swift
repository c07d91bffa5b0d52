import DeviceModel
import Drill
import Scenarios
import Synchronization
import Wire

/// A modelled iPhone for ordinary unit tests: it can lock, fail on demand, and count calls.
public final class ModelDevice: Sendable {
  /// A kind of keychain call.
  public enum Operation: String, Sendable {
    case add
    case read
    case update
    case delete
  }

  private struct State {
    var device: Device = Device(store: Store())
    var failures: [Operation: [Int32]] = [:]
    var counts: [Operation: Int] = [:]
  }

  private let client: Client
  private let state: Mutex<State> = Mutex(State())

  /// `groups` are the entitled keychain and app groups, as in a scenario.
  public init(app: String = "com.example.app", team: String = "TEAMID0000", groups: [String] = []) {
    client = Client(app: app, team: team, declaredGroups: groups)
  }

  public var storage: Storage { Storage { self.perform($0, file: $1, line: $2) } }

  public func lock() { state.withLock { $0.device.lock() } }

  /// Unlocks the device. Defaults can then be read, as they can by a process that starts afterwards.
  public func unlock() {
    state.withLock {
      $0.device.unlock()
      $0.device.forgetSealedReads()
    }
  }

  /// Restarts the device, which then waits for its first unlock.
  public func reboot() {
    state.withLock { $0.device = Device(store: $0.device.store, lockState: .beforeFirstUnlock) }
  }

  /// Makes the next call of this kind fail with `status` and have no effect. Repeat it to queue more.
  public func failNext(_ operation: Operation, with status: Int32) {
    state.withLock { $0.failures[operation, default: []].append(status) }
  }

  /// How many keychain calls of this kind were made, failed ones included.
  public func callCount(of operation: Operation) -> Int {
    state.withLock { $0.counts[operation] ?? 0 }
  }

  private func perform(_ call: StorageCall, file: String, line: Int) -> StorageReply {
    do {
      return try state.withLock { state in
        if call.isKeychainCall, let operation = Operation(rawValue: call.operation) {
          state.counts[operation, default: 0] += 1
          if let status = state.failures[operation]?.first {
            state.failures[operation]?.removeFirst()
            return StorageReply(Status(status))
          }
        }
        return try state.device.perform(call, as: client).reply
      }
    } catch {
      let name = (error as? UnsupportedCall)?.name ?? call.operation
      recordFailure("keydrill's model does not cover \(name)", file: file, line: line)
      return StorageReply(.unimplemented)
    }
  }
}
