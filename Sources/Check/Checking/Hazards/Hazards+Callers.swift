import Declarations
import Probes

// Code that cannot run here, and has changed what it saves or what it makes of a read.
extension Hazards {
  var changedCallers: [SiteReview.Unrun] {
    kept.flatMap { own -> [SiteReview.Unrun] in
      guard let successor = own.successor else { return [] }
      let write = Self.firstChange(
        from: old.conversions(beforeUnrunSavesOf: own.secret),
        to: new.conversions(beforeUnrunSavesOf: successor))
      let read = Self.firstChange(
        from: old.conversions(afterReadsOf: own.secret),
        to: new.conversions(afterReadsOf: successor))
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
    func conditions(around access: Access) -> [String] {
      let statements = access.mention.map(access.caller.conditions(around:)) ?? []
      return statements.flatMap(\.head).flatMap(access.caller.file.tokens(in:)).map {
        access.caller.file.lexed[$0].text
      }
    }
    return kept.map(\.newReading.probe).distinct.compactMap { read in
      let earlier = old.code.graph.entities.filter { $0.title == read.title }
        .flatMap(old.code.graph.accesses(in:)).map(conditions)
      let isGetter = !read.entity.isView && !read.entity.has(.returnsNothing)
      guard read.isLifted, isGetter, !earlier.isEmpty, let access = read.accesses.first,
        !earlier.contains(conditions(around: access)),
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

  /// An access whose conversions take the place of others, in its own declaration or in the app.
  private static func firstChange(
    from earlier: [Access: Set<String>], to current: [Access: Set<String>]
  ) -> Access? {
    func isReplacement(_ conversions: Set<String>, where isNear: (Access) -> Bool) -> Bool {
      let (before, now) = (
        earlier.filter { isNear($0.key) }.values, current.filter { isNear($0.key) }.values
      )
      let growth = { (own: Set<String>) in now.count { $0 == own } - before.count { $0 == own } }
      return growth(conversions) > 0 && before.contains { growth($0) < 0 }
    }
    let changed = current.filter { access, conversions in
      isReplacement(conversions) { _ in true }
        || isReplacement(conversions) { $0.holder.title == access.holder.title }
    }
    return changed.keys.min {
      ($0.position.file, $0.range.lowerBound) < ($1.position.file, $1.range.lowerBound)
    }
  }
}
