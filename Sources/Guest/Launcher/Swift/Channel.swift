import Foundation
import Wire

/// A launch's side of the socket to keydrill.
final class Channel: RunnerConnection {
  nonisolated(unsafe) private static var incoming: WireFrames = WireFrames()

  private let containers: Containers
  private let interleaving: Interleaving
  private var rehearsed: ArraySlice<StorageReply>
  private var presumer: Presumer
  private let waypoint: UInt64?
  private var callCount: UInt64 = 0

  init(containers: Containers, interleaving: Interleaving, order: LaunchOrder) {
    self.interleaving = interleaving
    self.containers = containers
    rehearsed = order.rehearsedReplies[...]
    presumer = Presumer(order)
    waypoint = order.waypoint
  }

  /// Makes the buffer for messages in the parent, where it is paid for once.
  static func warmUp() {
    _ = try? incoming.nextHostMessage()
    var replies = [StorageReply(.success)][...]
    _ = replies.popFirst()
  }

  func send(_ call: StorageCall) -> StorageReply {
    containers.reportOpenFiles()
    kd_note_progress()
    if callCount == waypoint, let rest = Forking.pause(containers: containers) {
      rehearsed = rest[...]
    }
    callCount += 1
    // keydrill knows the site of a rehearsed call.
    let site = rehearsed.isEmpty ? Self.site(kd_site) : []
    Self.post(.call(call, site: site, context: interleaving.contextOfCall()))
    let isAvailable = Runner.isProtectedDataAvailable
    let presumed = presumer.reply(to: call, isProtectedDataAvailable: isAvailable)
    if let reply = rehearsed.popFirst() ?? presumed { return reply }
    kd_flush()
    guard case .reply(let reply) = Self.receive() else { Self.finish(.finished) }
    return reply
  }

  func willSend() { kd_reach(.KD_BEFORE_CALL) }
  func didSend() { kd_reach(.KD_AFTER_CALL) }

  func log(_ text: String) {
    Array((text + "\n").utf8).withUnsafeBytes(Self.print)
  }

  func fillRandom(_ buffer: UnsafeMutableRawBufferPointer) {
    kd_fill_random(buffer.baseAddress, buffer.count)
  }

  func containerURL(group: String) -> URL? { containers.url(ofGroup: group) }

  static func print(_ bytes: UnsafeRawBufferPointer) {
    post(.printed(SecretBytes(bytes), site: site(kd_slow_site)))
  }

  /// Queues a message. It leaves with the next one that needs an answer, or when the process ends.
  static func post(_ message: BuildMessage) {
    let frame = message.frame
    kd_post(frame, frame.count)
  }

  static func finish(_ message: BuildMessage) -> Never {
    post(message)
    kd_finish()
  }

  /// Nil when keydrill has gone.
  static func receive() -> HostMessage? {
    while true {
      do {
        if let message = try incoming.nextHostMessage() { return message }
      } catch {
        return nil
      }
      let count = incoming.receive { read(Int32(KD_SOCKET), $0, $1) }
      guard count > 0 || (count < 0 && errno == EINTR) else { return nil }
    }
  }

  static func site(_ fill: (UnsafeMutablePointer<UInt64>) -> Int) -> [UInt64] {
    [UInt64](unsafeUninitializedCapacity: Int(KD_MOST_FRAMES)) { buffer, count in
      count = buffer.baseAddress.map(fill) ?? 0
    }
  }
}
