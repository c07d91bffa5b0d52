import Basics
import Scenarios
import Wire

/// A launch as a test writes it. It is run again from its start for each new reply.
struct Script {
  fileprivate struct Waiting: Error {
    let call: StorageCall
  }

  let request: LaunchRequest
  var end = LaunchEnd()
  fileprivate var replies: ArraySlice<StorageReply>

  @discardableResult mutating func send(_ call: StorageCall) throws -> StorageReply {
    guard let reply = replies.popFirst() else { throw Waiting(call: call) }
    return reply
  }
}

/// A build that is a closure, for what steps cannot do: look at a value, or at the device.
struct ReplayedBuild: Build {
  private struct Process: Launch {
    let body: @Sendable (inout Script) throws -> Void
    let request: LaunchRequest
    var replies: [StorageReply] = []
    var isCheckpoint: Bool { false }

    func abandon() {}

    mutating func resume(with reply: StorageReply?) throws -> LaunchEvent {
      if let reply { replies.append(reply) }
      var script = Script(request: request, replies: replies[...])
      do {
        try body(&script)
        return .ended(script.end)
      } catch let waiting as Script.Waiting {
        return .call(waiting.call, CallSite([UInt64(replies.count)]))
      }
    }
  }

  private let body: @Sendable (inout Script) throws -> Void
  var observesLock: Bool { false }

  init(_ body: @escaping @Sendable (inout Script) throws -> Void) {
    self.body = body
  }

  func start(_ request: LaunchRequest) -> any Launch { Process(body: body, request: request) }

  func frames(at site: CallSite) -> [SourceFrame] {
    site.addresses.map { SourceFrame(SourcePosition(file: "Script.swift", line: Int($0) + 1)) }
  }
}
