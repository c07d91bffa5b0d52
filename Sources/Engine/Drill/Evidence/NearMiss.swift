import DeviceModel
import Wire

/// The commonest field bug: a query that names an item, and one attribute that hides it.
struct NearMiss {
  /// The last call of the run that named the item and did not find it.
  let call: TracedCall
  /// Why not, as a clause of a message.
  let reason: String
  /// The attribute that hides the item.
  let attribute: AttributeKey

  init?(_ item: KeychainItem, in run: Run) {
    for traced in run.calls.reversed() where traced.status == .itemNotFound {
      guard traced.storeBefore[.keychain(item.key)] != nil, let query = traced.call.query,
        let attribute = Self.attribute(of: query, thatHides: item)
      else { continue }
      call = traced
      self.attribute = attribute
      reason = "the \(traced.call.operation) \(Self.filter(on: attribute, hiding: item))"
      return
    }
    return nil
  }

  private static func filter(on attribute: AttributeKey, hiding item: KeychainItem) -> String {
    switch attribute {
    case .accessible:
      "filters on another protection class, and the item is \(item.accessibility.name)"
    case .synchronizable: "sees only \(item.isSynchronizable ? "local" : "synchronizable") items"
    default: "filters on a \(Label.ofAttribute(attribute)) that the item does not have"
    }
  }

  private static func attribute(of query: Attributes, thatHides item: KeychainItem) -> AttributeKey?
  {
    func differs(_ key: AttributeKey) -> Bool {
      query[key].map { item.attributes[key]?.matches($0) != true } ?? false
    }
    guard query[.itemClass] == .text(item.itemClass.rawValue),
      !AttributeKey.naming.contains(where: differs)
    else { return nil }
    if differs(.accessible) { return .accessible }
    let asksForSynchronizable = query[.synchronizable]?.matches(.bool(true)) == true
    if query[.synchronizable] != .text("syna"), asksForSynchronizable != item.isSynchronizable {
      return .synchronizable
    }
    return [.generic, .label, .itemDescription, .comment].first(where: differs)
  }
}

extension AttributeKey {
  /// The attributes by which an app tells one of its items from another.
  static let naming: [AttributeKey] = [.service, .account, .server, .applicationTag]
}
