import Foundation
import Wire

/// The four SecItem functions of some keychain, so that cases can be run against it.
package struct SecItemFunctions {
  package typealias Fetch = (NSDictionary, inout AnyObject?) -> Int32

  private let add: Fetch
  private let copy: Fetch
  private let update: (NSDictionary, NSDictionary) -> Int32
  private let delete: (NSDictionary) -> Int32
  private let makeAccessControl: (AccessControl) -> AnyObject?
  /// The real name of each access group that cases name.
  private var groupNames: [String: String] = [:]

  package init(
    add: @escaping Fetch, copy: @escaping Fetch,
    update: @escaping (NSDictionary, NSDictionary) -> Int32,
    delete: @escaping (NSDictionary) -> Int32,
    makeAccessControl: @escaping (AccessControl) -> AnyObject?
  ) {
    self.add = add
    self.copy = copy
    self.update = update
    self.delete = delete
    self.makeAccessControl = makeAccessControl
  }

  package func perform(_ call: StorageCall) -> StorageReply {
    var result: AnyObject?
    let status: Int32 =
      switch call {
      case .add(let attributes): add(dictionary(attributes), &result)
      case .copy(let query): copy(dictionary(query), &result)
      case .update(let query, let changes): update(dictionary(query), dictionary(changes))
      case .delete(let query): delete(dictionary(query))
      default: Status.unimplemented.code
      }
    return StorageReply(Status(status), value: result.map(value))
  }

  /// Runs a case with nobody at the device, erasing the keychain of `groups` before and after.
  ///
  /// Gives nil for a case that needs a lock, an event, a prompt or other entitlements.
  package func runUnattended(_ test: ConformanceCase, groups: [String]) -> ConformanceResult? {
    guard test.groups.count == groups.count, !test.groups.contains("com.apple.token"),
      test.steps.allSatisfy(\.needsNobody)
    else {
      return nil
    }
    var renamed = self
    renamed.groupNames = Dictionary(zip(test.groups, groups)) { first, _ in first }
    erase()
    defer { erase() }
    return test.run(arrange: { _ in }, perform: renamed.perform)
  }

  private func erase() {
    for itemClass in ["genp", "inet", "cert", "keys"] {
      _ = perform(.delete([.itemClass: .text(itemClass), .synchronizable: .text("syna")]))
    }
  }

  private func dictionary(_ attributes: Attributes) -> NSDictionary {
    attributes.byRawKey.mapValues(object) as NSDictionary
  }

  private func object(_ value: StoredValue) -> Any {
    switch value {
    case .string(let bytes):
      let text = bytes.exposedText
      return groupNames[text] ?? text
    case .data(let bytes): return Data(bytes.exposed)
    case .bool(let flag): return flag
    case .integer(let number): return number
    case .real(let number): return number
    case .array(let elements): return elements.map(object)
    // Refused flags leave nothing to pass, and the call then fails with the same errSecParam.
    case .accessControl(let control): return makeAccessControl(control) ?? NSNull()
    default: return NSNull()
    }
  }

  private func value(_ object: Any) -> StoredValue {
    switch object {
    case let text as String: .text(groupNames.first { $0.value == text }?.key ?? text)
    case let data as Data: .data(SecretBytes(data))
    case let number as NSNumber: .integer(number.int64Value)
    case let elements as [Any]: .array(elements.map(value))
    case let entries as [String: Any]: .dictionary(entries.mapValues(value))
    default: .foreign(String(describing: type(of: object)))
    }
  }
}

extension ConformanceCase.Step {
  fileprivate var needsNobody: Bool {
    switch self {
    case .arrange: false
    case .call(.add(let stored), _), .call(.update(_, let stored), _):
      if case .accessControl(let control) = stored[.accessControl] {
        !control.flags.needsAuthentication
      } else {
        true
      }
    case .call: true
    }
  }
}
