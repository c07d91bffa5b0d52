/// What a build's process is told when it starts.
package struct LaunchOrder: Hashable, Sendable {
  package var seed: UInt64 = 0
  package var minute: UInt64 = 0
  package var runsBody: Bool = true
  package var secrets: [String: SecretBytes] = [:]
  /// The new value of the secret to write, if there is one.
  package var writes: [String: SecretBytes] = [:]
  /// The secret to erase, ahead of any write.
  package var erase: String?
  package var reads: [String] = []
  /// For each of `reads` that is an `accepts`, the values to offer it, in order.
  package var candidates: [String: [SecretBytes]] = [:]
  package var script: ProbeScript?
  /// Whether to describe what a read throws, which takes as long as a third of a launch.
  package var describesErrors: Bool = false
  package var files: FileListing = FileListing()
  package var profile: DeviceProfile = DeviceProfile()
  package var isProtectedDataAvailable: Bool = true
  /// What the standard defaults hold, if the process may read them without waiting.
  package var standardDefaults: [String: StoredValue]?
  /// The replies to the first calls. The process reports those calls without waiting.
  package var rehearsedReplies: [StorageReply] = []
  package var preemptions: [Preemption] = []
  /// Before which of those calls, or the next, the process is to pause and fork, if it can.
  package var waypoint: UInt64?

  package init() {}
}

extension LaunchOrder: WireCodable {
  package func encode(to writer: inout WireWriter) {
    writer.put(seed)
    writer.put(minute)
    writer.put(runsBody)
    writer.put(secrets)
    writer.put(writes)
    writer.put(erase)
    writer.put(reads)
    writer.put(candidates)
    writer.put(script)
    writer.put(describesErrors)
    writer.put(files)
    writer.put(profile)
    writer.put(isProtectedDataAvailable)
    writer.put(standardDefaults)
    writer.put(rehearsedReplies)
    writer.put(preemptions)
    writer.put(waypoint)
  }

  package init(from reader: inout WireReader) throws(MalformedMessage) {
    seed = try reader.next()
    minute = try reader.next()
    runsBody = try reader.next()
    secrets = try reader.next()
    writes = try reader.next()
    erase = try reader.next()
    reads = try reader.next()
    candidates = try reader.next()
    script = try reader.next()
    describesErrors = try reader.next()
    files = try reader.next()
    profile = try reader.next()
    isProtectedDataAvailable = try reader.next()
    standardDefaults = try reader.next()
    rehearsedReplies = try reader.next()
    preemptions = try reader.next()
    waypoint = try reader.next()
  }
}
