import Basics
import Wire

/// Something that can be launched against the model: YAML steps, compiled Swift or a closure.
///
/// `start` is called from several threads at once, and one thread may hold two launches of
/// different builds open while it interleaves them.
package protocol Build: Sendable {
  /// Whether the build can notice a lock other than through the result of a call.
  var observesLock: Bool { get }

  /// Whether the build may look at when a keychain item was made or changed.
  var observesDates: Bool { get }

  /// The oldest iOS that it runs on, if that is known.
  var deploymentTarget: OSVersion? { get }

  /// Throws `NoVerdict` when the build cannot be run.
  func start(_ request: LaunchRequest) throws -> any Launch

  /// The source lines behind a call: the line at fault first, then the wrapper's beneath it.
  func frames(at site: CallSite) -> [SourceFrame]
}

extension Build {
  package var observesDates: Bool { false }
  package var deploymentTarget: OSVersion? { nil }
}

/// One running process, which the runner drives call by call.
package protocol Launch {
  /// Runs to the next event. `reply` answers the last event if that was a call.
  mutating func resume(with reply: StorageReply?) throws -> LaunchEvent

  /// Ends the process where it stands. Harmless after it has ended.
  func abandon()

  /// Whether a copy of this value can be resumed on its own, so that launches share a prefix.
  var isCheckpoint: Bool { get }

  /// The circumstances of the last call.
  var context: CallContext { get }
}

extension Launch {
  /// One thread that never waits.
  package var context: CallContext { CallContext() }
}

package enum LaunchEvent: Sendable {
  case call(StorageCall, CallSite)
  /// The launch body has settled and the requested `write` is about to run.
  case beganWrite
  case ended(LaunchEnd)
}

/// Where a call came from, in terms that only its build understands, such as return addresses.
package struct CallSite: Hashable, Sendable {
  /// Which of the lines behind a call is wanted as the line at fault.
  package enum Focus: Sendable {
    /// The one that decides to make the call.
    case decision
    /// The one that puts its value to use, which is never a wrapper's.
    case value
    /// For a value that does not decode, the one that decodes it, even in a local package.
    case decoding
    /// The one at which its error turns into "nothing stored".
    case failure
    /// The one that believes its "not found".
    case miss
  }

  package var addresses: [UInt64]
  package var focus: Focus = .decision

  package init(_ addresses: [UInt64]) {
    self.addresses = addresses
  }
}

package struct SourceFrame: Hashable, Sendable {
  package var position: SourcePosition
  package var function: String?
  /// The code on that line, for the frame at fault in a file of the app.
  package var text: String?
  /// Whether the line is a `catch` in which the call's error ends.
  package var isCatch: Bool = false

  package init(_ position: SourcePosition, function: String? = nil) {
    self.position = position
    self.function = function
  }
}
