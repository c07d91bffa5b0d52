// swift-format-ignore-file: AlwaysUseLowerCamelCase

#if !canImport(Darwin)
  import Foundation
  import Wire

  /// The Darwin notification centre. A post reaches the observers of this process, later and with
  /// no object or user info.
  public final class CFNotificationCenter: @unchecked Sendable {
    struct Observer {
      let token: Int32
      /// The pointer that the app gave to name the observer.
      let owner: UnsafeRawPointer?
      let name: String
      let queue: DispatchQueue
      let notify: (_ token: Int32) -> Void
    }

    static let darwin: CFNotificationCenter = CFNotificationCenter()

    private let lock: NSLock = NSLock()
    private var observers: [Observer] = []
    private var lastToken: Int32 = 0

    @discardableResult func add(
      _ name: String, owner: UnsafeRawPointer? = nil, queue: DispatchQueue,
      notify: @escaping (Int32) -> Void
    ) -> Int32 {
      if KeydrillSystem.profile.sharesFiles { KeydrillSystem.remark(.listens(.notification(name))) }
      return lock.withLock {
        lastToken += 1
        observers.append(
          Observer(token: lastToken, owner: owner, name: name, queue: queue, notify: notify))
        return lastToken
      }
    }

    func remove(where matches: (Observer) -> Bool) {
      lock.withLock { observers.removeAll(where: matches) }
    }

    func post(_ name: String) {
      if KeydrillSystem.profile.sharesFiles { KeydrillSystem.remark(.postedNotification(name)) }
      for observer in lock.withLock({ observers }) where observer.name == name {
        observer.queue.async { [self] in
          let isStillThere = lock.withLock { observers.contains { $0.token == observer.token } }
          if isStillThere { observer.notify(observer.token) }
        }
      }
    }
  }

  public struct CFNotificationName: RawRepresentable, Hashable, @unchecked Sendable {
    public let rawValue: CFString

    public init(rawValue: CFString) { self.rawValue = rawValue }
    public init(_ rawValue: CFString) { self.rawValue = rawValue }
  }

  public enum CFNotificationSuspensionBehavior: Sendable {
    case drop
    case coalesce
    case hold
    case deliverImmediately
  }

  public typealias CFNotificationCallback = (
    CFNotificationCenter?, UnsafeMutableRawPointer?, CFNotificationName?, UnsafeRawPointer?,
    CFDictionary?
  ) -> Void

  public func CFNotificationCenterGetDarwinNotifyCenter() -> CFNotificationCenter! { .darwin }

  public func CFNotificationCenterAddObserver(
    _ center: CFNotificationCenter?, _ observer: UnsafeRawPointer?,
    _ callback: CFNotificationCallback?, _ name: CFString?, _ object: UnsafeRawPointer?,
    _ suspensionBehavior: CFNotificationSuspensionBehavior
  ) {
    guard let name else { return }
    center?.add(name as String, owner: observer, queue: .main) { _ in
      callback?(center, UnsafeMutableRawPointer(mutating: observer), .init(name), nil, nil)
    }
  }

  public func CFNotificationCenterRemoveObserver(
    _ center: CFNotificationCenter?, _ observer: UnsafeRawPointer?, _ name: CFNotificationName?,
    _ object: UnsafeRawPointer?
  ) {
    guard let observer else { return }
    center?.remove { $0.owner == observer && (name == nil || name?.rawValue as String? == $0.name) }
  }

  public func CFNotificationCenterRemoveEveryObserver(
    _ center: CFNotificationCenter?, _ observer: UnsafeRawPointer?
  ) {
    CFNotificationCenterRemoveObserver(center, observer, nil, nil)
  }

  public func CFNotificationCenterPostNotification(
    _ center: CFNotificationCenter?, _ name: CFNotificationName?, _ object: UnsafeRawPointer?,
    _ userInfo: CFDictionary?, _ deliverImmediately: Bool
  ) {
    if let name { center?.post(name.rawValue as String) }
  }

  public let NOTIFY_STATUS_OK: Int32 = 0
  public let NOTIFY_TOKEN_INVALID: Int32 = -1

  @discardableResult public func notify_post(_ name: String) -> UInt32 {
    CFNotificationCenter.darwin.post(name)
    return 0
  }

  @discardableResult public func notify_register_dispatch(
    _ name: String, _ token: UnsafeMutablePointer<Int32>, _ queue: DispatchQueue,
    _ handler: @escaping (Int32) -> Void
  ) -> UInt32 {
    token.pointee = CFNotificationCenter.darwin.add(name, queue: queue, notify: handler)
    return 0
  }

  @discardableResult public func notify_cancel(_ token: Int32) -> UInt32 {
    CFNotificationCenter.darwin.remove { $0.token == token }
    return 0
  }
#endif
