// swift-format-ignore-file: AlwaysUseLowerCamelCase, TypeNamesShouldBeCapitalized

#if !canImport(Darwin)
  import Foundation

  /// Plain data like Darwin's, so that it works in memory that was only allocated and assigned.
  public struct os_unfair_lock_s {
    fileprivate var mutex: pthread_mutex_t = pthread_mutex_t()

    public init() {}
  }

  public typealias os_unfair_lock = os_unfair_lock_s
  public typealias os_unfair_lock_t = UnsafeMutablePointer<os_unfair_lock_s>

  public func os_unfair_lock_lock(_ lock: os_unfair_lock_t) { pthread_mutex_lock(mutex(in: lock)) }

  public func os_unfair_lock_unlock(_ lock: os_unfair_lock_t) {
    pthread_mutex_unlock(mutex(in: lock))
  }

  public func os_unfair_lock_trylock(_ lock: os_unfair_lock_t) -> Bool {
    pthread_mutex_trylock(mutex(in: lock)) == 0
  }

  private func mutex(in lock: os_unfair_lock_t) -> UnsafeMutablePointer<pthread_mutex_t> {
    UnsafeMutableRawPointer(lock).assumingMemoryBound(to: pthread_mutex_t.self)
  }

  @discardableResult
  public func objc_sync_enter(_ object: Any) -> Int32 {
    ObjectLocks.lock(for: object).lock()
    return 0
  }

  @discardableResult
  public func objc_sync_exit(_ object: Any) -> Int32 {
    ObjectLocks.lock(for: object).unlock()
    return 0
  }

  private enum ObjectLocks {
    private static let guardLock: NSLock = NSLock()
    private static var locks: [ObjectIdentifier: NSRecursiveLock] = [:]

    static func lock(for object: Any) -> NSRecursiveLock {
      // A value has no identity, so all values of one type share a lock.
      let kind = type(of: object)
      let key = kind is AnyClass ? ObjectIdentifier(object as AnyObject) : ObjectIdentifier(kind)
      return guardLock.withLock {
        let lock = locks[key] ?? NSRecursiveLock()
        locks[key] = lock
        return lock
      }
    }
  }
#endif
