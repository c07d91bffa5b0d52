import Basics
import Scenarios
import SwiftHost
import Synchronization
import Wire

/// Remembers where the storage calls came from in every launch that ran to its end.
final class CallLog: Sendable {
  private let sites: Mutex<[LineReader: Set<CallSite>]> = Mutex([:])

  func add(_ made: Set<CallSite>, readBy reader: LineReader) {
    sites.withLock { $0[reader, default: []].formUnion(made) }
  }

  /// By file, each line that was on the stack of some storage call.
  var lines: [String: Set<Int>] {
    var lines: [String: Set<Int>] = [:]
    for (reader, sites) in sites.withLock(\.self) {
      reader.prepare(sites)
      for position in sites.flatMap(reader.lines(at:)) {
        lines[position.file, default: []].insert(position.line ?? 0)
      }
    }
    return lines
  }
}

/// A launch that tells a `CallLog` of its calls.
struct LoggedLaunch: Launch {
  private var launch: any Launch
  private let reader: LineReader
  private let log: CallLog
  private var sites: Set<CallSite> = []

  var isCheckpoint: Bool { launch.isCheckpoint }
  var context: CallContext { launch.context }

  init(_ launch: any Launch, reader: LineReader, log: CallLog) {
    self.launch = launch
    self.reader = reader
    self.log = log
  }

  mutating func resume(with reply: StorageReply?) throws -> LaunchEvent {
    let event = try launch.resume(with: reply)
    switch event {
    case .call(_, let site): sites.insert(site)
    case .ended(let end) where end.failure == nil && end.callsBeforeStop == nil:
      log.add(sites, readBy: reader)
    case .ended, .beganWrite: break
    }
    return event
  }

  func abandon() { launch.abandon() }
}
