import Basics
import Scenarios
import SwiftHost
import Synchronization
import Wire

/// Remembers where the storage calls came from in every launch that ran to its end.
final class CallLog: Sendable {
  struct Origin: Hashable {
    let site: CallSite
    let isKeychainCall: Bool
  }

  /// By file.
  typealias Lines = [String: Set<Int>]

  private let origins: Mutex<[LineReader: Set<Origin>]> = Mutex([:])

  func add(_ made: Set<Origin>, readBy reader: LineReader) {
    origins.withLock { $0[reader, default: []].formUnion(made) }
  }

  /// Each line that was on the stack of some of the calls.
  func lines(where isWanted: (Origin) -> Bool) -> Lines {
    var lines: Lines = [:]
    for (reader, origins) in origins.withLock(\.self) {
      let sites = Set(origins.filter(isWanted).map(\.site))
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
  private var origins: Set<CallLog.Origin> = []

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
    case .call(let call, let site):
      origins.insert(CallLog.Origin(site: site, isKeychainCall: call.isKeychainCall))
    case .ended(let end) where end.failure == nil && end.callsBeforeStop == nil:
      log.add(origins, readBy: reader)
    case .ended, .beganWrite: break
    }
    return event
  }

  func abandon() { launch.abandon() }
}
