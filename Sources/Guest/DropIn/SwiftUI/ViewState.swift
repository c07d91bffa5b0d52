/// The wrappers in which an `App` or a view keeps its objects. With nothing to draw, each is a box.
@propertyWrapper public struct State<Value> {
  private final class Box {
    var value: Value

    init(_ value: Value) { self.value = value }
  }

  private let box: Box

  public var wrappedValue: Value {
    get { box.value }
    nonmutating set { box.value = newValue }
  }

  public init(wrappedValue: Value) { box = Box(wrappedValue) }

  public init(initialValue: Value) { box = Box(initialValue) }

  public init() where Value: ExpressibleByNilLiteral { box = Box(nil) }
}

/// SwiftUI makes the object when a view first asks for it.
@propertyWrapper public struct StateObject<Object> {
  private final class Box {
    lazy var object: Object = make()
    private let make: () -> Object

    init(_ make: @escaping () -> Object) { self.make = make }
  }

  private let box: Box

  public var wrappedValue: Object { box.object }

  public init(wrappedValue: @autoclosure @escaping () -> Object) { box = Box(wrappedValue) }
}

@propertyWrapper public struct ObservedObject<Object> {
  public var wrappedValue: Object

  public init(wrappedValue: Object) { self.wrappedValue = wrappedValue }

  public init(initialValue: Object) { wrappedValue = initialValue }
}
