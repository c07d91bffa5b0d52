import DropIn

/// Declared in the app's own module, where it wins over Foundation's class of the same name.
public typealias UserDefaults = DropIn.UserDefaults
