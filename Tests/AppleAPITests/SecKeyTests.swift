import DeviceModel
import DropIn
import Foundation
import Testing

@MainActor struct SecKeyTests {
  private let message = Data("a message".utf8) as CFData
  private let tag = Data("com.example.key".utf8)

  private var query: CFDictionary {
    [kSecClass: kSecClassKey, kSecAttrApplicationTag: tag, kSecReturnRef: true] as CFDictionary
  }

  private func makeKey(
    _ type: CFString = kSecAttrKeyTypeECSECPrimeRandom, bits: Int = 256,
    enclave flags: SecAccessControlCreateFlags? = nil
  ) throws -> SecKey {
    var own: [CFString: Any] = [kSecAttrIsPermanent: true, kSecAttrApplicationTag: tag]
    var parameters: [CFString: Any] = [kSecAttrKeyType: type, kSecAttrKeySizeInBits: bits]
    if let flags {
      parameters[kSecAttrTokenID] = kSecAttrTokenIDSecureEnclave
      own[kSecAttrAccessControl] = try control(flags)
    }
    parameters[kSecPrivateKeyAttrs] = own
    return try #require(SecKeyCreateRandomKey(parameters as CFDictionary, nil))
  }

  private func control(_ flags: SecAccessControlCreateFlags) throws -> SecAccessControl {
    try #require(
      SecAccessControlCreateWithFlags(nil, kSecAttrAccessibleWhenUnlockedThisDeviceOnly, flags, nil)
    )
  }

  private func storedKey() throws -> SecKey {
    var result: CFTypeRef?
    SecItemCopyMatching(query, &result)
    return try #require(result as? SecKey)
  }

  private func signingStatus(_ key: SecKey) -> OSStatus {
    var error: Unmanaged<CFError>?
    _ = SecKeyCreateSignature(key, .ecdsaSignatureMessageX962SHA256, message, &error)
    return OSStatus(error.map { CFErrorGetCode($0.takeRetainedValue()) } ?? 0)
  }

  private func expectRoundTrip(_ key: SecKey, sign: SecKeyAlgorithm, encrypt: SecKeyAlgorithm)
    throws
  {
    let half = try #require(SecKeyCopyPublicKey(key))
    let signature = try #require(SecKeyCreateSignature(storedKey(), sign, message, nil))
    #expect(SecKeyVerifySignature(half, sign, message, signature, nil))
    #expect(!SecKeyVerifySignature(half, sign, signature, signature, nil))
    let sealed = try #require(SecKeyCreateEncryptedData(half, encrypt, message, nil))
    #expect(SecKeyCreateDecryptedData(key, encrypt, sealed, nil) == message)
    #expect(SecKeyCreateDecryptedData(key, encrypt, signature, nil) == nil)
    #expect(!SecKeyIsAlgorithmSupported(half, .sign, sign))
  }

  @Test func aStoredCurveKeySignsDecryptsAndExports() throws {
    try TestPhone.run { _ throws in
      let key = try makeKey()
      try expectRoundTrip(
        key, sign: .ecdsaSignatureMessageX962SHA256,
        encrypt: .eciesEncryptionCofactorVariableIVX963SHA256AESGCM)
      let exported = try #require(SecKeyCopyExternalRepresentation(key, nil)) as Data
      let half = try #require(SecKeyCopyPublicKey(key))
      #expect(
        try P256.Signing.PrivateKey(x963Representation: exported).publicKey.x963Representation
          == SecKeyCopyExternalRepresentation(half, nil) as Data?)
      #expect(SecItemDelete([kSecValueRef: key] as CFDictionary) == errSecSuccess)
      #expect(SecItemCopyMatching(query, nil) == errSecItemNotFound)
    }
  }

  @Test func anRSAKeyWorksAndSurvivesExport() throws {
    try TestPhone.run { _ throws in
      let key = try makeKey(kSecAttrKeyTypeRSA, bits: 1024)
      let exported = try #require(SecKeyCopyExternalRepresentation(key, nil))
      let kind =
        [kSecAttrKeyType: kSecAttrKeyTypeRSA, kSecAttrKeyClass: kSecAttrKeyClassPrivate]
        as CFDictionary
      let imported = try #require(SecKeyCreateWithData(exported, kind, nil))
      #expect(SecKeyGetBlockSize(imported) == 128)
      try expectRoundTrip(
        imported, sign: .rsaSignatureMessagePSSSHA256, encrypt: .rsaEncryptionOAEPSHA256)
      try expectRoundTrip(
        imported, sign: .rsaSignatureMessagePKCS1v15SHA256, encrypt: .rsaEncryptionPKCS1)
      #expect(SecKeyCreateWithData(message, kind, nil) == nil)
    }
  }

  @Test func keyExchangeAgreesWithCryptoKit() throws {
    try TestPhone.run { _ throws in
      let key = try makeKey()
      let peer = P256.KeyAgreement.PrivateKey()
      let kind =
        [kSecAttrKeyType: kSecAttrKeyTypeEC, kSecAttrKeyClass: kSecAttrKeyClassPublic]
        as CFDictionary
      let half = try #require(
        SecKeyCreateWithData(peer.publicKey.x963Representation as CFData, kind, nil))
      let parameters = [SecKeyKeyExchangeParameter.requestedSize.rawValue: 40] as CFDictionary
      let result = SecKeyCopyKeyExchangeResult(
        key, .ecdhKeyExchangeStandardX963SHA256, half, parameters, nil)
      let exported = try #require(SecKeyCopyExternalRepresentation(key, nil)) as Data
      let expected = try peer.sharedSecretFromKeyAgreement(
        with: .init(x963Representation: exported.prefix(65))
      ).x963DerivedSymmetricKey(using: SHA256.self, sharedInfo: Data(), outputByteCount: 40)
      #expect(result as Data? == expected.data)
    }
  }

  @Test func anEnclaveKeyWorksButCannotBeExported() throws {
    try TestPhone.run { phone throws in
      let key = try makeKey(enclave: .privateKeyUsage)
      try expectRoundTrip(
        key, sign: .ecdsaSignatureMessageX962SHA256,
        encrypt: .eciesEncryptionStandardX963SHA256AESGCM)
      #expect(SecKeyCopyExternalRepresentation(key, nil) == nil)
      #expect((SecKeyCopyAttributes(key) as? [CFString: Any])?[kSecValueData] == nil)
      phone.device.lock()
      #expect(try SecKeyCopyPublicKey(storedKey()) != nil)
      #expect(signingStatus(key) == errSecInteractionNotAllowed)
    }
  }

  @Test func anEnclaveKeyPromptsAndDiesWithItsBiometry() throws {
    try TestPhone.run { phone throws in
      let key = try makeKey(enclave: [.privateKeyUsage, .biometryCurrentSet])
      phone.device.promptAnswer = .cancel
      #expect(signingStatus(key) == errSecUserCanceled)
      phone.device.promptAnswer = .approve
      #expect(signingStatus(key) == errSecSuccess)
      phone.device.store.apply(.biometryReenrolled)
      #expect(signingStatus(key) == errSecAuthFailed)
    }
  }

  @Test func anEnclaveBlobWorksOnlyOnItsDevice() throws {
    try TestPhone.run { phone throws in
      let made = try SecureEnclave.P256.Signing.PrivateKey()
      let key = try SecureEnclave.P256.Signing.PrivateKey(
        dataRepresentation: made.dataRepresentation)
      #expect(made.publicKey.isValidSignature(try key.signature(for: tag), for: tag))
      #expect(throws: (any Error).self) {
        try SecureEnclave.P256.Signing.PrivateKey(dataRepresentation: tag)
      }
      phone.device.store.apply(.restoreToNewDevice)
      #expect(throws: (any Error).self) { try key.signature(for: tag) }
    }
  }
}
