import Drill
import Results
import Testing

/// Drills the very text that `keydrill explain` shows.
@Suite(.serialized) struct PageTests {
  @Test(arguments: Defect.allCases)
  func theCodeBeforeHasTheDefectAtTheLineThatItPointsTo(defect: Defect) throws {
    let example = defect.before
    let findings = try ExampleApp.shared.get().judge(example, mended: defect.after).findings
    let places = findings.filter { $0.defect == defect.rawValue }.map(\.place)
    if let line = example.pointedLine {
      #expect(Set(places) == ["\(example.file):\(line)"], "\(findings.map(\.summary))")
    } else {
      #expect(places.first?.hasPrefix(ExampleApp.scenarioFile) == true)
    }
  }

  @Test(arguments: Defect.allCases) func theCodeAfterHasNoFinding(defect: Defect) throws {
    let result = try ExampleApp.shared.get().judge(defect.after, mended: defect.after)
    #expect(result.findings.map(\.summary) == [])
    #expect(result.verdict == .pass)
  }
}

extension Finding {
  var place: String { "\(location.file.text.split(separator: "/").last ?? ""):\(location.line)" }

  var summary: String {
    "\(place): \(message.text) [\(check.rawValue), \(defect ?? "")] \(faults.map(\.kind))"
  }
}
