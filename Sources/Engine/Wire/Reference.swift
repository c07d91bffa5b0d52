/// How a `SecKey`, `SecCertificate` or `SecIdentity` travels in a result: as the row behind it.
package enum Reference {
  /// In an identity's row, the key of the certificate's bytes. `v_Data` holds the private key.
  package static let certificateData: String = "certdata"

  /// No attribute has this name, and no app keeps it in its defaults.
  private static let marker: String = "keydrill.ref"

  /// `row` has the attributes, `class` and `v_Data`.
  package static func value(row: Attributes) -> StoredValue {
    .dictionary([marker: .dictionary(row)])
  }

  package static func row(in value: StoredValue) -> Attributes? {
    guard case .dictionary(let entries) = value, case .dictionary(let row) = entries[marker] else {
      return nil
    }
    return row
  }
}
