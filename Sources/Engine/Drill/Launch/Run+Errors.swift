import Scenarios
import Wire

/// The errors of a launch with no fault, in the words of the app. They have yet to be masked.
extension Run {
  /// What its body threw.
  var thrownError: String? {
    for case (.launchThrew(let error), _) in end.remarks { return error.exposedText }
    return nil
  }

  /// The last value that a decoder refused. The earlier ones may only have been tries.
  var decodingFailure: (problem: String, site: CallSite)? {
    for case (.failedToDecode(let problem), let site) in end.remarks.reversed() {
      return (problem.exposedText, site)
    }
    return nil
  }
}
