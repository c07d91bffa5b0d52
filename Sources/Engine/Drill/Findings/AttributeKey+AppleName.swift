import Wire

extension AttributeKey {
  private static let appleNames: [AttributeKey: String] = [
    .itemClass: "Class", .accessible: "AttrAccessible", .accessControl: "AttrAccessControl",
    .accessGroup: "AttrAccessGroup", .synchronizable: "AttrSynchronizable", .label: "AttrLabel",
    .tokenID: "AttrTokenID", .account: "AttrAccount", .service: "AttrService",
    .generic: "AttrGeneric", .itemDescription: "AttrDescription", .comment: "AttrComment",
    .creator: "AttrCreator", .type: "AttrType", .securityDomain: "AttrSecurityDomain",
    .server: "AttrServer", .internetProtocol: "AttrProtocol", .port: "AttrPort", .path: "AttrPath",
    .authenticationType: "AttrAuthenticationType", .applicationTag: "AttrApplicationTag",
    .applicationLabel: "AttrApplicationLabel", .keyClass: "AttrKeyClass", .issuer: "AttrIssuer",
    .valueData: "ValueData", .valueReference: "ValueRef",
    .valuePersistentReference: "ValuePersistentRef", .returnData: "ReturnData",
    .returnAttributes: "ReturnAttributes", .returnReference: "ReturnRef",
    .returnPersistentReference: "ReturnPersistentRef", .matchLimit: "MatchLimit",
    .useAuthenticationUI: "UseAuthenticationUI",
    .useAuthenticationContext: "UseAuthenticationContext",
  ]

  /// The constant that code spells it with, or else the raw key in quotes.
  var appleName: String { Self.appleNames[self].map { "kSec" + $0 } ?? "the key '\(rawValue)'" }
}
