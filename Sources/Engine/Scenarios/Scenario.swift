import Basics
import DeviceModel
import Results
import Wire

/// One update to judge: the secrets, where they move, and the builds that move them.
package struct Scenario: Sendable {
  package var name: String
  package var position: SourcePosition
  package var secrets: [Secret] = []
  package var marker: Marker?
  /// Oldest first. The last is under test.
  package var builds: [Release] = []
  /// False for `upgrades: chain`.
  package var skipsBuilds: Bool = true
  /// Whether the previous build is installed again after the last one ran.
  package var rollsBack: Bool = false
  /// Whether the last build is known to be what ships, so that it fails if it never uses storage.
  package var isKnownToRun: Bool = false
  package var allowances: [Allowance] = []
  /// The checks whose findings are warnings here.
  package var warnings: Set<Check> = []
  package var reproduces: [Check] = []
  package var ignored: [Place] = []
  package var faults: Set<FaultKind> = Set(FaultKind.allCases)
  package var start: Start = .background
  /// The search sets this, for each version of iOS that the code tells apart.
  package var systems: SystemHistory = SystemHistory()
  package var tags: [String] = []
  /// The digests of a value that an app might name something after, for the mask to hide.
  package var digests: @Sendable (SecretBytes) -> [SecretBytes] = { _ in [] }

  package init(name: String, position: SourcePosition) {
    self.name = name
    self.position = position
  }
}

package struct Secret: Sendable {
  /// How many bytes a value must have. A shorter one turns up by chance.
  package static let shortestValue: Int = 8

  package var name: String
  package var position: SourcePosition
  package var from: Place
  /// Nil when the secret must stay where it is.
  package var to: Place?
  /// Nil for a value drawn from the seed.
  package var value: SecretBytes?
  /// Whether the app makes the value. It is then whatever the first build's `read` gives.
  package var isGenerated: Bool = false
  /// A Secure Enclave key: its value is the blob at `from`, held only while it can be used.
  package var isEnclaveKey: Bool = false
  package var keepsSource: Bool = false
  /// Whether it is only a warning that a fault leaves it at `to` with another protection class.
  package var mayKeepClass: Bool = false
  /// Whether the app reads it with no user there, as in a background fetch or a push.
  package var isReadInBackground: Bool = false
  package var isExpectedGone: Bool = false

  package init(name: String, position: SourcePosition, from: Place, to: Place? = nil) {
    self.name = name
    self.position = position
    self.from = from
    self.to = to
  }

  /// Deleting a synchronizable source fails `synced`, so leaving it cannot fail `cleanup`.
  package var mayLeaveSource: Bool {
    guard case .keychain(let item) = from else { return keepsSource }
    return keepsSource || item.attributes[.synchronizable]?.matches(.bool(true)) == true
  }

  /// Whether keydrill chooses its value.
  package var hasDrawnValue: Bool { value == nil && !isEnclaveKey && !isGenerated }

  /// What is wrong when it is generated and the first build does not say how to get it.
  package var lackOfRead: InputError {
    InputError(
      "'\(name)' is generated, so the first build needs a `read` for it", at: position,
      help: "give that build 'swift' or 'steps', and a 'read' that returns the value")
  }
}

/// What says "done" in UserDefaults.
package struct Marker: Sendable {
  package var key: String
  package var suite: String?
  /// An integer for a version, which any higher one also satisfies; otherwise a Bool or text.
  package var value: StoredValue
  package var position: SourcePosition

  package init(key: String, suite: String?, value: StoredValue, position: SourcePosition) {
    self.key = key
    self.suite = suite
    self.value = value
    self.position = position
  }
}

/// Findings that are shown and do not fail the gate.
package struct Allowance: Sendable {
  package var check: Check
  package var reason: String
  package var position: SourcePosition
  package var secret: String?
  /// Allows only what cannot happen without a fault of this kind.
  package var fault: FaultKind?
  /// Allows only what happens in the build with this id.
  package var build: String?

  package init(check: Check, reason: String, position: SourcePosition) {
    self.check = check
    self.reason = reason
    self.position = position
  }

  /// Whether it matches a finding apart from `fault`, which takes a search of its own to settle.
  package func concerns(_ check: Check, secret: String?, build: String) -> Bool {
    self.check == check && (self.secret == nil || self.secret == secret)
      && (self.build == nil || self.build == build)
  }
}
