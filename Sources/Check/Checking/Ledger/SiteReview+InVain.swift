import Basics
import Declarations
import Probes
import Scenarios
import Wire

// Code that has run may still have shown nothing, as a read does that was never given anything.
extension SiteReview {
  var runInVain: [Unrun] {
    unreadSaves + refusedSaves + unfedReads + undecodedReads + renamedIDs + renamedKeys
      + displacedCases
  }

  /// What the baseline saves and was not seen to read back. The new code must leave the very same.
  var unreadSaves: [Unrun] {
    guard let old else { return [] }
    let current =
      new.roles.unread.map { ($0.slots, $0.store) } + new.roles.saves.map { ($0.slots, $0.store) }
    let maker = old.code.launchChanges.first(where: old.code.storage.wrappers.isSite)?.holder
    return old.roles.unread.compactMap { write in
      guard let entity = write.call?.probe.entity ?? maker,
        write.slots.contains(where: \.isInKeychain),
        old.code.storage.callers.isCalled(entity)
      else { return nil }
      let fingerprint = old.code.fingerprints.whole([entity])
      let isSameCode = new.code.graph.entities.contains {
        $0.title == entity.title && new.code.fingerprints.whole([$0]) == fingerprint
      }
      // The same bytes may be decoded in another way.
      let fields = old.code.storage.fingerprints.basis(of: [entity]).entities.filter {
        $0.isInstanceStorage && $0.owner.map(old.code.storage.catalog.isCodable) == true
      }
      let decodesAlike = fields.allSatisfy { new.code.twin(of: $0, in: old.code) != nil }
      let isSame = current.contains { slots, store in
        slots == write.slots
          && (isSameCode || write.call == nil
            || (decodesAlike && slots.isDisjoint(with: write.store.slots(differingFrom: store))))
      }
      let doubt =
        "nothing was seen to read back what it saves in \(old.code.id), and this code saves or decodes something else"
      return Unrun(
        subject: entity.title, position: position(of: entity) ?? entity.position,
        doubt: isSame ? nil : doubt + "\nhelp: write a scenario with a 'read' for it",
        fingerprint: fingerprint)
    }
  }

  /// A save that the keychain refuses in the baseline has run, and has shown nothing.
  var refusedSaves: [Unrun] {
    guard let old else { return [] }
    let writers = old.roles.saves.compactMap(\.writer) + old.roles.unread.compactMap(\.call)
    let proven = old.code.graph.descendants(of: writers.map(\.probe.entity))
    let current = Set(new.code.storage.sites.map(new.code.fingerprints.whole))
    return old.code.calledSites.filter {
      $0.effects.contains(.writesKeychain) && !proven.contains($0.holder)
    }
    .compactMap { site in
      let probe = old.code.probes.first {
        old.version.refusedSaves[$0] != nil
          && old.code.graph.descendants(of: [$0.entity]).contains(site.holder)
      }
      guard let status = probe.flatMap({ old.version.refusedSaves[$0] }),
        !old.code.movers.contains(site.holder)
      else { return nil }
      let fingerprint = old.code.fingerprints.whole(site)
      let doubt = """
        in \(old.code.id) the keychain refuses its save with \(status.code), so there was nothing to read back
        help: write a scenario with the values that the app really saves
        """
      return Unrun(
        subject: site.holder.title, position: position(of: site.holder) ?? site.position,
        doubt: current.contains(fingerprint) ? nil : doubt, fingerprint: fingerprint)
    }
  }

  /// A changed read has shown nothing if the save that it is for could not be run.
  private var unfedReads: [Unrun] {
    guard let old else { return [] }
    let (asked, before) = (new.version.queries.asked, old.version.queries.asked)
    guard let place = old.version.queries.unanswered.first(where: { !asked.contains($0.identity) }),
      new.version.queries.unanswered.contains(where: { !before.contains($0.identity) })
    else { return [] }
    let coverage = Coverage(old.version)
    let sites = old.code.calledSites.filter {
      $0.effects.contains(.writesKeychain) && !coverage.hasRun($0, isAsBefore: false)
    }
    let ran = Set(old.version.finished.map(\.entity))
    let stopped = old.code.probes.filter {
      $0.isDirect && $0.effects.contains(.writesKeychain) && !ran.contains($0.entity)
    }
    let writers = (sites.map(\.holder) + stopped.map(\.entity)).filter {
      !old.code.movers.contains($0)
    }
    guard let writer = writers.first, let read = changedReads(since: old).first else { return [] }
    let doubt = """
      it no longer asks at \(place.label(for: old.version.client)), where \(writer.title) \
      may save in \(old.code.id), and that was not run
      help: write a scenario with that save and this read
      """
    return [unrun(read, doubt: doubt, helpers: writers.map(\.title))]
  }

