import SourceIndex

/// A place in the code that reads, removes or writes a defaults key.
struct DefaultsAccess {
  var file: IndexedFile
  var token: Int
  var key: PartialText
  var isWrite: Bool
  var value: Code?
  /// The declared type of a wrapped property.
  var valueType: String?
  var domain: SensitiveKey.Domain = .unknown
  /// The call that makes a wrapper for the key, when the access is that and no call on UserDefaults.
  var wrapper: Reference?
}

extension Project {
  /// How many steps one question about the code may take.
  static let fuel: Int = 60

  func text(of code: Code, expecting type: String? = nil) -> PartialText {
    var fuel = Self.fuel
    return text(of: code, expecting: type, fuel: &fuel)
  }

  func typeName(of code: Code) -> String? {
    var fuel = Self.fuel
    return typeName(of: code, fuel: &fuel)
  }

  func symbol(for reference: Reference) -> Symbol? {
    var fuel = Self.fuel
    return symbol(for: reference, fuel: &fuel)
  }
}
