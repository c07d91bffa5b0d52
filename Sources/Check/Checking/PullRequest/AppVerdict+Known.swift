import Basics
import Masking
import Results

extension AppVerdict {
  /// What the base of a pull request has too is not the pull request's doing.
  mutating func excuseKnown(
    in earlier: Result<AppVerdict, NoVerdict>, named ref: String, isStrict: Bool
  ) {
    switch earlier {
    case .success(let earlier): excuseKnown(in: earlier, named: ref, isStrict: isStrict)
    case .failure(let reason):
      ledger.notes.append("nothing is known from \(ref), so every error counts: \(reason.message)")
    }
  }

  private mutating func excuseKnown(in earlier: AppVerdict, named ref: String, isStrict: Bool) {
    var earlier = earlier
    let known = KnownFindings(of: self, in: earlier)
    let repeated = earlier.releasesRepeated
    let base = Mask(secrets: []).hide(ref)
    excuseFindings(isStrict: isStrict) { finding in
      let isInherited = finding.alreadyIn.map { repeated.contains($0.text) } == true
      if isInherited || known.contains(finding) { finding.knownIn = base }
    }
    // So that its ledger, too, has the doubts behind its failures.
    earlier.excuseFindings(isStrict: isStrict) { $0.knownIn = base }
    let open = earlier.ledger.entries.filter { $0.record.status == .notJudged }
    ledger.excuse(as: .unchanged) { entry in
      let isSame = open.contains {
        $0.record.secret == entry.record.secret && $0.fingerprint == entry.fingerprint
      }
      return isSame ? "known: it is unchanged since \(ref)" : nil
    }
  }

  /// The releases that store the same as this code. It has their defects, which no drill has sought.
  private var releasesRepeated: Set<String> {
    let alike = drilled.compactMap { drilled in
      let (old, new) = (drilled.story.release?.version.code, drilled.story.update.version.code)
      return old?.fingerprints.everything == new.fingerprints.everything ? old?.id : nil
    }
    return Set(alike)
  }
}
