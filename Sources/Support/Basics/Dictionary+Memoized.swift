extension Dictionary {
  /// The value for a key, which `make` gives the first time. `make` must not use this dictionary.
  package mutating func memoized(_ key: Key, _ make: () -> Value) -> Value {
    if let known = self[key] { return known }
    let value = make()
    self[key] = value
    return value
  }
}
