import Basics
import Results
import Scenarios

/// The best run to show for one check, secret, build and source line.
struct Witness {
  /// What makes two violations one finding. An `allow` entry covers all of a key or none of it.
  struct Key: Hashable {
    let check: Check
    let secret: SecretID?
    let stage: Int
    let position: SourcePosition
    let path: [Int]
  }

  let key: Key
  var violation: Violation
  /// What the check consulted, which knows the values that were tried.
  let evidence: Evidence
  let frames: [SourceFrame]

  var check: Check { key.check }
}

/// Keeps what the checks have found: the best violation for each call site, and each remark once.
final class ViolationLog {
  private struct Key: Hashable {
    let check: Check
    let secret: SecretID?
    let program: ObjectIdentifier
    let site: CallSite?
    let path: [Int]
  }

  /// The checks that have looked at anything. No other can pass.
  private(set) var judged: Set<Check> = []
  private(set) var remarks: [Remark] = []
  private var entries: [(key: Key, violation: Violation, evidence: Evidence)] = []
  private var indices: [Key: Int] = [:]

  /// In the order of the checks. Call sites are turned into lines only here, since that is slow.
  var witnesses: [Witness] {
    var witnesses: [Witness] = []
    var indices: [Witness.Key: Int] = [:]
    for check in Check.allCases {
      for (key, violation, evidence) in entries where key.check == check {
        let frames = violation.blame.frames
        let line = SourcePosition(file: frames[0].position.file, line: frames[0].position.line)
        let witness = Witness(
          key: Witness.Key(
            check: check, secret: key.secret, stage: violation.blame.program.stage, position: line,
            path: key.path), violation: violation, evidence: evidence, frames: frames)
        if let index = indices[witness.key] {
          let known = witnesses[index].violation
          if violation.isBetterWitness(than: known) { witnesses[index] = witness }
        } else {
          indices[witness.key] = witnesses.count
          witnesses.append(witness)
        }
      }
    }
    return witnesses
  }

  /// Records that `check` has looked at a transition, and found `violations` there.
  func record(_ violations: [Violation], of check: Check, evidence: Evidence) {
    judged.insert(check)
    for violation in violations {
      let key = Key(
        check: check, secret: violation.value?.secret,
        program: ObjectIdentifier(violation.blame.program), site: violation.blame.site,
        path: violation.isPerUpgradePath ? violation.state.path : [])
      guard let index = indices[key] else {
        indices[key] = entries.count
        entries.append((key, violation, evidence))
        continue
      }
      if violation.isBetterWitness(than: entries[index].violation) {
        entries[index] = (key, violation, evidence)
      }
    }
  }

  func record(_ new: [Remark]) {
    for remark in new where !remarks.contains(where: { $0.message == remark.message }) {
      remarks.append(remark)
    }
  }
}
