/// What a build's process is told when it starts.
package struct LaunchOrder: Hashable, Sendable {
  package var seed: UInt64 = 0
  package var minute: UInt64 = 0
  package var runsBody: Bool = true
  package var secrets: [String: SecretBytes] = [:]
  /// The new value of the secret to write, if there is one.
  package var writes: [String: SecretBytes] = [:]
  /// The secret to erase, in place of a write.
  package var erase: String?
  package var reads: [String] = []
  /// Contents by `FilePath.location`.
  package var files: [String: SecretBytes] = [:]
  package var isProtectedDataAvailable: Bool = true
  /// The replies to the first calls. The process reports those calls without waiting.
  package var rehearsedReplies: [StorageReply] = []
  package var preemptions: [Preemption] = []

  package init() {}
}

extension FilePath {
  /// Where the file is below the folder that holds all of a launch's containers.
  package var location: String { (group.map { "Groups/" + $0 } ?? "Home") + "/" + path }

  package init?(location: String) {
    let parts = location.utf8.split(separator: 0x2F).map { String(decoding: $0, as: UTF8.self) }
    if parts.count > 1, parts[0] == "Home" {
      self.init(path: parts[1...].joined(separator: "/"))
    } else if parts.count > 2, parts[0] == "Groups" {
      self.init(group: parts[1], path: parts[2...].joined(separator: "/"))
    } else {
      return nil
    }
  }

  /// A file that several processes can reach, or an app group's container itself.
  package init?(sharedLocation location: String) {
    guard let file = FilePath(location: location) ?? FilePath(location: location + "/."),
      file.group != nil
    else { return nil }
    self = file
  }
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
    writer.put(files)
    writer.put(isProtectedDataAvailable)
    writer.put(rehearsedReplies)
    writer.put(preemptions)
  }

  package init(from reader: inout WireReader) throws(MalformedMessage) {
    seed = try reader.next()
    minute = try reader.next()
    runsBody = try reader.next()
    secrets = try reader.next()
    writes = try reader.next()
    erase = try reader.next()
    reads = try reader.next()
    files = try reader.next()
    isProtectedDataAvailable = try reader.next()
    rehearsedReplies = try reader.next()
    preemptions = try reader.next()
  }
}
