import Foundation

/// A property kept in `UserDefaults`.
@propertyWrapper public struct AppStorage<Value>: @unchecked Sendable {
  private let read: () -> Value
  private let write: (Value) -> Void

  public var wrappedValue: Value {
    get { read() }
    nonmutating set { write(newValue) }
  }

  /// `encode` gives nil to remove the key.
  private init<Stored>(
    _ key: String, _ store: DropIn.UserDefaults?, fallback: Value,
    decode: @escaping (Stored) -> Value?, encode: @escaping (Value) -> Stored?
  ) {
    let store = store ?? .standard
    read = { (store.object(forKey: key) as? Stored).flatMap(decode) ?? fallback }
    write = { store.set(encode($0).map { $0 as Any }, forKey: key) }
  }

  public init(wrappedValue: Value, _ key: String, store: DropIn.UserDefaults? = nil)
  where Value: AppStorageValue {
    self.init(
      key, store, fallback: wrappedValue, decode: { (value: Value) in value }, encode: { $0 })
  }

  public init<Stored: AppStorageValue>(_ key: String, store: DropIn.UserDefaults? = nil)
  where Value == Stored? {
    self.init(
      key, store, fallback: nil, decode: { (value: Stored) in .some(value) }, encode: { $0 })
  }

  public init(wrappedValue: Value, _ key: String, store: DropIn.UserDefaults? = nil)
  where Value: RawRepresentable, Value.RawValue: AppStorageValue {
    self.init(key, store, fallback: wrappedValue, decode: Value.init(rawValue:), encode: \.rawValue)
  }
}

public protocol AppStorageValue {}

extension Bool: AppStorageValue {}
extension Int: AppStorageValue {}
extension Double: AppStorageValue {}
extension String: AppStorageValue {}
extension Data: AppStorageValue {}
extension Date: AppStorageValue {}
