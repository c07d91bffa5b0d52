import Wire

/// A keychain table. Identities have none: they join a certificate to a key.
package enum ItemClass: String, CaseIterable, Sendable {
  case genericPassword = "genp"
  case internetPassword = "inet"
  case certificate = "cert"
  case key = "keys"

  /// The attributes that make an item of this class unique.
  package var primaryKey: [AttributeKey] {
    switch self {
    case .genericPassword:
      [.service, .account, .accessGroup, .synchronizable, .syncViewHint, .tokenID]
    case .internetPassword:
      [
        .server, .account, .securityDomain, .internetProtocol, .authenticationType, .port, .path,
        .accessGroup, .synchronizable, .syncViewHint, .tokenID,
      ]
    case .certificate:
      [
        .certificateType, .issuer, .serialNumber, .accessGroup, .synchronizable, .syncViewHint,
        .tokenID,
      ]
    case .key:
      [
        .applicationTag, .keyClass, .applicationLabel, .creator, .type, .keySizeInBits,
        .effectiveKeySize, .startDate, .endDate, .accessGroup, .synchronizable,
        .syncViewHint, .tokenID,
      ]
    }
  }
}
