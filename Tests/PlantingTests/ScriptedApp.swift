import DeviceModel
import Scenarios
import Wire

@testable import Checking

/// A build whose launch is a closure. Each call runs it again from the start, with the replies so far.
struct ScriptedApp: Build {
  final class Storage {
    struct Unanswered: Error { let call: StorageCall, line: Int }
    struct Trap: Error { let line: Int }

    var replies: ArraySlice<StorageReply> = []
    var seed: UInt64 = 0

    @discardableResult func send(_ call: StorageCall, line: Int = #line) throws -> StorageReply {
      guard let reply = replies.popFirst() else { throw Unanswered(call: call, line: line) }
      return reply
    }

    func value(_ key: String, line: Int = #line) throws -> StoredValue? {
      try send(.readDefault(suite: nil, key: key), line: line).value
    }

    func set(_ key: String, _ value: StoredValue?, line: Int = #line) throws {
      try send(.writeDefault(suite: nil, key: key, value: value), line: line)
    }

    func item(_ service: String, _ account: String, line: Int = #line) throws -> StoredValue? {
      try send(.copy(query(service, account, [.returnData: .bool(true)])), line: line).value
    }

    func add(
      _ service: String, _ account: String, _ value: StoredValue, _ more: Attributes = [:],
      line: Int = #line
    ) throws {
      var attributes = query(service, account, more)
      attributes[.valueData] = value.bytes.map(StoredValue.data)
      try send(.add(attributes), line: line)
    }

    func query(_ service: String, _ account: String, _ more: Attributes = [:]) -> Attributes {
      more.merging([.itemClass: .text("genp"), .service: .text(service), .account: .text(account)])
      { $1 }
    }
  }

  private struct Process: Launch {
    let body: @Sendable (Storage) throws -> Void
    let seed: UInt64
    var replies: [StorageReply] = []
    let isCheckpoint = true

    mutating func resume(with reply: StorageReply?) throws -> LaunchEvent {
      replies += [reply].compactMap(\.self)
      let storage = Storage()
      (storage.replies, storage.seed) = (replies[...], seed)
      var end = LaunchEnd()
      do {
        try body(storage)
      } catch let next as Storage.Unanswered {
        return .call(next.call, CallSite([UInt64(next.line)]))
      } catch let trap as Storage.Trap {
        end.failure = LaunchFailure(.trapped, detail: "trap", site: CallSite([UInt64(trap.line)]))
      }
      return .ended(end)
    }

    func abandon() {}
  }

  let observesLock = false
  let body: @Sendable (Storage) throws -> Void

  func start(_ request: LaunchRequest) -> any Launch { Process(body: body, seed: request.seed) }

  func frames(at site: CallSite) -> [SourceFrame] { [] }
}

func discover(
  shapes: [ValueShape] = [], groups: [String] = [],
  _ body: @escaping @Sendable (ScriptedApp.Storage) throws -> Void
) throws -> MoveFinder {
  let client = Client(app: "app", team: "TEAM", declaredGroups: groups)
  return try MoveFinder(as: client, shapes: shapes) { store, seed in
    var request = LaunchRequest()
    request.seed = seed
    return try Observation(of: ScriptedApp(body: body), as: client, on: store, request: request)
  }
}

extension MoveFinder {
  var moves: [Move] { sightings.flatMap(\.moves) }

  /// `account service > account service` for each move.
  var summary: [String] {
    moves.map { [$0.from, $0.to].map { $0.names.joined(separator: " ") }.joined(separator: " > ") }
  }
}
