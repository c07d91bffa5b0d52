import Foundation
import Wire

/// The model keychain and UserDefaults, as one process sees them.
///
/// Conform ``ModelKeychain`` and ``ModelDefaults`` to the protocols through which your code takes
/// its storage.
public struct Storage: Sendable {
  typealias Send = @Sendable (StorageCall, _ file: String, _ line: Int) -> StorageReply

  let send: Send

  public var keychain: ModelKeychain { ModelKeychain(send: send) }

  /// The standard defaults.
  public var defaults: ModelDefaults { ModelDefaults(suite: nil, send: send) }

  public func defaults(suite: String) -> ModelDefaults { ModelDefaults(suite: suite, send: send) }

  /// What `UIApplication.isProtectedDataAvailable` would say.
  public func isProtectedDataAvailable(file: String = #filePath, line: Int = #line) -> Bool {
    send(.checkProtectedData, file, line).isProtectedDataAvailable
  }
}

/// The four SecItem functions. Dictionaries take Apple's `kSec` constants, or their raw values.
///
/// A status is an `OSStatus`. `file` and `line` are what a finding points at.
public struct ModelKeychain: Sendable {
  let send: Storage.Send

  @discardableResult
  public func add(_ attributes: [String: Any], file: String = #filePath, line: Int = #line) -> Int32
  {
    send(.add(Attributes(any: attributes)), file, line).status.code
  }

  public func copyMatching(_ query: [String: Any], file: String = #filePath, line: Int = #line)
    -> (status: Int32, result: Any?)
  {
    let reply = send(.copy(Attributes(any: query)), file, line)
    return (reply.status.code, reply.value?.any)
  }

  @discardableResult
  public func update(
    _ query: [String: Any], with changes: [String: Any], file: String = #filePath, line: Int = #line
  ) -> Int32 {
    let call = StorageCall.update(
      Attributes(any: query), changes: Attributes(any: changes))
    return send(call, file, line).status.code
  }

  @discardableResult
  public func delete(_ query: [String: Any], file: String = #filePath, line: Int = #line) -> Int32 {
    send(.delete(Attributes(any: query)), file, line).status.code
  }
}

/// One domain of UserDefaults.
public struct ModelDefaults: Sendable {
  let suite: String?
  let send: Storage.Send

  public func object(forKey key: String, file: String = #filePath, line: Int = #line) -> Any? {
    send(.readDefault(suite: suite, key: key), file, line).value?.any
  }

  public func string(forKey key: String, file: String = #filePath, line: Int = #line) -> String? {
    let value = object(forKey: key, file: file, line: line)
    return value as? String ?? (value as? Int)?.description ?? (value as? Double)?.description
  }

  public func data(forKey key: String, file: String = #filePath, line: Int = #line) -> Data? {
    object(forKey: key, file: file, line: line) as? Data
  }

  public func integer(forKey key: String, file: String = #filePath, line: Int = #line) -> Int {
    switch object(forKey: key, file: file, line: line) {
    case let flag as Bool: flag ? 1 : 0
    case let number as Int: number
    case let number as Double: Int(exactly: number.rounded(.towardZero)) ?? 0
    case let text as String: NSString(string: text).integerValue
    default: 0
    }
  }

  public func bool(forKey key: String, file: String = #filePath, line: Int = #line) -> Bool {
    switch object(forKey: key, file: file, line: line) {
    case let flag as Bool: flag
    case let number as Int: number != 0
    case let number as Double: number != 0
    case let text as String: ["YES", "1", "true"].contains(text)
    default: false
    }
  }

  /// Nil removes the key.
  public func set(_ value: Any?, forKey key: String, file: String = #filePath, line: Int = #line) {
    _ = send(
      .writeDefault(suite: suite, key: key, value: value.map(StoredValue.init(any:))), file, line)
  }

  public func removeObject(forKey key: String, file: String = #filePath, line: Int = #line) {
    set(nil, forKey: key, file: file, line: line)
  }
}

extension Attributes {
  fileprivate init(any dictionary: [String: Any]) {
    self.init(byRawKey: dictionary.mapValues(StoredValue.init(any:)))
  }
}
