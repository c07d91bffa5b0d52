/// How a `SecKey`, `SecCertificate` or `SecIdentity` travels in a result: as the row behind it.
package enum ItemReference {
  /// In an identity's row, the key of the certificate's bytes. `v_Data` holds the private key.
  package static let certificateData: AttributeKey = AttributeKey("certdata")

  /// No attribute has this name, and no app keeps it in its defaults.
  private static let marker: String = "keydrill.ref"

  /// `row` has the attributes, `class` and `v_Data`.
  package static func value(row: Attributes) -> StoredValue {
    .dictionary([marker: .row(row)])
  }

  package static func row(in value: StoredValue) -> Attributes? {
    guard case .dictionary(let entries) = value else { return nil }
    return entries[marker]?.asRow
  }
}
