// swift-format-ignore-file: AlwaysUseLowerCamelCase, TypeNamesShouldBeCapitalized

#if !canImport(ObjectiveC)
  import Foundation

  public enum objc_AssociationPolicy: Sendable {
    case OBJC_ASSOCIATION_ASSIGN
    case OBJC_ASSOCIATION_RETAIN_NONATOMIC
    case OBJC_ASSOCIATION_COPY_NONATOMIC
    case OBJC_ASSOCIATION_RETAIN
    case OBJC_ASSOCIATION_COPY
  }

  public func objc_setAssociatedObject(
    _ object: Any, _ key: UnsafeRawPointer, _ value: Any?, _ policy: objc_AssociationPolicy
  ) {
    let association = value.map { Association($0, policy: policy) }
    Associations.use(of: object) { $0[key] = association }
  }

  public func objc_getAssociatedObject(_ object: Any, _ key: UnsafeRawPointer) -> Any? {
    Associations.use(of: object) { $0[key]?.value }
  }

  public func objc_removeAssociatedObjects(_ object: Any) {
    Associations.use(of: object) { $0 = [:] }
  }

  private struct Association {
    private var owned: Any?
    private weak var assigned: AnyObject?

    init(_ value: Any, policy: objc_AssociationPolicy) {
      let isObject = type(of: value) is AnyClass
      switch policy {
      case .OBJC_ASSOCIATION_ASSIGN where isObject: assigned = value as AnyObject
      case .OBJC_ASSOCIATION_COPY where isObject, .OBJC_ASSOCIATION_COPY_NONATOMIC where isObject:
        owned = (value as? any NSCopying)?.copy(with: nil) ?? value
      default: owned = value
      }
    }

    var value: Any? { owned ?? assigned }
  }

  /// Nothing tells when an owner goes, so its values are released at the next use of any.
  private enum Associations {
    private struct Entry {
      weak var owner: AnyObject?
      var values: [UnsafeRawPointer: Association] = [:]
    }

    private static let lock: NSRecursiveLock = NSRecursiveLock()
    private static var entries: [ObjectIdentifier: Entry] = [:]

    static func use<Value>(
      of object: Any, _ body: (inout [UnsafeRawPointer: Association]) -> Value
    ) -> Value {
      let owner = object as AnyObject
      let identity = (object as? Any.Type).map(ObjectIdentifier.init) ?? ObjectIdentifier(owner)
      return lock.withLock {
        // A value's `deinit` may come back here, so nothing is released during a change.
        let before = entries
        defer { withExtendedLifetime(before) {} }
        entries = before.filter { $0.value.owner != nil }
        let lasting: AnyObject = object is Any.Type ? lock : owner
        return body(&entries[identity, default: Entry(owner: lasting)].values)
      }
    }
  }
#endif