  /// A read that was lifted without its decoding gives the same bytes in any format.
  private var undecodedReads: [Unrun] {
    guard let old else { return [] }
    let decoded = old.roles.secrets.flatMap(\.readings).map(\.probe).filter {
      !$0.isLifted || $0.codesValue
    }
    let proven = Set(old.code.graph.descendants(of: decoded.map(\.entity)).map(\.title))
    let earlier = accesses(in: old.code).filter {
      $0.decoding != nil && !old.code.movers.contains($0.holder)
    }
    let open = Set(earlier.map(\.holder.title)).subtracting(proven)
    let doubt = """
      what it decodes is not as in \(old.code.id), where it was not seen to decode a saved value
      help: write a scenario with a save and this read
      """
    let decodings = Set(earlier.map(old.code.storage.fingerprints.hash(ofDecoding:)))
    return changedReads(since: old).filter { $0.decoding != nil && open.contains($0.holder.title) }
      .filter { !decodings.contains(new.code.storage.fingerprints.hash(ofDecoding: $0)) }
      .map { unrun($0, doubt: doubt, helpers: []) }
  }

  private var renamedIDs: [Unrun] {
    guard let old else { return [] }
    return ItemNames(of: new).replacing(ItemNames(of: old)).map { use in
      let doubt = """
        it names an item with another expression than \(old.code.id) does, and only made-up names were tried
        help: write a scenario that calls it, or waive it if the name is the same
        """
      return unrun(use.access, doubt: doubt, helpers: [])
    }
  }

  /// Callers have ceased to name an item by some text, and no run had that text in a name.
  private var renamedKeys: [Unrun] {
    guard let old else { return [] }
    let kept = new.code.storageLiterals.union(new.code.storage.keyTexts.flatMap(\.texts))
    return old.code.storage.keyTexts.compactMap { earlier, texts in
      let untried = texts.subtracting(kept).filter { text in
        !old.version.queries.asked.contains { $0.contains(text) }
      }
      let same = new.code.storage.keyTexts.first { $0.read.holder.title == earlier.holder.title }
      guard let text = untried.min(), let (read, now) = same, !now.isSubset(of: texts) else {
        return nil
      }
      let doubt = """
        in \(old.code.id) its callers put '\(text)' into an item's name, and now they do not
        help: write a scenario that calls them, or waive it if no user has such an item
        """
      let callers = old.code.graph.accesses(to: earlier.holder).map(\.holder.title)
      return unrun(read, doubt: doubt, helpers: callers)
    }
  }

  /// A value with such a case still decodes, and so no read shows that it means something else.
  private var displacedCases: [Unrun] {
    guard let old else { return [] }
    let (storage, catalog) = (old.code.storage, new.code.storage.catalog)
    let coded = storage.formatSites.flatMap {
      storage.fingerprints.basis(of: $0, includesCallees: true).entities
    }
    let types = old.code.storageBasis.union(coded).filter { $0.kind == .enumeration }.map(\.path)
    return types.sorted().compactMap { path in
      guard let later = CodedCases(of: path, in: catalog),
        let (own, usurper) = CodedCases(of: path, in: storage.catalog)?.displaced(in: later).first
      else { return nil }
      let doubt = """
        \(old.code.id) stores .\(own.name) as \(own.form), which now stands for .\(usurper.name)
        help: give each case the raw value that it had, or waive it if no secret holds one
        """
      return Unrun(
        subject: path, position: usurper.declaration.position, doubt: doubt,
        fingerprint: new.code.fingerprints.whole([later.type]))
    }
  }

  private func changedReads(since old: ProvenVersion) -> [Access] {
    let owns = Set(accesses(in: old.code).map(old.code.fingerprints.own))
    return accesses(in: new.code).filter {
      $0.effects.contains(.readsKeychain) && !$0.isAssignment && $0.mention?.chain.use != .performed
        && !owns.contains(new.code.fingerprints.own($0))
    }
  }

  private func unrun(_ access: Access, doubt: String, helpers: [String]) -> Unrun {
    Unrun(
      subject: access.holder.title, position: access.position, doubt: doubt,
      fingerprint: new.code.fingerprints.whole(access), helpers: helpers)
  }
}
