import Basics
import Declarations
import Probes

// Code that cannot run here, and has changed what it saves or what it makes of a read.
extension Hazards {
  var changedCallers: [SiteReview.Unrun] {
    kept.flatMap { own -> [SiteReview.Unrun] in
      guard let successor = own.successor else { return [] }
      let write = Self.firstChange(
        from: old.forms(beforeUnrunSavesOf: own.secret),
        to: new.forms(beforeUnrunSavesOf: successor),
        isAlike: own.save.writer?.probe.distance
          == new.roles.save(of: successor)?.writer?.probe.distance)
      let read = Self.firstChange(
        from: old.forms(afterReadsOf: own.secret),
        to: new.forms(afterReadsOf: successor), isAlike: own.oldReading.key == own.newReading.key)
      return [(write, "before its save"), (read, "after its read")].compactMap { access, when in
        let doubt = """
          it treats '\(own.secret.name)' in another way \(when) than \(old.code.id) did, and no story shows the result
          help: convert it in the type that stores it, or waive it if both forms still work
          """
        return access.map { hazard(at: $0, doubt) }
      }
    }
  }

  /// A read that runs on its own says nothing of a new way to leave its getter before it.
  var stoppedReaders: [SiteReview.Unrun] {
    kept.map(\.newReading.probe).distinct.compactMap { read in
      let earlier = old.code.graph.entities.filter { $0.title == read.title }
        .flatMap(old.code.graph.accesses(in:)).map(\.branches)
      let isGetter = !read.entity.isView && !read.entity.has(.returnsNothing)
      guard read.isLifted, isGetter, !earlier.isEmpty, let access = read.accesses.first,
        !earlier.contains(access.branches),
        new.version.obstacles.keys.contains(where: { $0.isDirect && $0.entity == read.entity })
      else { return nil }
      return hazard(in: read.entity, Coverage(new.version).whyNotRun(access))
    }
  }

  var newBlankSaves: [SiteReview.Unrun] {
    guard new.code.blankSaves.count > old.code.blankSaves.count else { return [] }
    let earlier = Set(old.code.blankSaves.map(old.code.fingerprints.conditions))
    let added = new.code.blankSaves.filter {
      !earlier.contains(new.code.fingerprints.conditions($0)) && !changesOnlyNewSecrets($0)
    }
    let doubt = """
      since \(old.code.id) it saves an empty value over a secret when it has none, and only made-up values were tried
      help: save only when there is a value, or waive it if an empty one is meant
      """
    return added.map { hazard(at: $0, doubt) }
  }

  /// A removal under a condition that the baseline did not have, and that no launch has met.
  var untriedRemovals: [SiteReview.Unrun] {
    guard !old.code.calledSites.isEmpty else { return [] }
    let coverage = Coverage(new.version)
    var earlier = old.code.unsentEvents.removals.map(\.branches)
    let doubt = """
      it removes a secret under a condition that \(old.code.id) did not have, and no launch came to it
      help: write a scenario that does, or waive it if users are meant to lose it then
      """
    return new.code.unsentEvents.removals.compactMap { removal in
      guard !earlier.strike(removal.branches), !removal.branches.isEmpty,
        !coverage.wasOnStack(removal), !changesOnlyNewSecrets(removal)
      else { return nil }
      return hazard(at: removal, doubt)
    }
  }

  /// An access whose form takes the place of another, in its own declaration. If both versions
  /// are called at the same level, `isAlike`, it may also have moved to another.
  private static func firstChange(
    from earlier: [Access: Conversions.Form], to current: [Access: Conversions.Form], isAlike: Bool
  ) -> Access? {
    let words = Set(current.keys.flatMap(\.caller.file.words))
    func isReplacement(_ form: Conversions.Form, where isNear: (Access) -> Bool) -> Bool {
      let before = earlier.filter { isNear($0.key) }.values
      let now = current.filter { isNear($0.key) }.values
      let growth = { (steps: Set<String>) in
        now.count { $0.steps == steps } - before.count { $0.steps == steps }
      }
      if growth(form.steps) > 0, before.contains(where: { growth($0.steps) < 0 }) { return true }
      let origins = Set(before.flatMap(\.origins))
      let dropped = origins.subtracting(now.flatMap(\.origins))
      // If a name is gone from the file too, it has only been renamed.
      return !form.origins.isSubset(of: origins) && !dropped.isEmpty && dropped.isSubset(of: words)
    }
    let changed = current.filter { access, form in
      (isAlike && isReplacement(form) { _ in true })
        || isReplacement(form) { $0.holder.title == access.holder.title }
    }.keys
    return changed.min {
      ($0.position.file, $0.range.lowerBound) < ($1.position.file, $1.range.lowerBound)
    }
  }
}
