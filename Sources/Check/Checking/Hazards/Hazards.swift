import Basics
import Declarations
import DeviceModel
import Probes

/// The ways in which an update may take a secret that no story shows: a tap, a value or a device that
/// stories do not have. Only the team knows whether its users meet one, so each gives no verdict.
struct Hazards {
  /// One of the baseline's secrets that the new code gives back.
  struct Kept {
    let secret: SavedSecret
    let save: Save
    let successor: SavedSecret?
    let oldReading: Reading
    let newReading: Reading
  }

  let comparison: Comparison
  let kept: [Kept]

  var old: ProvenVersion { comparison.old }
  var new: ProvenVersion { comparison.new }

  init(in comparison: Comparison) {
    self.comparison = comparison
    kept = comparison.old.roles.saves.flatMap { save in
      save.secrets.compactMap { secret in
        guard let pairing = comparison.pairings[secret.name],
          case .read(let reading, isGiven: true) = pairing.fate,
          let earlier = secret.readings.first(where: { $0.key == reading.key })
            ?? secret.topReadings.first
        else { return nil }
        return Kept(
          secret: secret, save: save, successor: pairing.successor, oldReading: earlier,
          newReading: reading)
      }
    }
  }

  func all() throws -> [SiteReview.Unrun] {
    guard !comparison.isUnchanged else { return [] }
    let inUnrunCode = newBlankSaves + changedCallers + stoppedReaders + untriedRemovals + miswirings
    let onOtherDevices = try changedDeviceTraits + keysMergedByICloud()
    return try newTakers() + inUnrunCode + lostValues() + onOtherDevices
  }

  func hazard(at access: Access, _ doubt: String) -> SiteReview.Unrun {
    SiteReview.Unrun(
      subject: access.holder.title, position: access.position, doubt: doubt,
      fingerprint: new.code.fingerprints.conditions(access) &+ StableHash.of(doubt.utf8))
  }

  func hazard(in entity: Entity, _ doubt: String) -> SiteReview.Unrun {
    SiteReview.Unrun(
      subject: entity.title, position: entity.position, doubt: doubt,
      fingerprint: new.code.fingerprints.whole([entity]) &+ StableHash.of(doubt.utf8))
  }

  /// Whether it leads to the saves and removals of some secrets, and the baseline has none of them.
  func changesOnlyNewSecrets(_ access: Access) -> Bool {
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
}
