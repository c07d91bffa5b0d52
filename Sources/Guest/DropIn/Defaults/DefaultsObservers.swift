#if !canImport(ObjectiveC)
  import Foundation
  import Wire

  /// Who observes which default. They hear of this process's changes, on the thread that made them.
  enum DefaultsObservers {
    private struct Observer {
      let owner: ObjectIdentifier
      let key: String
      let suite: String?
      /// Called before a change. What it gives is called after it.
      let prepare: () -> () -> Void
    }

    private static let lock: NSRecursiveLock = NSRecursiveLock()
    private static var observers: [Observer] = []
    /// While it is not nil, a read only notes its key here.
    private static var probedKeys: Set<String>?

    static func add<Value>(
      _ owner: ObjectIdentifier, of key: String, in defaults: UserDefaults,
      options: NSKeyValueObservingOptions, read: @escaping () -> Value,
      notify: @escaping (_ old: Value?, _ new: Value?) -> Void
    ) {
      func value(for option: NSKeyValueObservingOptions) -> Value? {
        options.contains(option) ? .some(read()) : .none
      }
      let observer = Observer(owner: owner, key: key, suite: defaults.suite) { [defaults] in
        let old = value(for: .old)
        return { withExtendedLifetime(defaults) { notify(old, value(for: .new)) } }
      }
      lock.withLock { observers.append(observer) }
      if let suite = defaults.suite, KeydrillSystem.profile.sharesFiles {
        KeydrillSystem.remark(.listens(.changeOfDefault(suite: suite, key: key)))
      }
      if options.contains(.initial) { notify(nil, value(for: .new)) }
    }

    static func remove(_ owner: ObjectIdentifier, key: String? = nil) {
      lock.withLock { observers.removeAll { $0.owner == owner && (key ?? $0.key) == $0.key } }
    }

    /// Makes a change, and tells those whose default has another value after it.
    static func announcing(_ call: StorageCall, _ change: () -> Void) {
      let due = lock.withLock { observers }.filter { changes($0, by: call) }.map { $0.prepare() }
      change()
      for notify in due { notify() }
    }

    /// The key that a property's getter reads. Without Objective-C a key path has no name to ask for.
    static func onlyKey(readBy getter: () -> Void) -> String {
      let keys = lock.withLock {
        probedKeys = []
        defer { probedKeys = nil }
        getter()
        return probedKeys ?? []
      }
      guard let key = keys.first, keys.count == 1 else {
        Runner.unsupported(
          "observing a property of UserDefaults that does not read exactly one key")
      }
      return key
    }

    /// Whether this read is only `onlyKey` at work.
    static func isProbe(of key: String) -> Bool { probedKeys?.insert(key) != nil }

    private static func changes(_ observer: Observer, by call: StorageCall) -> Bool {
      let new: StoredValue?
      switch call {
      case .writeDefault(observer.suite, observer.key, let value): new = value
      case .replaceDomain(let suite, let values)
      where suite == observer.suite ?? Bundle.main.bundleIdentifier:
        new = values[observer.key]
      default: return false
      }
      return Runner.send(.readDefault(suite: observer.suite, key: observer.key)).value != new
    }
  }
#endif
