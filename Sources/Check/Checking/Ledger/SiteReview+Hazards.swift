import Declarations
import Probes

// New code that can take a secret on an event, or with a value, which keydrill does not make up.
extension SiteReview {
  var newHazards: [Unrun] {
    guard let old, old.roles.secrets.contains(where: \.place.isInKeychain) else { return [] }
    return newHandlers(since: old) + newBlankSaves(since: old)
  }

  private func newHandlers(since old: ProvenVersion) -> [Unrun] {
    new.code.unsentEvents.added(since: old.code.unsentEvents).compactMap { handler in
      switch handler.event {
      case .system(let name):
        let doubt = """
          since \(old.code.id) it removes a secret on \(name), which needs no tap, and which keydrill does not send
          help: waive it if users are meant to lose it then
          """
        return hazard(at: handler.access, doubt: doubt)
      case .tap:
        guard !changesOnlyNewSecrets(handler.access, since: old) else { return nil }
        let doubt = """
          since \(old.code.id) one more button removes a secret, and keydrill cannot tell whether that is meant
          help: if it is, mark the button as destructive, or waive it
          """
        return hazard(at: handler.access, doubt: doubt)
      }
    }
  }

  private func newBlankSaves(since old: ProvenVersion) -> [Unrun] {
    guard new.code.blankSaves.count > old.code.blankSaves.count else { return [] }
    let earlier = Set(old.code.blankSaves.map(old.code.fingerprints.conditions))
    let added = new.code.blankSaves.filter {
      !earlier.contains(new.code.fingerprints.conditions($0))
        && !changesOnlyNewSecrets($0, since: old)
    }
    let doubt = """
      since \(old.code.id) it saves an empty value over a secret when it has none, and only made-up values were tried
      help: save only when there is a value, or waive it if an empty one is meant
      """
    return added.map { hazard(at: $0, doubt: doubt) }
  }

  /// Whether it leads to the saves and removals of some secrets, and the baseline has none of them.
  private func changesOnlyNewSecrets(_ access: Access, since old: ProvenVersion) -> Bool {
    let reached = new.code.graph.descendants(of: access.callees)
    let changed = new.roles.secrets.filter { secret in
      let calls = secret.erasers + [new.roles.save(of: secret)?.writer].compactMap(\.self)
      return calls.map(\.probe).contains {
        reached.contains($0.entity) || $0.accesses.contains(access)
      }
    }
    let isReleased = { (secret: SavedSecret) in
      old.roles.secrets.contains { $0.name == secret.name || $0.slots == secret.slots }
    }
    return !changed.isEmpty && !changed.contains(where: isReleased)
  }

  private func hazard(at access: Access, doubt: String) -> Unrun {
    Unrun(
      subject: access.holder.title, position: access.position, doubt: doubt,
      fingerprint: new.code.fingerprints.conditions(access))
  }
}
