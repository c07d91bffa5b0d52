import DeviceModel
import Scenarios
import Wire

/// How the item in which a launch puts a secret differs from the one that the first build left.
struct ProtectionChange {
  let value: ValueID
  let secret: TrackedSecret
  let old: KeychainItem
  let new: KeychainItem
  let call: TracedCall
  let run: Run

  /// An error where the app needs the secret on a locked device, and could get it there before.
  var lockout: Violation? {
    guard secret.declaration.isReadInBackground, old.isReadableWhileLocked,
      !new.isReadableWhileLocked
    else { return nil }
    let message =
      "\(secret.quoted) is now saved as \(new.protectionName), where it was "
      + "\(old.protectionName), so the app cannot read it in the background on a locked device"
    return Violation(
      message, about: value, after: State(after: run), Diagnosis(.stricterProtection, Blame(call)))
  }

  /// What has changed and `to` does not declare.
  var remark: Remark? {
    let declared = secret.declaration.to.flatMap { $0 == .auto ? nil : secret.to.item?.place }
    var changes: [String] = []
    if declared?.accessible == nil, new.accessibility != old.accessibility {
      changes.append("as \(new.accessibility.name), not \(old.accessibility.name)")
    }
    if declared?.accessControl == nil, new.accessControl != old.accessControl {
      let (now, before) = (Label.of(new.accessControl), Label.of(old.accessControl))
      changes.append("with the access control \(now), not \(before)")
    }
    if declared == nil, new.group != old.group {
      changes.append("in the group \(new.group), not \(old.group)")
    }
    if declared == nil, new.isSynchronizable != old.isSynchronizable {
      changes.append(new.isSynchronizable ? "to iCloud Keychain" : "outside iCloud Keychain")
    }
    guard !changes.isEmpty, lockout == nil else { return nil }
    let message = "unlike the old build, this code saves \(secret.quoted) "
    return Remark(message + changes.joined(separator: "; "), blame: Blame(call))
  }
}

extension Evidence {
  /// Nil unless `run` writes the value to the keychain, and the first build chose an item's class.
  func protectionChange(of value: ValueID, in run: Run) -> ProtectionChange? {
    let secret = plan[value.secret]
    guard !secret.isEnclaveKey, let seeded = baselines.first?.origin.history.first?.store,
      let old = secret.from.slots(in: seeded).lazy.compactMap({ seeded[$0]?.item }).first
    else { return nil }
    if case .none = plan.scenario.builds[0].app.body, secret.from.item?.place.accessible == nil {
      return nil
    }
    let plain = custody.plainHolders(of: value, in: run.store)
    for slot in plain.isEmpty ? secret.to.slots(in: run.store) : plain {
      guard let new = run.store[slot]?.item, let call = run.calls.last(where: { $0.changed(slot) })
      else { continue }
      return ProtectionChange(
        value: value, secret: secret, old: old, new: new, call: call, run: run)
    }
    return nil
  }
}

extension KeychainItem {
  fileprivate var isReadableWhileLocked: Bool {
    accessibility.isAvailable(in: .locked) && !accessControl.needsAuthentication
  }

  fileprivate var protectionName: String {
    accessibility.name + (accessControl.isEmpty ? "" : " with \(Label.of(accessControl))")
  }
}
