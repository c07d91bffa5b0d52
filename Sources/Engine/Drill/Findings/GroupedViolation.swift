import Basics
import Results
import Scenarios

/// The shortest violation for one check, secret and source line.
struct GroupedViolation {
  struct Key: Hashable {
    let check: Check
    let secret: String?
    let file: String
    let line: Int?
    let path: [Int]
  }

  let key: Key
  var violation: Violation
  var frames: [SourceFrame]

  /// In the order of the checks. When a secret is unreadable anyway, what follows from it is noise.
  static func groups(in log: ViolationLog) -> [GroupedViolation] {
    let skipped = log.has(.readable) ? Check.skippedWhenUnreadable : []
    var groups: [GroupedViolation] = []
    var indices: [Key: Int] = [:]
    for check in Check.allCases where !skipped.contains(check) {
      for violation in log.violations where violation.check == check {
        let frames = violation.blame.frames
        let key = Key(
          check: check, secret: violation.secretName, file: frames[0].position.file,
          line: frames[0].position.line, path: check == .readable ? violation.state.path : [])
        let group = GroupedViolation(key: key, violation: violation, frames: frames)
        if let index = indices[key] {
          if violation.isBetterWitness(than: groups[index].violation) { groups[index] = group }
        } else {
          indices[key] = groups.count
          groups.append(group)
        }
      }
    }
    return groups
  }
}

extension Check {
  static let skippedWhenUnreadable: Set<Check> = [.recovers, .cleanup, .marker]
}
