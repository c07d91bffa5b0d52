import Basics
import Declarations
import Probes

// Calls and handlers that remove or replace a secret, where the baseline's left it alone.
extension Hazards {
  /// Code that runs as one: a function, or one of a view's closures.
  private struct Action: Hashable {
    let holder: Entity
    let start: Int
  }

  func newTakers() throws -> [SiteReview.Unrun] {
    let before = try Takings(of: old, from: kept, by: \.oldReading)
    let now = try Takings(of: new, from: kept, by: \.newReading)
    return try widenedCalls(in: now, since: before) + newHandlers(in: now, since: before)
      + unrunSweeps(besides: now)
  }

  /// Out of its declaration such a removal is given a made-up key or path, and shows nothing.
  private func unrunSweeps(besides takings: Takings) -> [SiteReview.Unrun] {
    guard let plain = kept.first(where: { !$0.secret.place.isInKeychain }) else { return [] }
    let earlier = Set(old.code.storage.sweeps.map(old.code.fingerprints.whole))
    let ran = Set(takings.losses.keys.filter(\.isDirect).map(\.entity)).union(new.code.launchPath)
    let doubt = """
      it was not run, has changed since \(old.code.id), and may remove '\(plain.secret.name)' among other values
      help: move the removal out of the screen, into a function that keydrill can call, or waive it
      """
    return new.code.storage.sweeps.filter {
      !ran.contains($0.holder) && !earlier.contains(new.code.fingerprints.whole($0))
    }.map { hazard(at: $0, doubt) }
  }

  private func widenedCalls(in now: Takings, since before: Takings) throws -> [SiteReview.Unrun] {
    let twins = Dictionary(before.losses.map { ($0.key.key, $0.value) }) { $0.union($1) }
    let widened = try new.code.probes.filter(\.isDirect).compactMap { probe -> (Probe, String)? in
      guard let losses = now.losses[probe] else { return nil }
      guard let earlier = twins[probe.key] else {
        let blanked = losses.filter { $0.isBlanked && !before.losses.values.joined().contains($0) }
        return new.code.isCalled(probe) ? blanked.map(\.secret).min().map { (probe, $0) } : nil
      }
      guard hasNewReach(probe) else { return nil }
      let isRemoval = !probe.effects.contains(.writesKeychain)
      let restored = isRemoval ? savedTogether(with: earlier.map(\.secret)) : []
      let added = try losses.subtracting(earlier).filter { loss in
        guard !loss.isOfOtherAccount else { return true }
        return try !restored.contains(loss.secret) && !mendsDroppedSave(loss, by: probe)
      }
      return added.map(\.secret).min().map { (probe, $0) }
    }
    return widened.filter { upper, _ in
      !widened.contains { new.code.leads(from: upper, to: $0.0) }
    }
    .map { probe, secret in
      let doubt = """
        it now takes '\(secret)' from the user, which it left alone in \(old.code.id)
        help: change only what it is meant to, or waive it if users can do without '\(secret)' then
        """
      return hazard(in: probe.entity, doubt)
    }
  }

  /// A save that the keychain refused in silence fails `writable`, so its taking effect is no loss.
  private func mendsDroppedSave(_ loss: Takings.Loss, by probe: Probe) throws -> Bool {
    guard !loss.isBlanked, let own = kept.first(where: { $0.secret.name == loss.secret }),
      let twin = old.code.probes.first(where: { $0.key == probe.key })
    else { return false }
    return try Takings.dropsSave(of: own, twin, in: old)
  }

  /// Whether it has changed, or may meet a secret that has moved or a flag that is read anew.
  private func hasNewReach(_ probe: Probe) -> Bool {
    let twins = old.code.probes.filter { $0.key == probe.key }.map(\.entity)
    let hasMoved = kept.contains { $0.successor != nil && $0.successor?.slots != $0.secret.slots }
    return probe.effects.contains(.changesPlain) || hasMoved
      || old.code.fingerprints.whole(twins.distinct) != new.code.fingerprints.whole([probe.entity])
  }

