import Basics
import Checking
import DeviceModel
import Wire

/// A value that a release stores in one place, and that the new code stores and seeks in another.
struct Relocation {
  let loss: Diagnosis.Loss
  let from: Spot
  let to: Spot
  let source: Slot
  let destination: Slot
  /// The device as the new code's save leaves it.
  let store: Store

  /// The secret's own, and those of the flags and names that are saved with it.
  static func all(in loss: Diagnosis.Loss) -> [Relocation] {
    guard let new = loss.new else { return [] }
    let old = loss.old
    func isAlike(_ slot: Slot) -> Bool {
      guard let (before, after) = both(old.store[slot], new.store[slot]) else { return false }
      return before.item?.accessibility == after.item?.accessibility
    }
    func ordered(_ saved: Diagnosis.Loss.Saved) -> [Slot] {
      saved.store.entries.map(\.slot).filter { !isAlike($0) }.sorted {
        (Spot($0, in: saved)?.names ?? []).lexicographicallyPrecedes(
          Spot($1, in: saved)?.names ?? [])
      }
    }
    // What the new code does fetch is not in the wrong place.
    let fetched = Set(loss.reading.steps.flatMap(\.outcome.returned))
    var sources = ordered(old).filter { !fetched.contains($0) }
    // What the launch itself has put there needs no help.
    let wanted = ordered(new).filter { old.store[$0] != nil || loss.reading.misses($0, in: new) }
    return wanted.compactMap { destination in
      let matches = sources.filter { holdsTheSame($0, in: old, as: destination, in: new) }
      guard let source = closest(among: matches, in: old, to: Spot(destination, in: new)),
        let (from, to) = both(Spot(source, in: old), Spot(destination, in: new))
      else { return nil }
      sources.removeAll { $0 == source }
      return Relocation(
        loss: loss, from: from, to: to, source: source, destination: destination, store: new.store)
    }
  }

  private static func holdsTheSame(
    _ source: Slot, in old: Diagnosis.Loss.Saved, as destination: Slot, in new: Diagnosis.Loss.Saved
  ) -> Bool {
    guard let (before, after) = both(old.store[source], new.store[destination]) else {
      return false
    }
    let isSecret = old.slots.contains(source)
    guard isSecret == new.slots.contains(destination) else { return false }
    guard isSecret else { return before.value == after.value }
    // A format that has changed too is the next patch's matter.
    return before.value?.bytes != nil || after.item == nil
  }

  /// Nil if two are as close, since a guess could put one flag in the place of another.
  private static func closest(among slots: [Slot], in old: Diagnosis.Loss.Saved, to spot: Spot?)
    -> Slot?
  {
    let wanted = Array((spot?.names ?? []).joined().folded)
    let distances = slots.map { slot in
      wanted.difference(from: Array((Spot(slot, in: old)?.names ?? []).joined().folded)).count
    }
    let best = zip(slots, distances).filter { $1 == distances.min() }
    return best.count == 1 ? best[0].0 : nil
  }

  private static func both<Value>(_ left: Value?, _ right: Value?) -> (Value, Value)? {
    guard let left, let right else { return nil }
    return (left, right)
  }
}

extension Diagnosis.Run {
  /// Whether it found nothing there, or never got as far as to look.
  fileprivate func misses(_ slot: Slot, in saved: Diagnosis.Loss.Saved) -> Bool {
    after[slot] == nil || saved.slots.contains(slot)
  }
}

extension Diagnosis.Run.Step {
  /// Whether it gets a slot's value, or asks whether it has one.
  func reads(_ slot: Slot, holding spot: Spot) -> Bool {
    guard outcome.reply.status == .success else { return false }
    guard case .copy(let query) = call, let item = spot.item else {
      return outcome.returned.contains(slot)
    }
    return [AttributeKey.service, .server, .account].allSatisfy {
      query[$0] == nil || query[$0]?.bytes == item.attributes[$0]?.bytes
    }
  }

  func changes(_ slot: Slot) -> Bool { outcome.changes.contains { $0.slot == slot } }
}
