import Foundation

public typealias ObservableObjectPublisher = PassthroughSubject<Void, Never>

public protocol ObservableObject: AnyObject {}

extension ObservableObject {
  public var objectWillChange: ObservableObjectPublisher {
    ChangePublishers.lock.withLock {
      let publisher = ChangePublishers.byOwner.object(forKey: self) ?? ObservableObjectPublisher()
      ChangePublishers.byOwner.setObject(publisher, forKey: self)
      return publisher
    }
  }
}

private enum ChangePublishers {
  static let lock: NSRecursiveLock = NSRecursiveLock()
  static let byOwner: NSMapTable<AnyObject, ObservableObjectPublisher> = .weakToStrongObjects()
}

@propertyWrapper public struct Published<Value> {
  public struct Publisher: PublisherProtocol {
    public typealias Output = Value

    fileprivate let storage: Storage

    public func deliver(to outlet: Outlet<Value, Never>) { storage.subject.deliver(to: outlet) }
  }

  fileprivate final class Storage {
    let subject: CurrentValueSubject<Value, Never>
    private(set) var value: Value
    /// Known from the first time that the property is used.
    weak var owner: AnyObject?
    var sources: [AnyCancellable] = []

    init(_ value: Value) {
      subject = CurrentValueSubject(value)
      self.value = value
    }

    /// Subscribers hear of a value before the property has it.
    func set(_ new: Value) {
      (owner as? any ObservableObject)?.objectWillChange.send()
      subject.send(new)
      value = new
    }
  }

  private let storage: Storage

  public init(wrappedValue: Value) { storage = Storage(wrappedValue) }
  public init(initialValue: Value) { self.init(wrappedValue: initialValue) }

  @available(*, unavailable, message: "@Published is only for properties of classes")
  public var wrappedValue: Value {
    get { storage.value }
    set { storage.set(newValue) }
  }

  /// It can be set only so that `assign(to: &$property)` compiles.
  public var projectedValue: Publisher {
    get { Publisher(storage: storage) }
    set {}
  }

  public static subscript<Owner: AnyObject>(
    _enclosingInstance owner: Owner, wrapped wrapped: ReferenceWritableKeyPath<Owner, Value>,
    storage path: ReferenceWritableKeyPath<Owner, Self>
  ) -> Value {
    get { owner[keyPath: path].storage(of: owner).value }
    set { owner[keyPath: path].storage(of: owner).set(newValue) }
  }

  private func storage(of owner: AnyObject) -> Storage {
    storage.owner = owner
    return storage
  }
}

extension Publisher where Failure == Never {
  public func assign(to published: inout Published<Output>.Publisher) {
    let storage = published.storage
    storage.sources.append(sink { [weak storage] in storage?.set($0) })
  }
}
