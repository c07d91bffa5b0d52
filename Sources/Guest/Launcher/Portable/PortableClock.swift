// swift-format-ignore-file: AlwaysUseLowerCamelCase

import Foundation

/// Tells when a process has nothing to do, on a system whose threads keydrill does not schedule.
///
/// A launch moves on only then, so a slow machine cannot end it while a thread still works.
private enum Activity {
  static let timer: any DispatchSourceTimer = DispatchSource.makeTimerSource(queue: .main)
  static let lock: NSLock = NSLock()
  static var callsInFlight: Int = 0
  static var quietLooks: Int = 0

  /// It takes three looks in a row, since a thread that has just ended may have queued more work.
  static func looksIdle() -> Bool {
    let isWorking = runningThreads > 1
    return lock.withLock {
      quietLooks = isWorking || callsInFlight > 0 ? 0 : quietLooks + 1
      return quietLooks >= 3
    }
  }

  /// The threads that run or could, the one that asks included.
  private static var runningThreads: Int {
    #if canImport(Darwin)
      var info = proc_taskinfo()
      proc_pidinfo(getpid(), PROC_PIDTASKINFO, 0, &info, Int32(MemoryLayout.size(ofValue: info)))
      return Int(info.pti_numrunning)
    #else
      let threads = (try? FileManager.default.contentsOfDirectory(atPath: "/proc/self/task")) ?? []
      return threads.count { thread in
        let status = FileHandle(forReadingAtPath: "/proc/self/task/\(thread)/stat")?.availableData
        // One that waits for the disk is at work too.
        return [") R ", ") D "].contains(
          where: String(decoding: status ?? Data(), as: UTF8.self).contains)
      }
    #endif
  }
}

func kd_now() -> Int64 { Int64(DispatchTime.now().uptimeNanoseconds) }
func kd_advance(_ time: Int64) {}
func kd_note_progress() {}

func kd_reach(_ point: kd_point) {
  Activity.lock.withLock {
    switch point {
    case .KD_BEFORE_CALL: Activity.callsInFlight += 1
    case .KD_AFTER_CALL:
      Activity.callsInFlight -= 1
      Activity.quietLooks = 0
    case .KD_JOB_BEGINS, .KD_BETWEEN_JOBS: break
    }
  }
}

/// Nothing shows whether a timer is set, so one is always taken to be due now.
func kd_on_idle(_ idle: @escaping (Int64) -> Void) {
  Activity.timer.schedule(deadline: .now(), repeating: .milliseconds(1))
  Activity.timer.setEventHandler {
    // By now the thread that fired the timer has gone back to sleep.
    usleep(300)
    if Activity.looksIdle() { idle(kd_now()) }
  }
  Activity.timer.resume()
}
