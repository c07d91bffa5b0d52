import DeviceModel
import Wire

extension Evidence {
  /// Of the reads in `run` that gave nothing, those most like a look for the secret at `slot`.
  func vainReads(for secret: SecretID, storedAt slot: Slot, in run: Run) -> [TracedCall] {
    let vain = run.calls.filter { call in
      let isOfAnother = !concerns(call, secret) && plan.secrets.contains { concerns(call, $0.id) }
      return call.call.effect == .reads && call.status != .success && !isOfAnother
    }
    let likenesses = vain.map { likeness(of: $0.call, to: slot, run.store[slot]) }
    let best = max(likenesses.max() ?? 0, 1)
    return zip(vain, likenesses).filter { $1 == best }.map(\.0)
  }

  /// From 3, for the same name in another place, to 0 for what is most likely some flag.
  private func likeness(of call: StorageCall, to slot: Slot, _ entry: Entry?) -> Int {
    let name: StoredValue? =
      switch slot {
      case .keychain:
        entry?.item.flatMap { $0.attributes[.account] ?? $0.attributes[.applicationTag] }
      case .defaults(_, let key): .text(key)
      case .file(_, let path): .text(path)
      }
    func isNamed(_ asked: StoredValue?) -> Bool {
      guard let text = asked?.bytes?.exposedText, !text.isEmpty else { return false }
      return text.lowercased() == name?.bytes?.exposedText.lowercased()
    }
    switch (call, slot) {
    case (.copy(let query), _):
      if isNamed(query[.account] ?? query[.applicationTag]) { return 3 }
      let service = entry?.item?.attributes[.service]
      return service != nil && query[.service] == service ? 2 : 1
    case (.readDefault(_, let key), .defaults): return isNamed(.text(key)) ? 3 : 1
    case (.readDefault(_, let key), _): return isNamed(.text(key)) ? 3 : 0
    case (.readFile(let file), .file): return isNamed(.text(file.path)) ? 3 : 1
    default: return 0
    }
  }
}
