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
  public typealias Publisher = AnyPublisher<Value, Never>

  private let subject: CurrentValueSubject<Value, Never>
  /// Subscribers hear of a value before the property has it.
  private var stored: Value

  public init(wrappedValue: Value) {
    subject = CurrentValueSubject(wrappedValue)
    stored = wrappedValue
  }

  public init(initialValue: Value) { self.init(wrappedValue: initialValue) }

  @available(*, unavailable, message: "@Published is only for properties of classes")
  public var wrappedValue: Value {
    get { stored }
    set { stored = newValue }
  }

  public var projectedValue: Publisher { subject.eraseToAnyPublisher() }

  public static subscript<Owner: AnyObject>(
    _enclosingInstance owner: Owner, wrapped wrapped: ReferenceWritableKeyPath<Owner, Value>,
    storage storage: ReferenceWritableKeyPath<Owner, Self>
  ) -> Value {
    get { owner[keyPath: storage].stored }
    set {
      (owner as? any ObservableObject)?.objectWillChange.send()
      let subject = owner[keyPath: storage].subject
      subject.send(newValue)
      owner[keyPath: storage].stored = newValue
    }
  }
}
