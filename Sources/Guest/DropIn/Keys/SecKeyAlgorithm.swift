public enum SecKeyOperationType: Int, Sendable { case sign, verify, encrypt, decrypt, keyExchange }

public struct SecKeyAlgorithm: Hashable, Sendable {
  enum Scheme: Hashable, Sendable {
    case ecdsa(hashesInput: Bool)
    case rsaSignature(padding: String, hashesInput: Bool)
    case rsaEncryption(padding: String)
    /// The older variants use an initialisation vector of zeros.
    case ecies(derivesIV: Bool)
    case ecdh
  }

  let scheme: Scheme
  let hash: HashAlgorithm?

  private init(_ scheme: Scheme, _ hash: HashAlgorithm?) {
    self.scheme = scheme
    self.hash = hash
  }

  func suits(_ operation: SecKeyOperationType, _ key: KeyMaterial) -> Bool {
    let operations: [SecKeyOperationType]
    let needsCurve: Bool
    switch scheme {
    case .ecdsa: (operations, needsCurve) = ([.sign, .verify], true)
    case .rsaSignature: (operations, needsCurve) = ([.sign, .verify], false)
    case .rsaEncryption: (operations, needsCurve) = ([.encrypt, .decrypt], false)
    case .ecies: (operations, needsCurve) = ([.encrypt, .decrypt], true)
    case .ecdh: (operations, needsCurve) = ([.keyExchange], true)
    }
    let needsPrivateKey = operation != .verify && operation != .encrypt
    return operations.contains(operation) && needsCurve == (key.curve != nil)
      && needsPrivateKey == key.isPrivate
  }
}

extension SecKeyAlgorithm.Scheme {
  fileprivate static let ecdsaDigest: Self = .ecdsa(hashesInput: false)
  fileprivate static let ecdsaMessage: Self = .ecdsa(hashesInput: true)
  fileprivate static let pkcs1Digest: Self = .rsaSignature(padding: "pkcs1", hashesInput: false)
  fileprivate static let pkcs1Message: Self = .rsaSignature(padding: "pkcs1", hashesInput: true)
  fileprivate static let pssDigest: Self = .rsaSignature(padding: "pss", hashesInput: false)
  fileprivate static let pssMessage: Self = .rsaSignature(padding: "pss", hashesInput: true)
  fileprivate static let oaep: Self = .rsaEncryption(padding: "oaep")
  fileprivate static let zeroIV: Self = .ecies(derivesIV: false)
  fileprivate static let derivedIV: Self = .ecies(derivesIV: true)
}

// These curves have a cofactor of one, so each cofactor variant equals its standard one.
extension SecKeyAlgorithm {
  public static let ecdsaSignatureDigestX962: Self = Self(.ecdsaDigest, nil)
  public static let ecdsaSignatureDigestX962SHA1: Self = Self(.ecdsaDigest, .sha1)
  public static let ecdsaSignatureDigestX962SHA256: Self = Self(.ecdsaDigest, .sha256)
  public static let ecdsaSignatureDigestX962SHA384: Self = Self(.ecdsaDigest, .sha384)
  public static let ecdsaSignatureDigestX962SHA512: Self = Self(.ecdsaDigest, .sha512)
  public static let ecdsaSignatureMessageX962SHA1: Self = Self(.ecdsaMessage, .sha1)
  public static let ecdsaSignatureMessageX962SHA256: Self = Self(.ecdsaMessage, .sha256)
  public static let ecdsaSignatureMessageX962SHA384: Self = Self(.ecdsaMessage, .sha384)
  public static let ecdsaSignatureMessageX962SHA512: Self = Self(.ecdsaMessage, .sha512)

