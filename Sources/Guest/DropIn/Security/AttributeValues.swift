// swift-format-ignore-file: AlwaysUseLowerCamelCase

import Foundation

public let kSecAttrAccessibleWhenUnlocked: CFString = "ak" as CFString
public let kSecAttrAccessibleAfterFirstUnlock: CFString = "ck" as CFString
public let kSecAttrAccessibleAlways: CFString = "dk" as CFString
public let kSecAttrAccessibleWhenUnlockedThisDeviceOnly: CFString = "aku" as CFString
public let kSecAttrAccessibleAfterFirstUnlockThisDeviceOnly: CFString = "cku" as CFString
public let kSecAttrAccessibleAlwaysThisDeviceOnly: CFString = "dku" as CFString
public let kSecAttrAccessibleWhenPasscodeSetThisDeviceOnly: CFString = "akpu" as CFString

public let kSecAttrSynchronizableAny: CFString = "syna" as CFString
public let kSecAttrTokenIDSecureEnclave: CFString = "com.apple.setoken" as CFString
public let kSecAttrAccessGroupToken: CFString = "com.apple.token" as CFString

public let kSecAttrKeyClassPublic: CFString = "0" as CFString
public let kSecAttrKeyClassPrivate: CFString = "1" as CFString
public let kSecAttrKeyClassSymmetric: CFString = "2" as CFString

public let kSecAttrKeyTypeRSA: CFString = "42" as CFString
public let kSecAttrKeyTypeEC: CFString = "73" as CFString
public let kSecAttrKeyTypeECSECPrimeRandom: CFString = "73" as CFString

public let kSecAttrProtocolFTP: CFString = "ftp " as CFString
public let kSecAttrProtocolFTPAccount: CFString = "ftpa" as CFString
public let kSecAttrProtocolHTTP: CFString = "http" as CFString
public let kSecAttrProtocolIRC: CFString = "irc " as CFString
public let kSecAttrProtocolNNTP: CFString = "nntp" as CFString
public let kSecAttrProtocolPOP3: CFString = "pop3" as CFString
public let kSecAttrProtocolSMTP: CFString = "smtp" as CFString
public let kSecAttrProtocolSOCKS: CFString = "sox " as CFString
public let kSecAttrProtocolIMAP: CFString = "imap" as CFString
public let kSecAttrProtocolLDAP: CFString = "ldap" as CFString
public let kSecAttrProtocolAppleTalk: CFString = "atlk" as CFString
public let kSecAttrProtocolAFP: CFString = "afp " as CFString
public let kSecAttrProtocolTelnet: CFString = "teln" as CFString
public let kSecAttrProtocolSSH: CFString = "ssh " as CFString
public let kSecAttrProtocolFTPS: CFString = "ftps" as CFString
public let kSecAttrProtocolHTTPS: CFString = "htps" as CFString
public let kSecAttrProtocolHTTPProxy: CFString = "htpx" as CFString
public let kSecAttrProtocolHTTPSProxy: CFString = "htsx" as CFString
public let kSecAttrProtocolFTPProxy: CFString = "ftpx" as CFString
public let kSecAttrProtocolSMB: CFString = "smb " as CFString
public let kSecAttrProtocolRTSP: CFString = "rtsp" as CFString
public let kSecAttrProtocolRTSPProxy: CFString = "rtsx" as CFString
public let kSecAttrProtocolDAAP: CFString = "daap" as CFString
public let kSecAttrProtocolEPPC: CFString = "eppc" as CFString
public let kSecAttrProtocolIPP: CFString = "ipp " as CFString
public let kSecAttrProtocolNNTPS: CFString = "ntps" as CFString
public let kSecAttrProtocolLDAPS: CFString = "ldps" as CFString
public let kSecAttrProtocolTelnetS: CFString = "tels" as CFString
public let kSecAttrProtocolIMAPS: CFString = "imps" as CFString
public let kSecAttrProtocolIRCS: CFString = "ircs" as CFString
public let kSecAttrProtocolPOP3S: CFString = "pops" as CFString

public let kSecAttrAuthenticationTypeNTLM: CFString = "ntlm" as CFString
public let kSecAttrAuthenticationTypeMSN: CFString = "msna" as CFString
public let kSecAttrAuthenticationTypeDPA: CFString = "dpaa" as CFString
public let kSecAttrAuthenticationTypeRPA: CFString = "rpaa" as CFString
public let kSecAttrAuthenticationTypeHTTPBasic: CFString = "http" as CFString
public let kSecAttrAuthenticationTypeHTTPDigest: CFString = "httd" as CFString
public let kSecAttrAuthenticationTypeHTMLForm: CFString = "form" as CFString
public let kSecAttrAuthenticationTypeDefault: CFString = "dflt" as CFString
