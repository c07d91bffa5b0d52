import Wire

/// Converts between keychain rows and the objects under `kSecValueRef`.
enum ItemObject {
  static func make(row: Attributes, context: AuthenticationContext?) -> AnyObject {
    switch row[.itemClass] {
    case .text("cert"): SecCertificate(der: row[.valueData]?.bytes)
    case .text("idnt"):
      SecIdentity(
        certificate: SecCertificate(der: row[ItemReference.certificateData]?.bytes),
        privateKey: SecKey(row: keyRow(inIdentity: row), context: context))
    default: SecKey(row: row, context: context)
    }
  }

  /// The row that stores an object, or nil for something that is no keychain object.
  static func row(of object: Any) -> Attributes? {
    switch object {
    case let key as SecKey:
      // A fetched key carries the place that it came from, which is no part of the key.
      let place: [AttributeKey] = [.accessGroup, .accessible, .accessControl, .synchronizable]
      return key.attributes.filter { !place.contains($0.key) }.merging([.itemClass: .text("keys")])
      {
        $1
      }
    case let certificate as SecCertificate: return certificate.row
    case let identity as SecIdentity:
      var row = identity.certificate.row
      row[ItemReference.certificateData] = row[.valueData]
      row.merge(self.row(of: identity.privateKey) ?? [:]) { $1 }
      row[.itemClass] = .text("idnt")
      return row
    default: return nil
    }
  }

  /// The query that finds an object's row.
  static func query(for object: Any) -> Attributes? {
    if let key = object as? SecKey { return key.identity }
    return row(of: object)?.filter { [.itemClass, .issuer, .serialNumber].contains($0.key) }
  }

  private static func keyRow(inIdentity row: Attributes) -> Attributes {
    let certificateKeys: [AttributeKey] = [
      .certificateType, .certificateEncoding, .subject, .issuer, .serialNumber, .subjectKeyID,
      .publicKeyHash,
    ]
    return row.filter {
      !certificateKeys.contains($0.key) && $0.key != ItemReference.certificateData
    }
    .merging([.itemClass: .text("keys")]) { $1 }
  }
}