  public static let rsaSignatureDigestPKCS1v15SHA1: Self = Self(.pkcs1Digest, .sha1)
  public static let rsaSignatureDigestPKCS1v15SHA256: Self = Self(.pkcs1Digest, .sha256)
  public static let rsaSignatureDigestPKCS1v15SHA384: Self = Self(.pkcs1Digest, .sha384)
  public static let rsaSignatureDigestPKCS1v15SHA512: Self = Self(.pkcs1Digest, .sha512)
  public static let rsaSignatureMessagePKCS1v15SHA1: Self = Self(.pkcs1Message, .sha1)
  public static let rsaSignatureMessagePKCS1v15SHA256: Self = Self(.pkcs1Message, .sha256)
  public static let rsaSignatureMessagePKCS1v15SHA384: Self = Self(.pkcs1Message, .sha384)
  public static let rsaSignatureMessagePKCS1v15SHA512: Self = Self(.pkcs1Message, .sha512)
  public static let rsaSignatureDigestPSSSHA1: Self = Self(.pssDigest, .sha1)
  public static let rsaSignatureDigestPSSSHA256: Self = Self(.pssDigest, .sha256)
  public static let rsaSignatureDigestPSSSHA384: Self = Self(.pssDigest, .sha384)
  public static let rsaSignatureDigestPSSSHA512: Self = Self(.pssDigest, .sha512)
  public static let rsaSignatureMessagePSSSHA1: Self = Self(.pssMessage, .sha1)
  public static let rsaSignatureMessagePSSSHA256: Self = Self(.pssMessage, .sha256)
  public static let rsaSignatureMessagePSSSHA384: Self = Self(.pssMessage, .sha384)
  public static let rsaSignatureMessagePSSSHA512: Self = Self(.pssMessage, .sha512)

  public static let rsaEncryptionPKCS1: Self = Self(.rsaEncryption(padding: "pkcs1"), nil)
  public static let rsaEncryptionOAEPSHA1: Self = Self(.oaep, .sha1)
  public static let rsaEncryptionOAEPSHA256: Self = Self(.oaep, .sha256)
  public static let rsaEncryptionOAEPSHA384: Self = Self(.oaep, .sha384)
  public static let rsaEncryptionOAEPSHA512: Self = Self(.oaep, .sha512)

  public static let eciesEncryptionStandardX963SHA256AESGCM: Self = Self(.zeroIV, .sha256)
  public static let eciesEncryptionStandardVariableIVX963SHA256AESGCM: Self = Self(
    .derivedIV, .sha256)
  public static let eciesEncryptionStandardX963SHA384AESGCM: Self = Self(.zeroIV, .sha384)
  public static let eciesEncryptionStandardVariableIVX963SHA384AESGCM: Self = Self(
    .derivedIV, .sha384)
  public static let eciesEncryptionStandardX963SHA512AESGCM: Self = Self(.zeroIV, .sha512)
  public static let eciesEncryptionStandardVariableIVX963SHA512AESGCM: Self = Self(
    .derivedIV, .sha512)
  public static let eciesEncryptionCofactorX963SHA256AESGCM: Self = Self(.zeroIV, .sha256)
  public static let eciesEncryptionCofactorVariableIVX963SHA256AESGCM: Self = Self(
    .derivedIV, .sha256)
  public static let eciesEncryptionCofactorX963SHA384AESGCM: Self = Self(.zeroIV, .sha384)
  public static let eciesEncryptionCofactorVariableIVX963SHA384AESGCM: Self = Self(
    .derivedIV, .sha384)
  public static let eciesEncryptionCofactorX963SHA512AESGCM: Self = Self(.zeroIV, .sha512)
  public static let eciesEncryptionCofactorVariableIVX963SHA512AESGCM: Self = Self(
    .derivedIV, .sha512)

  public static let ecdhKeyExchangeStandard: Self = Self(.ecdh, nil)
  public static let ecdhKeyExchangeStandardX963SHA256: Self = Self(.ecdh, .sha256)
  public static let ecdhKeyExchangeStandardX963SHA384: Self = Self(.ecdh, .sha384)
  public static let ecdhKeyExchangeStandardX963SHA512: Self = Self(.ecdh, .sha512)
  public static let ecdhKeyExchangeCofactor: Self = Self(.ecdh, nil)
  public static let ecdhKeyExchangeCofactorX963SHA256: Self = Self(.ecdh, .sha256)
  public static let ecdhKeyExchangeCofactorX963SHA384: Self = Self(.ecdh, .sha384)
  public static let ecdhKeyExchangeCofactorX963SHA512: Self = Self(.ecdh, .sha512)
}
