import Masking
import Results
import SwiftHost

extension PreparedScenario {
  /// Says what was not judged when builds ran natively, as on a Mac, and withholds a pass that
  /// rests on work having ended which may only have been put off.
  func addNativeLimits(to result: inout ScenarioResult, mask: Mask) {
    guard builds.contains(where: \.build.isNative) else { return }
    result.isNative = true
    result.explored.closed = false
    result.notes.append(
      Problem(
        "a native run does not judge the order of threads, or what os.Logger is given; use --container"
      ))
    guard result.verdict == .pass, let delay = builds.lazy.compactMap(\.build.firstDelay).first
    else { return }
    result.verdict = .incomplete
    let message =
      "'\(delay.value)' may put work off for longer than a native run waits, so this cannot pass"
      + "\nhelp: run it with --container"
    result.problems.append(Problem(mask.hide(message), at: Location(delay.position, mask: mask)))
  }
}
