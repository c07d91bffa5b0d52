import Basics
import Drill
import Foundation
import Masking
import Results
import Scenarios
import SwiftHost

/// What came of one scenario file.
package struct Judgement: Sendable {
  package var result: ScenarioResult
  /// Mistakes in the input, in full, for standard error.
  package var inputErrors: [MaskedText] = []
  /// More files for the run's folder in the archive, by relative path.
  package var files: [String: Data] = [:]

  init(_ result: ScenarioResult) {
    self.result = result
  }

  /// A scenario that could not be judged because of `error`.
  init(failing error: any Error, name: String, file: String, mask: Mask) {
    result = ScenarioResult(name: mask.hide(name), file: mask.hide(file), verdict: .error)
    func problem(_ message: String, at position: SourcePosition?, isBadInput: Bool) -> Problem {
      let location = position.map { Location($0, mask: mask) }
      return Problem(mask.hide(message), at: location, isBadInput: isBadInput)
    }
    if let request = error as? StopRequest {
      result.verdict = .incomplete
      result.problems = [
        Problem(mask.hide("the run stopped at \(request.phrase), before this search"))
      ]
      return
    }
    let mistakes = (error as? InputErrors)?.errors ?? (error as? InputError).map { [$0] } ?? []
    inputErrors = mistakes.map { mask.hide($0.description) }
    result.problems = mistakes.map { problem($0.message, at: $0.position, isBadInput: true) }
    guard mistakes.isEmpty else { return }
    let stops = (error as? StopsReached)?.stops.map(\.verdict)
    let reasons = stops ?? [error as? NoVerdict ?? NoVerdict("\(error)")]
    result.problems = reasons.map { problem($0.message, at: $0.position, isBadInput: false) }
  }
}
