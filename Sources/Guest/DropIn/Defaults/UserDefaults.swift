import Foundation
import Wire

/// Every typed getter and setter goes through `object(forKey:)` and `set(_:forKey:)`, as on iOS,
/// so a subclass that overrides those sees them all.
open class UserDefaults: NSObject {
  public static let globalDomain: String = "NSGlobalDomain"
  public static let argumentDomain: String = "NSArgumentDomain"
  public static let registrationDomain: String = "NSRegistrationDomain"
  public static let didChangeNotification: Notification.Name = Notification.Name(
    "NSUserDefaultsDidChangeNotification")

  private static let shared: UserDefaults = UserDefaults()
  private static let volatile: VolatileDomains = VolatileDomains()

  /// Nil for the app's own domain.
  let suite: String?
  private var addedSuites: [String] = []

  open class var standard: UserDefaults { shared }

  open class func resetStandardUserDefaults() { shared.addedSuites = [] }

  public init?(suiteName: String?) {
    if let suiteName, [Bundle.main.bundleIdentifier, Self.globalDomain].contains(suiteName) {
      return nil
    }
    suite = suiteName
  }

  // swift-format-ignore: NeverForceUnwrap
  /// A convenience, as on iOS, so that subclasses inherit it. Only a named suite can be refused.
  public override convenience init() { self.init(suiteName: nil)! }

  open func object(forKey key: String) -> Any? {
    #if !canImport(ObjectiveC)
      if DefaultsObservers.isProbe(of: key) {
        return Self.volatile[Self.registrationDomain][key]?.object
      }
    #endif
    if let argument = Self.volatile[Self.argumentDomain][key] { return argument.object }
    for domain in [suite] + addedSuites {
      if let value = Runner.send(.readDefault(suite: domain, key: key)).value {
        return value.object
      }
    }
    return Self.volatile[Self.registrationDomain][key]?.object
  }

  open func set(_ value: Any?, forKey key: String) {
    guard let value else { return removeObject(forKey: key) }
    change(.writeDefault(suite: suite, key: key, value: Self.propertyList(value)))
  }

  open func removeObject(forKey key: String) {
    change(.writeDefault(suite: suite, key: key, value: nil))
  }

  open func set(_ value: Int, forKey key: String) { set(value as Any?, forKey: key) }
  open func set(_ value: Float, forKey key: String) { set(value as Any?, forKey: key) }
  open func set(_ value: Double, forKey key: String) { set(value as Any?, forKey: key) }
  open func set(_ value: Bool, forKey key: String) { set(value as Any?, forKey: key) }
  open func set(_ url: URL?, forKey key: String) { set(url.flatMap(StoredURL.encode), forKey: key) }

  open func string(forKey key: String) -> String? { stored(key)?.asString }
  open func bool(forKey key: String) -> Bool { stored(key)?.asBool ?? false }
  open func integer(forKey key: String) -> Int { stored(key)?.asInteger ?? 0 }
  open func double(forKey key: String) -> Double { stored(key)?.asDouble ?? 0 }
  open func float(forKey key: String) -> Float { Float(double(forKey: key)) }
  open func data(forKey key: String) -> Data? {
    let value = object(forKey: key)
    // On Linux, the cast from `NSData` copies one byte at a time.
    return (value as? NSData).map { Data(referencing: $0) } ?? value as? Data
  }
  open func array(forKey key: String) -> [Any]? { object(forKey: key) as? [Any] }
  open func stringArray(forKey key: String) -> [String]? { object(forKey: key) as? [String] }
  open func dictionary(forKey key: String) -> [String: Any]? {
    object(forKey: key) as? [String: Any]
  }
  open func url(forKey key: String) -> URL? { object(forKey: key).flatMap(StoredURL.decode) }

