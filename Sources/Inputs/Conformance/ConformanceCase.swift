import DeviceModel
import Wire

/// Keychain calls on a fresh device, each with the answer that iOS gives.
package struct ConformanceCase: Sendable {
  package enum Step: Sendable {
    case call(StorageCall, Expectation)
    case arrange(Condition)
  }

  package var id: String
  /// The entitled access groups at the start.
  package var groups: [String]
  package var steps: [Step]
}

/// Something that a case changes between its calls.
package enum Condition: Sendable {
  case lockState(LockState)
  case event(DeviceEvent)
  case prompt(PromptAnswer)
  case groups([String])
}

package enum ConformanceResult: Equatable, Sendable {
  case passed
  case failed(String)
  /// The case makes a call that the model does not cover.
  case notModelled(String)
}

extension ConformanceCase {
  package func runOnModel() -> ConformanceResult {
    let bench = ModelBench(groups: groups)
    return run(arrange: bench.arrange, perform: bench.perform)
  }

  /// Stops at the first wrong answer, because later steps build on it.
  package func run(
    arrange: (Condition) -> Void, perform: (StorageCall) throws(UnsupportedCall) -> StorageReply
  ) -> ConformanceResult {
    for (number, step) in zip(1..., steps) {
      switch step {
      case .arrange(let condition): arrange(condition)
      case .call(let call, let expectation):
        do {
          guard let difference = expectation.difference(from: try perform(call)) else { continue }
          return .failed("step \(number): \(difference)")
        } catch {
          return .notModelled("step \(number): \(error.name) is not modelled")
        }
      }
    }
    return .passed
  }
}
