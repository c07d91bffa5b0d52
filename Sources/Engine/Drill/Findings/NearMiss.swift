import DeviceModel
import Wire

/// Explains the commonest field bug: a query that names an item, and one attribute that hides it.
enum NearMiss {
  /// The last call of `run` that named `item` and did not find it, and why, in words.
  static func of(_ item: KeychainItem, in run: Run) -> (call: TracedCall, reason: String)? {
    for traced in run.calls.reversed() where traced.status == .itemNotFound {
      guard traced.before.device.store[.keychain(item.key)] != nil,
        let reason = traced.call.query.flatMap({ reason(that: $0, misses: item) })
      else { continue }
      return (traced, "the \(traced.call.operation) \(reason)")
    }
    return nil
  }

  private static func reason(that query: Attributes, misses item: KeychainItem) -> String? {
    func differs(_ key: AttributeKey) -> Bool {
      query[key].map { item.attributes[key]?.matches($0) != true } ?? false
    }
    guard query[.itemClass] == .text(item.itemClass.rawValue),
      ![.service, .account, .server, .applicationTag].contains(where: differs)
    else { return nil }
    if differs(.accessible) {
      return "filters on another protection class, and the item is \(item.accessibility.name)"
    }
    if query[.synchronizable] != .text("syna"),
      (query[.synchronizable]?.matches(.bool(true)) == true) != item.isSynchronizable
    {
      return "sees only \(item.isSynchronizable ? "local" : "synchronizable") items"
    }
    return [.generic, .label, .itemDescription, .comment].first(where: differs).map {
      "filters on a \(Label.ofAttribute($0)) that the item does not have"
    }
  }
}

extension StorageCall {
  fileprivate var query: Attributes? {
    switch self {
    case .copy(let query), .update(let query, _), .delete(let query): query
    default: nil
    }
  }
}
