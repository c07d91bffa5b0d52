/// Which of a build's probes a launch runs, in place of a scenario's snippets.
package struct ProbeScript: Hashable, Sendable {
  /// The steps of the launch body. One that throws does not keep the next from running.
  package var launch: [ProbeCall] = []
  /// What the body goes on to, once the work of its steps has settled.
  package var saves: [ProbeCall] = []
  package var write: ProbeCall?
  package var erase: ProbeCall?
  /// By the name of the secret.
  package var reads: [String: ProbeCall] = [:]

  package init() {}
}

/// One probe and the texts that it is given.
package struct ProbeCall: Hashable, Sendable {
  /// What a read makes of the probe's result.
  package enum Answer: String, Sendable, WireCodable {
    /// Every `ResultPart`.
    case parts
    /// The part at `path`.
    case part
    /// Whether some part has the candidate in it.
    case holds
    /// Whether the probe, given the candidate, says yes.
    case accepts
  }

  package var probe: UInt64
  /// Nil stands for the candidate.
  package var inputs: [SecretBytes?]
  package var answer: Answer = .parts
  package var path: String = ""
  /// Whether the result is complete only once the work that the probe started has settled.
  package var settles: Bool = false

  package init(probe: UInt64, inputs: [SecretBytes?]) {
    self.probe = probe
    self.inputs = inputs
  }
}

/// Text, data or a number that was found inside a probe's result.
package struct ResultPart: Hashable, Sendable {
  /// The names of the properties that lead to it, joined by dots.
  package var path: String
  package var value: SecretBytes

  package init(path: String, value: SecretBytes) {
    self.path = path
    self.value = value
  }

  package static func encode(_ parts: [ResultPart]) -> [UInt8] {
    var writer = WireWriter()
    writer.put(parts)
    return writer.bytes
  }

  package static func decode(_ bytes: SecretBytes) throws(MalformedMessage) -> [ResultPart] {
    var reader = WireReader(bytes.exposed[...])
    return try reader.next()
  }
}

extension ProbeScript: WireCodable {
  package func encode(to writer: inout WireWriter) {
    writer.put(launch)
    writer.put(saves)
    writer.put(write)
    writer.put(erase)
    writer.put(reads)
  }

  package init(from reader: inout WireReader) throws(MalformedMessage) {
    launch = try reader.next()
    saves = try reader.next()
    write = try reader.next()
    erase = try reader.next()
    reads = try reader.next()
  }
}

extension ProbeCall: WireCodable {
  package func encode(to writer: inout WireWriter) {
    writer.put(probe)
    writer.put(inputs)
    writer.put(answer)
    writer.put(path)
    writer.put(settles)
  }

  package init(from reader: inout WireReader) throws(MalformedMessage) {
    probe = try reader.next()
    inputs = try reader.next()
    answer = try reader.next()
    path = try reader.next()
    settles = try reader.next()
  }
}

extension ResultPart: WireCodable {
  package func encode(to writer: inout WireWriter) {
    writer.put(path)
    writer.put(value)
  }

  package init(from reader: inout WireReader) throws(MalformedMessage) {
    path = try reader.next()
    value = try reader.next()
  }
}
