// swift-format-ignore-file: AlwaysUseLowerCamelCase

// On a Mac, Foundation brings in Apple's own Security and preferences. These win over them, and
// keydrill refuses to run an executable that still imports one of Apple's. Each has the type of
// the drop-in's own, and .ci/check-darwin finds any that is missing here.
#if canImport(Darwin)
  import DropIn
  import Foundation

  public typealias SecAccessControl = DropIn.SecAccessControl
  public typealias SecAccessControlCreateFlags = DropIn.SecAccessControlCreateFlags
  public typealias SecCertificate = DropIn.SecCertificate
  public typealias SecIdentity = DropIn.SecIdentity
  public typealias SecKey = DropIn.SecKey

  nonisolated(unsafe) let CFPreferencesAppSynchronize = DropIn.CFPreferencesAppSynchronize
  nonisolated(unsafe) let CFPreferencesCopyAppValue = DropIn.CFPreferencesCopyAppValue
  nonisolated(unsafe) let CFPreferencesCopyKeyList = DropIn.CFPreferencesCopyKeyList
  nonisolated(unsafe) let CFPreferencesCopyValue = DropIn.CFPreferencesCopyValue
  nonisolated(unsafe) let CFPreferencesGetAppBooleanValue = DropIn.CFPreferencesGetAppBooleanValue
  nonisolated(unsafe) let CFPreferencesGetAppIntegerValue = DropIn.CFPreferencesGetAppIntegerValue
  nonisolated(unsafe) let CFPreferencesSetAppValue = DropIn.CFPreferencesSetAppValue
  nonisolated(unsafe) let CFPreferencesSetValue = DropIn.CFPreferencesSetValue
  nonisolated(unsafe) let CFPreferencesSynchronize = DropIn.CFPreferencesSynchronize
  nonisolated(unsafe) let kCFPreferencesAnyHost = DropIn.kCFPreferencesAnyHost
  nonisolated(unsafe) let kCFPreferencesAnyUser = DropIn.kCFPreferencesAnyUser
  nonisolated(unsafe) let kCFPreferencesCurrentApplication = DropIn.kCFPreferencesCurrentApplication
  nonisolated(unsafe) let kCFPreferencesCurrentHost = DropIn.kCFPreferencesCurrentHost
  nonisolated(unsafe) let kCFPreferencesCurrentUser = DropIn.kCFPreferencesCurrentUser

  nonisolated(unsafe) let SecItemAdd = DropIn.SecItemAdd
  nonisolated(unsafe) let SecItemCopyMatching = DropIn.SecItemCopyMatching
  nonisolated(unsafe) let SecItemDelete = DropIn.SecItemDelete
  nonisolated(unsafe) let SecItemUpdate = DropIn.SecItemUpdate
  nonisolated(unsafe) let SecAccessControlCreateWithFlags = DropIn.SecAccessControlCreateWithFlags
  nonisolated(unsafe) let SecCopyErrorMessageString = DropIn.SecCopyErrorMessageString
  nonisolated(unsafe) let SecRandomCopyBytes = DropIn.SecRandomCopyBytes
  nonisolated(unsafe) let kSecRandomDefault = DropIn.kSecRandomDefault

  nonisolated(unsafe) let SecCertificateCopyCommonName = DropIn.SecCertificateCopyCommonName
  nonisolated(unsafe) let SecCertificateCopyData = DropIn.SecCertificateCopyData
  nonisolated(unsafe) let SecCertificateCopySerialNumberData = DropIn
    .SecCertificateCopySerialNumberData
  nonisolated(unsafe) let SecCertificateCopySubjectSummary = DropIn.SecCertificateCopySubjectSummary
  nonisolated(unsafe) let SecCertificateCreateWithData = DropIn.SecCertificateCreateWithData
  nonisolated(unsafe) let SecIdentityCopyCertificate = DropIn.SecIdentityCopyCertificate
  nonisolated(unsafe) let SecIdentityCopyPrivateKey = DropIn.SecIdentityCopyPrivateKey
  nonisolated(unsafe) let SecIdentityCreate = DropIn.SecIdentityCreate

  nonisolated(unsafe) let SecAddSharedWebCredential = DropIn.SecAddSharedWebCredential
  nonisolated(unsafe) let SecCreateSharedWebCredentialPassword = DropIn
    .SecCreateSharedWebCredentialPassword
  nonisolated(unsafe) let SecRequestSharedWebCredential = DropIn.SecRequestSharedWebCredential
  nonisolated(unsafe) let SecPKCS12Import = DropIn.SecPKCS12Import
  nonisolated(unsafe) let kSecImportExportPassphrase = DropIn.kSecImportExportPassphrase
  nonisolated(unsafe) let kSecImportItemCertChain = DropIn.kSecImportItemCertChain
  nonisolated(unsafe) let kSecImportItemIdentity = DropIn.kSecImportItemIdentity
  nonisolated(unsafe) let kSecImportItemKeyID = DropIn.kSecImportItemKeyID
  nonisolated(unsafe) let kSecImportItemLabel = DropIn.kSecImportItemLabel
  nonisolated(unsafe) let kSecImportItemTrust = DropIn.kSecImportItemTrust

  extension Foundation.FileManager {
    /// Apple's own would give a folder outside the model, and never nil.
    public func containerURL(forSecurityApplicationGroupIdentifier group: String) -> URL? {
      KeydrillContainers.url(ofGroup: group)
    }
  }
#endif