  /// These secrets, and those that the same sign-in brings back.
  private func savedTogether(with names: [String]) -> Set<String> {
    let saves = kept.filter { names.contains($0.secret.name) }.map(\.save)
    let actions = saves.reduce(into: Set<Action>()) { $0.formUnion(self.actions(making: $1)) }
    let others = old.roles.saves.filter { !actions.isDisjoint(with: self.actions(making: $0)) }
    return Set((saves + others).flatMap(\.secrets).map(\.name))
  }

  private func actions(making save: Save) -> [Action] {
    let calls = old.code.uses(of: [save.writer?.probe].compactMap(\.self))
    return calls.filter { $0.effects.overlaps(.changes) }.map {
      Action(holder: $0.holder, start: $0.actionStart)
    }
  }

  private func newHandlers(in now: Takings, since before: Takings) -> [SiteReview.Unrun] {
    let (earlier, current) = (old.code.unsentEvents, new.code.unsentEvents)
    var gone = earlier.handlers(notIn: current).map { handler in
      (event: handler.event, taken: secrets(takenBy: handler, in: old, as: before))
    }
    return current.handlers(notIn: earlier).compactMap { handler in
      let taken = secrets(takenBy: handler, in: new, as: now)
      guard taken.map({ !$0.isEmpty }) ?? !changesOnlyNewSecrets(handler.access) else { return nil }
      // One that has only been moved or renamed takes the place of another.
      let predecessor = gone.firstIndex {
        $0.event == handler.event && $0.taken.flatMap { taken?.isSubset(of: $0) } != false
      }
      if let predecessor {
        gone.remove(at: predecessor)
        return nil
      }
      guard !handler.offersSignOut || !isSignOut(taking: taken, as: before) else { return nil }
      return hazard(at: handler.access, doubt(about: handler.event, taking: taken))
    }
  }

  /// Nil if that is not known, since it or some save of the baseline's cannot run.
  private func secrets(
    takenBy handler: UnsentEvents.Handler, in version: ProvenVersion, as takings: Takings
  ) -> Set<String>? {
    let beneath = version.code.graph.descendants(of: handler.access.callees)
    let runs = takings.losses.filter { probe, _ in
      probe.isLifted
        ? probe.accesses.contains(where: handler.sites.contains) : beneath.contains(probe.entity)
    }
    let ran = Set(runs.keys.flatMap(\.accesses))
    guard handler.sites.allSatisfy(ran.contains) else { return nil }
    let taken = Set(runs.values.joined().map(\.secret))
    return taken.isEmpty && hasUnrunSaves ? nil : taken
  }

  private var hasUnrunSaves: Bool {
    let coverage = Coverage(old.version)
    return old.code.calledSites.contains { site in
      site.effects.contains(.writesKeychain) && !old.code.movers.contains(site.holder)
        && !coverage.hasRun(site, isAsBefore: true)
    }
  }

  /// Whether one sign-in brings them all back, or one call of the baseline's took them all too.
  private func isSignOut(taking taken: Set<String>?, as before: Takings) -> Bool {
    guard let taken else { return false }
    return taken.contains { taken.isSubset(of: savedTogether(with: [$0])) }
      || before.losses.contains { old.code.isCalled($0) && taken.isSubset(of: $1.map(\.secret)) }
  }

  private func doubt(about event: UnsentEvents.Event, taking taken: Set<String>?) -> String {
    let effect = taken?.min().map { "removes or replaces '\($0)'" } ?? "may take a secret"
    let cause =
      switch event {
      case .system(let name): "on \(name), which needs no tap"
      case .tap: "on one more of the user's actions"
      }
    return """
      since \(old.code.id) it \(effect) \(cause), and keydrill cannot tell whether that is meant
      help: waive it if users are meant to lose it then
      """
  }
}