  #if canImport(ObjectiveC)
    open override func value(forKey key: String) -> Any? { object(forKey: key) }
    open override func setValue(_ value: Any?, forKey key: String) { set(value, forKey: key) }
  #else
    open func value(forKey key: String) -> Any? { object(forKey: key) }
    open func setValue(_ value: Any?, forKey key: String) { set(value, forKey: key) }

    open func setValue(_ value: Any?, forKeyPath path: String) {
      set(value, forKey: Self.key(path))
    }
    open func value(forKeyPath path: String) -> Any? { object(forKey: Self.key(path)) }

    open func dictionaryWithValues(forKeys keys: [String]) -> [String: Any] {
      Dictionary(keys.map { ($0, object(forKey: $0) ?? NSNull()) }) { $1 }
    }

    private static func key(_ path: String) -> String {
      if path.contains(".") { Runner.unsupported("a UserDefaults key path with a dot") }
      return path
    }

    open func setValuesForKeys(_ values: [String: Any]) {
      for key in values.keys.sorted() {
        set(values[key] is NSNull ? nil : values[key], forKey: key)
      }
    }
  #endif

  open func register(defaults: [String: Any]) {
    let values = defaults.mapValues {
      Self.propertyList(($0 as? URL).flatMap(StoredURL.encode) ?? $0)
    }
    Self.volatile[Self.registrationDomain].merge(values) { $1 }
  }

  open func addSuite(named name: String) { addedSuites.append(name) }
  open func removeSuite(named name: String) { addedSuites.removeAll { $0 == name } }

  open func dictionaryRepresentation() -> [String: Any] {
    let searchList =
      [Self.volatile[Self.argumentDomain]] + ([suite] + addedSuites).map(Self.contents)
      + [Self.volatile[Self.registrationDomain]]
    return searchList.reduce([:]) { $0.merging($1) { first, _ in first } }.mapValues(\.object)
  }

  open func persistentDomain(forName name: String) -> [String: Any]? {
    let values = Self.contents(of: name)
    return values.isEmpty ? nil : values.mapValues(\.object)
  }

  open func setPersistentDomain(_ domain: [String: Any], forName name: String) {
    change(.replaceDomain(suite: name, values: domain.mapValues(Self.propertyList)))
  }

  open func removePersistentDomain(forName name: String) {
    change(.replaceDomain(suite: name, values: [:]))
  }

  open var volatileDomainNames: [String] { Self.volatile.names }

  open func volatileDomain(forName name: String) -> [String: Any] {
    Self.volatile[name].mapValues(\.object)
  }

  open func setVolatileDomain(_ domain: [String: Any], forName name: String) {
    Self.volatile[name] = domain.mapValues(Self.propertyList)
  }

  open func removeVolatileDomain(forName name: String) { Self.volatile[name] = [:] }

  /// It promises nothing about the disk on iOS, so it does not protect against power loss here.
  @discardableResult open func synchronize() -> Bool { true }

  /// The modelled device has no management profile.
  open func objectIsForced(forKey key: String) -> Bool { false }
  open func objectIsForced(forKey key: String, inDomain domain: String) -> Bool { false }

  static func contents(of suite: String?) -> [String: StoredValue] {
    guard case .dictionary(let values) = Runner.send(.readDomain(suite: suite)).value else {
      return [:]
    }
    return values
  }

  /// iOS raises an exception for anything else, which ends the app.
  static func propertyList(_ object: Any) -> StoredValue {
    let value = StoredValue(object: object)
    guard value.isPropertyList else {
      fatalError("UserDefaults cannot store \(type(of: object)): it is not a property-list value")
    }
    return value
  }

  private func stored(_ key: String) -> StoredValue? { object(forKey: key).map(StoredValue.init) }

  private func change(_ call: StorageCall) {
    #if canImport(ObjectiveC)
      Runner.send(call)
    #else
      DefaultsObservers.announcing(call) { Runner.send(call) }
    #endif
    NotificationCenter.default.post(name: Self.didChangeNotification, object: self)
  }
}
