import DeviceModel
import Masking
import Wire

/// The one way from a build to the device. It applies faults, and remembers those that last.
struct Door: Sendable {
  /// 2026-01-01 12:00 UTC, where a launch's clock starts, in seconds since 2001.
  private static let firstMinute: Double = 788_961_600

  private(set) var device: Device
  private var isInOutage: Bool = false
  private var garbled: [Slot] = []

  init(for job: Job) {
    let atLaunch = job.faults.first { $0.call == Fault.atLaunch }
    let lockState: LockState? = atLaunch.map { $0.kind == .lock ? .locked : .beforeFirstUnlock }
    device = Device(store: job.origin.store, lockState: lockState ?? .unlocked)
    device.launchTime = Self.firstMinute + Double(job.origin.minute * 60)
    device.hidesLockedItems = atLaunch?.kind == .lockedNotFound
    device.reversesOrder = job.reversesOrder
  }

  mutating func pass(
    _ call: StorageCall, from client: Client, under faults: some Sequence<Fault>,
    secrets: [TrackedSecret]
  ) throws(UnsupportedCall) -> CallOutcome {
    var injected: Status?
    var garbles = false
    var staysFull = device.isDiskFull
    for fault in faults {
      switch fault.kind {
      case .error: injected = fault.status
      case .outage: isInOutage = true
      case .lock, .lockedNotFound:
        device.lock()
        device.hidesLockedItems = fault.kind == .lockedNotFound
      case .unlock: device.unlock()
      case .auth: device.promptAnswer = fault.status == .userCanceled ? .cancel : .fail
      case .garble: garbles = true
      case .diskFull:
        device.isDiskFull = true
        staysFull = fault.status == nil
      case .crash, .powerLoss, .beforeFirstUnlock, .processSwitch, .preempt: break
      }
    }
    if let status = injected ?? (isInOutage && call.isKeychainCall ? .notAvailable : nil) {
      let isAvailable = device.lockState == .unlocked
      return CallOutcome(StorageReply(status, isProtectedDataAvailable: isAvailable))
    }
    var outcome = try device.perform(call, as: client)
    device.promptAnswer = .approve
    device.isDiskFull = staysFull
    if garbles || !garbled.isEmpty {
      for change in outcome.changes where change.new == nil || call.writesKeychainValue {
        garbled.removeAll { $0 == change.slot }
        if garbles, change.new != nil { garbled.append(change.slot) }
      }
      garble(&outcome, secrets: secrets)
    }
    return outcome
  }

  mutating func processEnded(_ client: Client) { device.releaseFileLocks(of: client) }

  /// Alters what the reply holds for each garbled item. The item itself stays whole.
  private func garble(_ outcome: inout CallOutcome, secrets: [TrackedSecret]) {
    for (index, slot) in outcome.returned.enumerated() where garbled.contains(slot) {
      guard let stored = device.store[slot]?.item?.data else { continue }
      var altered = secrets.reduce(stored) { $1.pattern.altered(in: $0) ?? $0 }
      if altered == stored, let last = stored.exposed.last {
        altered = SecretBytes(stored.exposed.dropLast() + [last ^ 1])
      }
      if case .array(var elements) = outcome.reply.value, elements.count == outcome.returned.count {
        elements[index] = elements[index].replacing(stored, with: altered)
        outcome.reply.value = .array(elements)
      } else {
        outcome.reply.value = outcome.reply.value?.replacing(stored, with: altered)
      }
    }
    outcome.returned.removeAll(where: garbled.contains)
  }
}

extension StoredValue {
  fileprivate func replacing(_ old: SecretBytes, with new: SecretBytes) -> StoredValue {
    switch self {
    case .data(old): .data(new)
    case .array(let elements): .array(elements.map { $0.replacing(old, with: new) })
    case .dictionary(let entries): .dictionary(entries.mapValues { $0.replacing(old, with: new) })
    default: self
    }
  }
}
