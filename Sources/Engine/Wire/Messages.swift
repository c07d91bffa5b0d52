/// What keydrill says to a build's process.
package enum HostMessage: Hashable, Sendable {
  case start(LaunchOrder)
  case reply(StorageReply)
  /// To a process that has paused: launch from there, and rehearse these replies.
  case resume([StorageReply])
  /// In place of a reply: end now. To a process that has paused: go, and leave the warm parent.
  case stop

  package var frame: [UInt8] { WireFrames.frame(self) }
}

/// What a build's process says to keydrill. A site is return addresses, innermost first.
package enum BuildMessage: Hashable, Sendable {
  case call(StorageCall, site: [UInt64], context: CallContext)
  case printed(SecretBytes, site: [UInt64])
  /// The process has reached its order's waypoint.
  case paused
  case remark(DeviceRemark, site: [UInt64])
  case beganWrite
  case writeFailed
  case read(secret: String, value: SecretBytes?)
  case readThrew(secret: String, error: SecretBytes)
  case reached(TripwireVisit)
  /// The launch is about to finish, and has drawn no random number.
  case ignoredSeed

  // Each of the rest is the last message of a launch.
  case finished
  case stuck(reason: String)
  /// From the parent, with the status that `waitpid` gave.
  case died(status: Int64, site: [UInt64])

  package var frame: [UInt8] { WireFrames.frame(self) }
}

extension HostMessage: WireCodable {
  package func encode(to writer: inout WireWriter) {
    switch self {
    case .start(let order): writer.put(case: 0, order)
    case .reply(let reply): writer.put(case: 1, reply)
    case .stop: writer.put(number: 2)
    case .resume(let replies): writer.put(case: 3, replies)
    }
  }

  package init(from reader: inout WireReader) throws(MalformedMessage) {
    switch try reader.number() {
    case 0: self = try .start(reader.next())
    case 1: self = try .reply(reader.next())
    case 2: self = .stop
    case 3: self = try .resume(reader.next())
    default: throw MalformedMessage()
    }
  }
}

extension BuildMessage: WireCodable {
  package func encode(to writer: inout WireWriter) {
    switch self {
    case .call(let call, let site, let context): writer.put(case: 0, call, site, context)
    case .printed(let bytes, let site): writer.put(case: 1, bytes, site)
    case .paused: writer.put(number: 12)
    case .remark(let remark, let site): writer.put(case: 20, remark, site)
    case .beganWrite: writer.put(number: 2)
    case .writeFailed: writer.put(number: 3)
    case .read(let secret, let value): writer.put(case: 4, secret, value)
    case .ignoredSeed: writer.put(number: 9)
    case .finished: writer.put(number: 5)
    case .stuck(let reason): writer.put(case: 6, reason)
    case .readThrew(let secret, let error): writer.put(case: 7, secret, error)
    case .reached(let visit): writer.put(case: 30, visit)
    case .died(let status, let site): writer.put(case: 8, status, site)
    }
  }

  package init(from reader: inout WireReader) throws(MalformedMessage) {
    switch try reader.number() {
    case 0: self = try .call(reader.next(), site: reader.next(), context: reader.next())
    case 1: self = try .printed(reader.next(), site: reader.next())
    case 12: self = .paused
    case 20: self = try .remark(reader.next(), site: reader.next())
    case 2: self = .beganWrite
    case 3: self = .writeFailed
    case 4: self = try .read(secret: reader.next(), value: reader.next())
    case 9: self = .ignoredSeed
    case 5: self = .finished
    case 6: self = try .stuck(reason: reader.next())
    case 7: self = try .readThrew(secret: reader.next(), error: reader.next())
    case 30: self = try .reached(reader.next())
    case 8: self = try .died(status: reader.next(), site: reader.next())
    default: throw MalformedMessage()
    }
  }
}
