import Foundation
import Results

/// The machine-readable report: equal results give equal bytes.
package enum JSONReport {
  package static func render(_ report: RunReport) -> String { text(of: Complete.report(report)) }

  /// Any value in the same layout, with sorted keys and a final newline.
  package static func text(of value: some Encodable) -> String {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.prettyPrinted, .sortedKeys, .withoutEscapingSlashes]
    encoder.nonConformingFloatEncodingStrategy = .convertToString(
      positiveInfinity: "inf", negativeInfinity: "-inf", nan: "nan")
    do {
      return String(decoding: try encoder.encode(value), as: UTF8.self) + "\n"
    } catch {
      preconditionFailure("report types hold only text and numbers: \(error)")
    }
  }
}

/// Adds `null` for the documented fields that synthesized encoding leaves out when they are nil.
private enum Complete: Encodable {
  case report(RunReport)
  case scenario(ScenarioResult)
  case finding(Finding)
  case fault(FaultRecord)

  private enum Key: CodingKey {
    case scenarios
    case findings
    case faults
    case secret
    case status
  }

  func encode(to encoder: any Encoder) throws {
    var container = encoder.container(keyedBy: Key.self)
    switch self {
    case .report(var report):
      let scenarios = report.scenarios.map(Self.scenario)
      report.scenarios = []
      try report.encode(to: encoder)
      try container.encode(scenarios, forKey: .scenarios)
    case .scenario(var scenario):
      let findings = scenario.findings.map(Self.finding)
      scenario.findings = []
      try scenario.encode(to: encoder)
      try container.encode(findings, forKey: .findings)
    case .finding(let finding):
      try finding.encode(to: encoder)
      try container.encode(finding.secret, forKey: .secret)
      try container.encode(finding.faults.map(Self.fault), forKey: .faults)
    case .fault(let fault):
      try fault.encode(to: encoder)
      try container.encode(fault.status, forKey: .status)
    }
  }
}
