import Masking
import Results

/// What the two versions of the source say of a finding, beyond what its launches showed.
struct Explanation {
  /// To follow the message.
  let clause: String
  /// In place of the advice for its defect.
  var help: String?
  /// The line at fault, if this settles it.
  var line: ChangedLines.Line?

  func amend(_ finding: inout Finding) {
    let mask = Mask(secrets: [])
    finding.message = mask.hide("\(finding.message.text); \(clause)")
    finding.help = help.map(mask.hide) ?? finding.help
  }
}
