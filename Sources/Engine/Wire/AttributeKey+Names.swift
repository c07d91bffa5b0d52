/// The raw values are those of Apple's `kSec` constants.
extension AttributeKey {
  // Every class
  package static let itemClass: Self = Self("class")
  package static let accessible: Self = Self("pdmn")
  package static let accessControl: Self = Self("accc")
  package static let accessGroup: Self = Self("agrp")
  package static let synchronizable: Self = Self("sync")
  package static let syncViewHint: Self = Self("vwht")
  package static let tokenID: Self = Self("tkid")
  package static let label: Self = Self("labl")
  package static let creationDate: Self = Self("cdat")
  package static let modificationDate: Self = Self("mdat")

  // Private columns that results carry
  package static let tombstone: Self = Self("tomb")
  package static let multiUser: Self = Self("musr")
  package static let rowDigest: Self = Self("sha1")

  // Passwords
  package static let account: Self = Self("acct")
  package static let service: Self = Self("svce")
  package static let generic: Self = Self("gena")
  package static let itemDescription: Self = Self("desc")
  package static let comment: Self = Self("icmt")
  package static let creator: Self = Self("crtr")
  package static let type: Self = Self("type")
  package static let isInvisible: Self = Self("invi")
  package static let isNegative: Self = Self("nega")
  package static let securityDomain: Self = Self("sdmn")
  package static let server: Self = Self("srvr")
  package static let internetProtocol: Self = Self("ptcl")
  package static let authenticationType: Self = Self("atyp")
  package static let port: Self = Self("port")
  package static let path: Self = Self("path")

  // Certificates
  package static let subject: Self = Self("subj")
  package static let issuer: Self = Self("issr")
  package static let serialNumber: Self = Self("slnr")
  package static let subjectKeyID: Self = Self("skid")
  package static let publicKeyHash: Self = Self("pkhh")
  package static let certificateType: Self = Self("ctyp")
  package static let certificateEncoding: Self = Self("cenc")

  // Keys
  package static let keyClass: Self = Self("kcls")
  package static let applicationLabel: Self = Self("klbl")
  package static let applicationTag: Self = Self("atag")
  package static let keySizeInBits: Self = Self("bsiz")
  package static let effectiveKeySize: Self = Self("esiz")
  package static let startDate: Self = Self("sdat")
  package static let endDate: Self = Self("edat")
  package static let isPermanent: Self = Self("perm")
  package static let isSensitive: Self = Self("sens")
  package static let isExtractable: Self = Self("extr")
  package static let canEncrypt: Self = Self("encr")
  package static let canDecrypt: Self = Self("decr")
  package static let canDerive: Self = Self("drve")
  package static let canSign: Self = Self("sign")
  package static let canVerify: Self = Self("vrfy")
  package static let canWrap: Self = Self("wrap")
  package static let canUnwrap: Self = Self("unwp")
  package static let privateKeyAttributes: Self = Self("private")
  package static let publicKeyAttributes: Self = Self("public")

  // Searches
  package static let matchLimit: Self = Self("m_Limit")
  package static let matchPolicy: Self = Self("m_Policy")
  package static let matchIssuers: Self = Self("m_Issuers")
  package static let matchTrustedOnly: Self = Self("m_TrustedOnly")
  package static let matchValidOnDate: Self = Self("m_ValidOnDate")
  package static let matchEmailAddress: Self = Self("m_EmailAddressIfPresent")
  package static let matchHostOrSubdomain: Self = Self("m_HostOrSubdomainOfHost")

  // Results and values
  package static let returnData: Self = Self("r_Data")
  package static let returnAttributes: Self = Self("r_Attributes")
  package static let returnReference: Self = Self("r_Ref")
  package static let returnPersistentReference: Self = Self("r_PersistentRef")
  package static let valueData: Self = Self("v_Data")
  package static let valueReference: Self = Self("v_Ref")
  package static let valuePersistentReference: Self = Self("v_PersistentRef")

  // Options
  package static let useOperationPrompt: Self = Self("u_OpPrompt")
  package static let useNoAuthenticationUI: Self = Self("u_NoAuthUI")
  package static let useAuthenticationUI: Self = Self("u_AuthUI")
  package static let useAuthenticationContext: Self = Self("u_AuthCtx")
  package static let useDataProtectionKeychain: Self = Self("nleg")
  package static let useUserIndependentKeychain: Self = Self("u_UserIndependentKeychain")
}
