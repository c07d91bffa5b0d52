/// One of a scenario's secrets.
struct SecretID: Hashable, Sendable {
  /// Its position in the scenario's `secrets`.
  let index: Int

  var old: ValueID { ValueID(secret: self, age: .old) }
  var new: ValueID { ValueID(secret: self, age: .new) }
}

/// One of the two values that a secret can have.
struct ValueID: Hashable, Sendable {
  enum Age: Sendable {
    /// What the first build stored.
    case old
    /// What `write` is given.
    case new
  }

  let secret: SecretID
  let age: Age
}
