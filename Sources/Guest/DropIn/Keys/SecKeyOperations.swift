// swift-format-ignore-file: AlwaysUseLowerCamelCase

import Foundation
import Wire

public struct SecKeyKeyExchangeParameter: RawRepresentable, Hashable, @unchecked Sendable {
  public let rawValue: CFString

  public init(rawValue: CFString) { self.rawValue = rawValue }

  public static let requestedSize: Self = Self(rawValue: "requestedSize")
  public static let sharedInfo: Self = Self(rawValue: "sharedInfo")
}

public func SecKeyIsAlgorithmSupported(
  _ key: SecKey, _ operation: SecKeyOperationType, _ algorithm: SecKeyAlgorithm
) -> Bool {
  (try? algorithm.material(of: key, for: operation)) != nil
}

public func SecKeyCreateSignature(
  _ key: SecKey, _ algorithm: SecKeyAlgorithm, _ dataToSign: CFData, _ error: SecKeyErrorPointer
) -> CFData? {
  reportingData(to: error) {
    let material = try algorithm.material(of: key, for: .sign)
    let digest = try algorithm.digest(of: dataToSign.byteList)
    if let curve = material.curve {
      return curve.sign(digest: digest, scalar: try material.scalar())
    }
    return try material.rsaKey().perform("sign", on: digest, settings: algorithm.rsaSettings)
  }
}

public func SecKeyVerifySignature(
  _ key: SecKey, _ algorithm: SecKeyAlgorithm, _ signedData: CFData, _ signature: CFData,
  _ error: SecKeyErrorPointer
) -> Bool {
  let verifyFailed = Status(-67_808)
  let verified: Bool? = reporting(to: error) {
    let material = try algorithm.material(of: key, for: .verify)
    let digest = try algorithm.digest(of: signedData.byteList)
    let isValid =
      try material.curve?.verify(signature.byteList, digest: digest, point: material.bytes)
      ?? material.rsaKey().verify(
        signature.byteList, digest: digest, settings: algorithm.rsaSettings)
    if !isValid { throw NSError(status: verifyFailed) }
    return true
  }
  return verified ?? false
}

public func SecKeyCreateEncryptedData(
  _ key: SecKey, _ algorithm: SecKeyAlgorithm, _ plaintext: CFData, _ error: SecKeyErrorPointer
) -> CFData? {
  reportingData(to: error) {
    let material = try algorithm.material(of: key, for: .encrypt)
    guard let curve = material.curve else {
      return try material.rsaKey()
        .perform("encrypt", on: plaintext.byteList, settings: algorithm.rsaSettings)
    }
    let sender = curve.generate()
    let secret = try required(curve.agree(scalar: sender.scalar, point: material.bytes))
    let cipher = try algorithm.eciesCipher(curve, secret: secret, senderPoint: sender.point)
    return sender.point + cipher.seal(plaintext.byteList, authenticating: [])
  }
}

public func SecKeyCreateDecryptedData(
  _ key: SecKey, _ algorithm: SecKeyAlgorithm, _ ciphertext: CFData, _ error: SecKeyErrorPointer
) -> CFData? {
  reportingData(to: error) {
    let material = try algorithm.material(of: key, for: .decrypt)
    let bytes = ciphertext.byteList
    guard let curve = material.curve else {
      return try material.rsaKey().perform("decrypt", on: bytes, settings: algorithm.rsaSettings)
    }
    let point = try required(curve.point(decoding: Array(bytes.prefix(curve.pointByteCount))))
    let secret = try required(curve.agree(scalar: material.scalar(), point: point))
    return try algorithm.eciesCipher(curve, secret: secret, senderPoint: point)
      .open(Array(bytes.dropFirst(point.count)), authenticating: [])
  }
}

public func SecKeyCopyKeyExchangeResult(
  _ privateKey: SecKey, _ algorithm: SecKeyAlgorithm, _ publicKey: SecKey,
  _ parameters: CFDictionary, _ error: SecKeyErrorPointer
) -> CFData? {
  reportingData(to: error) {
    let material = try algorithm.material(of: privateKey, for: .keyExchange)
    let point = try KeyMaterial(publicKey).publicHalf().bytes
    let secret = try required(material.curve?.agree(scalar: material.scalar(), point: point))
    guard let hash = algorithm.hash else { return secret }
    func parameter(_ name: SecKeyKeyExchangeParameter) -> StoredValue? {
      (parameters[name.rawValue] ?? parameters[name]).map { StoredValue(object: $0) }
    }
    guard let count = parameter(.requestedSize)?.keyNumber, count > 0 else { return nil }
    let info = parameter(.sharedInfo)?.bytes?.exposed ?? []
    return hash.deriveX963(secret, info: info, count: Int(count))
  }
}

/// As `reporting`, where no result means `errSecParam`.
private func reportingData(to error: SecKeyErrorPointer, _ body: () throws -> [UInt8]?) -> CFData? {
  reporting(to: error) { NSData(data: Data(try required(body()))) }
}

extension SecKeyAlgorithm {
  fileprivate func material(of key: SecKey, for use: SecKeyOperationType) throws -> KeyMaterial {
    let material = try KeyMaterial(key)
    return try required(suits(use, material) ? material : nil)
  }

  fileprivate func digest(of input: [UInt8]) throws -> [UInt8] {
    guard let hash else { return input }
    switch scheme {
    case .ecdsa(hashesInput: true), .rsaSignature(_, hashesInput: true): return hash.hash(input)
    default: return try required(input.count == hash.byteCount ? input : nil)
    }
  }

  fileprivate var rsaSettings: [(String, String)] {
    let name = hash?.name ?? ""
    switch scheme {
    case .rsaSignature("pss", _):
      return [("rsa_padding_mode", "pss"), ("digest", name), ("rsa_pss_saltlen", "digest")]
    case .rsaSignature: return [("digest", name)]
    case .rsaEncryption("oaep"): return [("rsa_padding_mode", "oaep"), ("rsa_oaep_md", name)]
    default: return []
    }
  }

  /// As SecKey.h describes it: X9.63 over the sender's point, then AES-GCM with a 16-byte IV.
  fileprivate func eciesCipher(
    _ curve: EllipticCurve, secret: [UInt8], senderPoint: [UInt8]
  ) throws -> Cipher {
    let keyCount = curve.bitCount > 256 ? 32 : 16
    let derived = try required(hash).deriveX963(secret, info: senderPoint, count: keyCount + 16)
    let nonce = derived.suffix(16).map { scheme == .ecies(derivesIV: true) ? $0 : 0 }
    return try required(Cipher.gcm(key: Array(derived.prefix(keyCount)), nonce: nonce))
  }
}

extension NSData {
  fileprivate var byteList: [UInt8] { Array(Data(referencing: self)) }
}
