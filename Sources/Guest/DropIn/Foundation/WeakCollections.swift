#if !canImport(Darwin)
  import Foundation

  /// An object that a table holds strongly or weakly.
  private struct Held<Object: AnyObject> {
    weak var object: Object?
    private let owner: Object?

    init(_ object: Object, weakly: Bool) {
      self.object = object
      owner = weakly ? nil : object
    }

    /// Foundation objects compare by value, and all others by identity.
    func matches(_ other: Object?) -> Bool {
      guard let object, let other else { return false }
      return object === other || (object as? NSObject)?.isEqual(other) == true
    }
  }

  public struct NSPointerFunctionsOptions: OptionSet, Sendable {
    public let rawValue: UInt

    public init(rawValue: UInt) { self.rawValue = rawValue }

    public static let strongMemory: Self = []
    public static let weakMemory: Self = Self(rawValue: 5)
  }

  public final class NSMapTable<KeyType: AnyObject, ObjectType: AnyObject> {
    private var entries: [(key: Held<KeyType>, value: Held<ObjectType>)] = []
    private let weakKeys: Bool
    private let weakValues: Bool

    public init(
      keyOptions: NSPointerFunctionsOptions = [], valueOptions: NSPointerFunctionsOptions = [],
      capacity: Int = 0
    ) {
      weakKeys = keyOptions == .weakMemory
      weakValues = valueOptions == .weakMemory
    }

    public static func strongToStrongObjects() -> Self { Self() }
    public static func strongToWeakObjects() -> Self { Self(valueOptions: .weakMemory) }
    public static func weakToStrongObjects() -> Self { Self(keyOptions: .weakMemory) }
    public static func weakToWeakObjects() -> Self {
      Self(keyOptions: .weakMemory, valueOptions: .weakMemory)
    }

    public var count: Int { liveKeys.count }

    fileprivate var liveKeys: [KeyType] {
      entries.compactMap { $0.value.object == nil ? nil : $0.key.object }
    }

    public func object(forKey key: KeyType?) -> ObjectType? {
      entries.first { $0.key.matches(key) }?.value.object
    }

    public func setObject(_ object: ObjectType?, forKey key: KeyType?) {
      guard let key, let object else { return }
      removeObject(forKey: key)
      entries.append((Held(key, weakly: weakKeys), Held(object, weakly: weakValues)))
    }

    public func removeObject(forKey key: KeyType?) { entries.removeAll { $0.key.matches(key) } }
    public func removeAllObjects() { entries = [] }
  }

  public final class NSHashTable<ObjectType: AnyObject> {
    private let table: NSMapTable<ObjectType, NSNull>

    public init(options: NSPointerFunctionsOptions = [], capacity: Int = 0) {
      table = NSMapTable(keyOptions: options)
    }

    public static func weakObjects() -> Self { Self(options: .weakMemory) }

    public var count: Int { table.count }
    public var allObjects: [ObjectType] { table.liveKeys }

    public func contains(_ object: ObjectType?) -> Bool { table.object(forKey: object) != nil }
    public func add(_ object: ObjectType?) { table.setObject(NSNull(), forKey: object) }
    public func remove(_ object: ObjectType?) { table.removeObject(forKey: object) }
    public func removeAllObjects() { table.removeAllObjects() }
  }
#endif
