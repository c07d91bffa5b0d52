import Wire

/// What one process is to do, in this order: the launch body, the erase, the write, the reads.
package struct LaunchRequest: Sendable {
  /// Seeds all of the process's randomness, so that a faulted run repeats its unharmed prefix.
  package var seed: UInt64 = 0
  /// When the process starts, in minutes on the simulated clock.
  package var minute: Int = 0
  /// False to skip the launch body.
  package var runsBody: Bool = true
  /// What `secret()` and `$SECRET` give. Empty for the build under test.
  package var secrets: [String: SecretBytes] = [:]
  package var write: SecretWrite?
  /// The secret whose `erase` runs. It is reported as a write is.
  package var erase: String?
  /// The secrets whose `read` runs, whether or not the body threw.
  package var reads: [String] = []
  /// For each of `reads` that is an `accepts`, the values to offer it: the old one, then the new.
  package var candidates: [String: [SecretBytes]] = [:]
  /// For a build of probes, which of them stand for the body, the write and the reads.
  package var script: ProbeScript?
  /// What is in the process's containers when it starts.
  package var files: FileListing = FileListing()
  package var profile: DeviceProfile = DeviceProfile()
  package var isProtectedDataAvailable: Bool = true
  /// What its standard defaults are expected to hold. A build may use them to save round trips.
  package var standardDefaults: [String: StoredValue]?
  /// The calls that the process is expected to begin with, and the replies that they will get.
  /// A build may use them to save round trips. It must still report each call as an event.
  package var rehearsed: [Exchange] = []
  /// Chances that an earlier launch reported in a `CallContext`, which this one is to take.
  package var preemptions: [Preemption] = []
  /// Whether a build may answer from an earlier launch that was told the same, and run nothing.
  package var mayBeRecalled: Bool = false

  package init() {}
}

package struct SecretWrite: Hashable, Sendable {
  package var secret: String
  package var value: SecretBytes

  package init(secret: String, value: SecretBytes) {
    self.secret = secret
    self.value = value
  }
}

/// A call of an earlier launch and its reply.
package struct Exchange: Sendable {
  package var call: StorageCall
  package var site: CallSite
  package var reply: StorageReply

  package init(call: StorageCall, site: CallSite, reply: StorageReply) {
    self.call = call
    self.site = site
    self.reply = reply
  }
}
