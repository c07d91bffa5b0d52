// swift-format-ignore-file: AlwaysUseLowerCamelCase

import Foundation
import Wire

@discardableResult
public func SecItemAdd(
  _ attributes: CFDictionary, _ result: UnsafeMutablePointer<CFTypeRef?>?
) -> OSStatus {
  fetch(Attributes(secItem: attributes, expanding: ItemObject.row), into: result) {
    Runner.send(.add($0))
  }
}

@discardableResult
public func SecItemCopyMatching(
  _ query: CFDictionary, _ result: UnsafeMutablePointer<CFTypeRef?>?
) -> OSStatus {
  fetch(Attributes(secItem: query), into: result) { send(.copy($0), for: query) }
}

@discardableResult
public func SecItemUpdate(_ query: CFDictionary, _ attributesToUpdate: CFDictionary) -> OSStatus {
  let changes = Attributes(secItem: attributesToUpdate) { _ in nil }
  return send(.update(Attributes(secItem: query), changes: changes), for: query).status.code
}

@discardableResult
public func SecItemDelete(_ query: CFDictionary) -> OSStatus {
  send(.delete(Attributes(secItem: query)), for: query).status.code
}

extension Attributes {
  /// Converts a SecItem dictionary. The object under `kSecValueRef` gives way to its attributes.
  init(secItem dictionary: CFDictionary, expanding expand: (Any) -> Attributes? = ItemObject.query)
  {
    self.init()
    for (key, value) in dictionary as NSDictionary {
      // The keychain refuses a key that is not a string, as it does the empty one.
      let name = AttributeKey(key as? String ?? "")
      if name == .valueReference, let expanded = expand(value) {
        merge(expanded) { own, _ in own }
      } else {
        self[name] = StoredValue(object: value)
      }
    }
  }
}

private func send(_ call: StorageCall, for query: CFDictionary) -> StorageReply {
  let entries = query as NSDictionary
  // iOS compares names in a normal form, and fills in the key's id.
  if [AttributeKey.issuer, .subject, .subjectKeyID].contains(where: { entries[$0.rawValue] is Data }
  ) {
    Runner.unsupported("a search for a certificate by its issuer, subject or key id")
  }
  let reply = Runner.send(call)
  if reply.authenticatesContext {
    (entries[AttributeKey.useAuthenticationContext.rawValue] as? LAContext)?.isAuthenticated = true
  }
  return reply
}

private func fetch(
  _ request: Attributes, into result: UnsafeMutablePointer<CFTypeRef?>?,
  by send: (Attributes) -> StorageReply
) -> OSStatus {
  var request = request
  // Only a key's attributes tell whether its data is an enclave blob, which no app may see.
  let wantsBareKeyData =
    [.text("keys"), .text("idnt")].contains(request[.itemClass])
    && request.filter { $0.key.asksForResult && $0.value != .bool(false) }
      == [.returnData: .bool(true)]
  if wantsBareKeyData { request[.returnAttributes] = .bool(true) }
  let reply = send(request)
  var context: AuthenticationContext?
  if case .authenticationContext(let given) = request[.useAuthenticationContext] { context = given }
  result?.pointee = reply.value?.hidingEnclaveBlobs(dataOnly: wantsBareKeyData)?
    .object(context: context)
  return reply.status.code
}

extension StoredValue {
  fileprivate func hidingEnclaveBlobs(dataOnly: Bool) -> StoredValue? {
    switch self {
    case .array(let results):
      return .array(results.compactMap { $0.hidingEnclaveBlobs(dataOnly: dataOnly) })
    case .dictionary(var entries):
      let data = AttributeKey.valueData.rawValue
      if entries[AttributeKey.tokenID.rawValue] != nil { entries[data] = nil }
      return dataOnly ? entries[data] : .dictionary(entries)
    default: return self
    }
  }
}
