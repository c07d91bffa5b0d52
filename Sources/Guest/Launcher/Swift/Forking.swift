import Foundation
import Wire

/// Where a process stops and becomes the parent of launches: once warm, and at a waypoint.
enum Forking {
  /// Returns only in a child, with the message that it is to act on. Its parent reports the death of
  /// each child, and ends when one is told to stop.
  static func awaitLaunch() -> HostMessage {
    var status: Int32 = 0
    while !kd_fork(&status) {
      guard !kd_child_finished() else { continue }
      Channel.post(.died(status: Int64(status), site: Channel.site(kd_child_site)))
      kd_flush()
    }
    guard let message = Channel.receive() else { kd_finish() }
    guard case .stop = message else { return message }
    Channel.post(.finished)
    kd_finish_with_parent()
  }

  /// Makes this moment a waypoint, if a fork can copy it. In each child it gives the replies that
  /// are left for that launch to rehearse.
  static func pause(containers: Containers) -> [StorageReply]? {
    guard kd_can_pause(), let restoreFiles = containers.saveFiles() else { return nil }
    Channel.post(.paused)
    kd_pause()
    guard case .resume(let replies) = awaitLaunch() else { kd_finish() }
    restoreFiles()
    return replies
  }
}
