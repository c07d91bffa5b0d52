import Wire

/// A key, held as the keychain row that would store it.
///
/// It needs no cryptography, so that the SecItem calls can take and return keys in any build.
public final class SecKey: Hashable, CustomReflectable, @unchecked Sendable {
  /// A `keys` row. Its data is the external representation, or a Secure Enclave blob.
  let attributes: Attributes
  /// The authentication context that the key was made or fetched with.
  let context: AuthenticationContext?

  init(row: Attributes, context: AuthenticationContext?) {
    attributes = row
    self.context = context
  }

  /// The attributes that find this key's row. The label is the hash of the public key.
  var identity: Attributes {
    attributes.filter { [.keyClass, .applicationLabel, .tokenID].contains($0.key) }
      .merging([.itemClass: .text("keys")]) { $1 }
  }

  var material: SecretBytes? { attributes[.valueData]?.bytes }

  /// So that `check` can tell one key from another in what a function returns.
  public var customMirror: Mirror { Mirror(self, children: ["key": material?.exposed ?? []]) }

  public static func == (lhs: SecKey, rhs: SecKey) -> Bool { lhs.material == rhs.material }
  public func hash(into hasher: inout Hasher) { hasher.combine(material) }
}
