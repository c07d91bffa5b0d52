#if !canImport(ObjectiveC)
  import Foundation

  public struct NSKeyValueObservingOptions: OptionSet, Sendable {
    public let rawValue: UInt

    public init(rawValue: UInt) { self.rawValue = rawValue }

    public static let new: Self = Self(rawValue: 1 << 0)
    public static let old: Self = Self(rawValue: 1 << 1)
    public static let initial: Self = Self(rawValue: 1 << 2)
  }

  public struct NSKeyValueChangeKey: RawRepresentable, Hashable, Sendable {
    public let rawValue: String

    public init(rawValue: String) { self.rawValue = rawValue }

    public static let kindKey: Self = Self(rawValue: "kind")
    public static let newKey: Self = Self(rawValue: "new")
    public static let oldKey: Self = Self(rawValue: "old")
  }

  public struct NSKeyValueObservedChange<Value> {
    public let newValue: Value?
    public let oldValue: Value?
  }

  /// Observes until it is released.
  public final class NSKeyValueObservation: NSObject, @unchecked Sendable {
    deinit { invalidate() }

    public func invalidate() { DefaultsObservers.remove(ObjectIdentifier(self)) }
  }

  /// A class that overrides `observeValue` on iOS. Staging adds the conformance.
  public protocol KeyValueObserver: AnyObject {
    func observeValue(
      forKeyPath keyPath: String?, of object: Any?, change: [NSKeyValueChangeKey: Any]?,
      context: UnsafeMutableRawPointer?)
  }

  extension NSObjectProtocol {
    /// What `super.observeValue` reaches. On iOS it raises an exception.
    public func observeValue(
      forKeyPath keyPath: String?, of object: Any?, change: [NSKeyValueChangeKey: Any]?,
      context: UnsafeMutableRawPointer?
    ) {
      fatalError("an observeValue message was received but not handled")
    }
  }

  /// Gives `observe` a key path whose root is the app's own subclass.
  public protocol ObservableDefaults: UserDefaults {}

  extension UserDefaults: ObservableDefaults {}

  extension ObservableDefaults {
    public func observe<Value>(
      _ keyPath: KeyPath<Self, Value>, options: NSKeyValueObservingOptions = [],
      changeHandler: @escaping (Self, NSKeyValueObservedChange<Value>) -> Void
    ) -> NSKeyValueObservation {
      let observation = NSKeyValueObservation()
      let key = DefaultsObservers.onlyKey { _ = self[keyPath: keyPath] }
      DefaultsObservers.add(ObjectIdentifier(observation), of: key, in: self, options: options) {
        [unowned self] in
        self[keyPath: keyPath]
      } notify: { [unowned self] old, new in
        changeHandler(self, NSKeyValueObservedChange(newValue: new, oldValue: old))
      }
      return observation
    }

    public func addObserver(
      _ observer: NSObject, forKeyPath key: String, options: NSKeyValueObservingOptions = [],
      context: UnsafeMutableRawPointer?
    ) {
      guard observer is any KeyValueObserver else {
        Runner.unsupported(
          "an observer of defaults that does not override observeValue")
      }
      // iOS takes a key with a dot for a path, and never tells of it.
      guard !key.contains(".") else { return }
      DefaultsObservers.add(ObjectIdentifier(observer), of: key, in: self, options: options) {
        [unowned self] in
        object(forKey: key) ?? NSNull()
      } notify: { [unowned self, weak observer] old, new in
        var change: [NSKeyValueChangeKey: Any] = [.kindKey: UInt(1)]
        change[.oldKey] = old
        change[.newKey] = new
        (observer as? any KeyValueObserver)?
          .observeValue(forKeyPath: key, of: self, change: change, context: context)
      }
    }

    public func removeObserver(
      _ observer: NSObject, forKeyPath key: String, context: UnsafeMutableRawPointer? = nil
    ) {
      DefaultsObservers.remove(ObjectIdentifier(observer), key: key)
    }
  }
#endif
