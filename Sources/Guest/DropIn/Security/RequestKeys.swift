// swift-format-ignore-file: AlwaysUseLowerCamelCase

import Foundation

public let kSecClass: CFString = "class" as CFString
public let kSecClassGenericPassword: CFString = "genp" as CFString
public let kSecClassInternetPassword: CFString = "inet" as CFString
public let kSecClassCertificate: CFString = "cert" as CFString
public let kSecClassKey: CFString = "keys" as CFString
public let kSecClassIdentity: CFString = "idnt" as CFString

public let kSecAttrAccessible: CFString = "pdmn" as CFString
public let kSecAttrAccessControl: CFString = "accc" as CFString
public let kSecAttrAccessGroup: CFString = "agrp" as CFString
public let kSecAttrSynchronizable: CFString = "sync" as CFString
public let kSecAttrSyncViewHint: CFString = "vwht" as CFString
public let kSecAttrTokenID: CFString = "tkid" as CFString
public let kSecAttrLabel: CFString = "labl" as CFString
public let kSecAttrCreationDate: CFString = "cdat" as CFString
public let kSecAttrModificationDate: CFString = "mdat" as CFString
public let kSecAttrPersistentReference: CFString = "persistref" as CFString
public let kSecAttrPersistantReference: CFString = "persistref" as CFString

public let kSecAttrAccount: CFString = "acct" as CFString
public let kSecAttrService: CFString = "svce" as CFString
public let kSecAttrGeneric: CFString = "gena" as CFString
public let kSecAttrDescription: CFString = "desc" as CFString
public let kSecAttrComment: CFString = "icmt" as CFString
public let kSecAttrCreator: CFString = "crtr" as CFString
public let kSecAttrType: CFString = "type" as CFString
public let kSecAttrIsInvisible: CFString = "invi" as CFString
public let kSecAttrIsNegative: CFString = "nega" as CFString
public let kSecAttrSecurityDomain: CFString = "sdmn" as CFString
public let kSecAttrServer: CFString = "srvr" as CFString
public let kSecAttrProtocol: CFString = "ptcl" as CFString
public let kSecAttrAuthenticationType: CFString = "atyp" as CFString
public let kSecAttrPort: CFString = "port" as CFString
public let kSecAttrPath: CFString = "path" as CFString

public let kSecAttrSubject: CFString = "subj" as CFString
public let kSecAttrIssuer: CFString = "issr" as CFString
public let kSecAttrSerialNumber: CFString = "slnr" as CFString
public let kSecAttrSubjectKeyID: CFString = "skid" as CFString
public let kSecAttrPublicKeyHash: CFString = "pkhh" as CFString
public let kSecAttrCertificateType: CFString = "ctyp" as CFString
public let kSecAttrCertificateEncoding: CFString = "cenc" as CFString

public let kSecAttrKeyClass: CFString = "kcls" as CFString
public let kSecAttrApplicationLabel: CFString = "klbl" as CFString
public let kSecAttrApplicationTag: CFString = "atag" as CFString
public let kSecAttrKeyType: CFString = "type" as CFString
public let kSecAttrKeySizeInBits: CFString = "bsiz" as CFString
public let kSecAttrEffectiveKeySize: CFString = "esiz" as CFString
public let kSecAttrIsPermanent: CFString = "perm" as CFString
public let kSecAttrIsSensitive: CFString = "sens" as CFString
public let kSecAttrIsExtractable: CFString = "extr" as CFString
public let kSecAttrCanEncrypt: CFString = "encr" as CFString
public let kSecAttrCanDecrypt: CFString = "decr" as CFString
public let kSecAttrCanDerive: CFString = "drve" as CFString
public let kSecAttrCanSign: CFString = "sign" as CFString
public let kSecAttrCanVerify: CFString = "vrfy" as CFString
public let kSecAttrCanWrap: CFString = "wrap" as CFString
public let kSecAttrCanUnwrap: CFString = "unwp" as CFString

public let kSecMatchLimit: CFString = "m_Limit" as CFString
public let kSecMatchLimitOne: CFString = "m_LimitOne" as CFString
public let kSecMatchLimitAll: CFString = "m_LimitAll" as CFString
public let kSecMatchPolicy: CFString = "m_Policy" as CFString
public let kSecMatchItemList: CFString = "m_ItemList" as CFString
public let kSecMatchSearchList: CFString = "m_SearchList" as CFString
public let kSecMatchIssuers: CFString = "m_Issuers" as CFString
public let kSecMatchEmailAddressIfPresent: CFString = "m_EmailAddressIfPresent" as CFString
public let kSecMatchSubjectContains: CFString = "m_SubjectContains" as CFString
public let kSecMatchHostOrSubdomainOfHost: CFString = "m_HostOrSubdomainOfHost" as CFString
public let kSecMatchCaseInsensitive: CFString = "m_CaseInsensitive" as CFString
public let kSecMatchTrustedOnly: CFString = "m_TrustedOnly" as CFString
public let kSecMatchValidOnDate: CFString = "m_ValidOnDate" as CFString

public let kSecReturnData: CFString = "r_Data" as CFString
public let kSecReturnAttributes: CFString = "r_Attributes" as CFString
public let kSecReturnRef: CFString = "r_Ref" as CFString
public let kSecReturnPersistentRef: CFString = "r_PersistentRef" as CFString

public let kSecValueData: CFString = "v_Data" as CFString
public let kSecValueRef: CFString = "v_Ref" as CFString
public let kSecValuePersistentRef: CFString = "v_PersistentRef" as CFString

public let kSecUseItemList: CFString = "u_ItemList" as CFString
public let kSecUseOperationPrompt: CFString = "u_OpPrompt" as CFString
public let kSecUseNoAuthenticationUI: CFString = "u_NoAuthUI" as CFString
public let kSecUseAuthenticationUI: CFString = "u_AuthUI" as CFString
public let kSecUseAuthenticationContext: CFString = "u_AuthCtx" as CFString
public let kSecUseDataProtectionKeychain: CFString = "nleg" as CFString
public let kSecUseUserIndependentKeychain: CFString = "u_UserIndependentKeychain" as CFString

public let kSecUseAuthenticationUIAllow: CFString = "u_AuthUIA" as CFString
public let kSecUseAuthenticationUIFail: CFString = "u_AuthUIF" as CFString
public let kSecUseAuthenticationUISkip: CFString = "u_AuthUIS" as CFString

public let kSecPrivateKeyAttrs: CFString = "private" as CFString
public let kSecPublicKeyAttrs: CFString = "public" as CFString
public let kSecSharedPassword: CFString = "spwd" as CFString
