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
        to: new.forms(beforeUnrunSavesOf: successor))
      let read = Self.firstChange(
        from: old.forms(afterReadsOf: own.secret),
        to: new.forms(afterReadsOf: successor))
      return [(write, "before its save"), (read, "after its read")].compactMap { access, when in
        let doubt = """
          it was not run, and treats '\(own.secret.name)' in another way \(when) than \(old.code.id) did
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

  /// An access whose form takes the place of another, in its own declaration or in the app.
  private static func firstChange(
    from earlier: [Access: Conversions.Form], to current: [Access: Conversions.Form]
  ) -> Access? {
    // If a name is gone, the origins may only have been renamed.
    let words = Set(current.keys.flatMap(\.caller.file.words))
    let comparesOrigins = earlier.values.allSatisfy { $0.origins.isSubset(of: words) }
    func forms(in all: [Access: Conversions.Form], where isNear: (Access) -> Bool) -> [Conversions
      .Form]
    {
      all.filter { isNear($0.key) }.values.map {
        comparesOrigins ? $0 : Conversions.Form(steps: $0.steps)
      }
    }
    func isReplacement(_ access: Access, where isNear: (Access) -> Bool) -> Bool {
      let (before, now) = (forms(in: earlier, where: isNear), forms(in: current, where: isNear))
      let growth = { (own: Conversions.Form) in now.count { $0 == own } - before.count { $0 == own }
      }
      return forms(in: current) { $0 == access }.contains { growth($0) > 0 }
        && before.contains { growth($0) < 0 }
    }
    let changed = current.keys.filter { access in
      isReplacement(access) { _ in true }
        || isReplacement(access) { $0.holder.title == access.holder.title }
    }
    return changed.min {
      ($0.position.file, $0.range.lowerBound) < ($1.position.file, $1.range.lowerBound)
    }
  }
}

extension Access {
  /// The words of the conditions under which it is made, since the start of its closure or declaration.
  var branches: [String] {
    guard let mention else { return [] }
    let closures = mention.enclosing.flatMap(\.blocks).filter {
      $0.kind == .closure && $0.range.contains(range.lowerBound)
    }
    let start = caller.isView ? closures.last?.range.lowerBound ?? 0 : 0
    let tests = caller.conditions(around: mention).filter { statement in
      statement.range.lowerBound >= start && statement.blocks.contains { $0.kind != .closure }
        && !(caller.file.hasText("do", at: statement.range.lowerBound)
          && statement.blocks[0].range.contains(range.lowerBound))
    }
    return tests.flatMap(\.head).flatMap(caller.file.tokens(in:)).map { caller.file.lexed[$0].text }
  }
}
