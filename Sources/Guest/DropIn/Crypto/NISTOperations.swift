import Foundation

/// Its storage is the integers r and s, each padded to the size of the curve.
public protocol NISTSignature: CryptoValue, OpaqueBytes {
  associatedtype Curve: NISTCurve
}

extension NISTSignature {
  public init(rawRepresentation: some DataProtocol) throws {
    guard rawRepresentation.count == 2 * Curve.curve.byteCount else {
      throw CryptoKitError.incorrectParameterSize
    }
    self.init(storage: Data(rawRepresentation))
  }

  public init(derRepresentation: some DataProtocol) throws {
    guard let members = DER.members(ofSequence: Array(derRepresentation)), members.count == 2,
      let r = members[0].magnitude, let s = members[1].magnitude
    else { throw CryptoKitASN1Error.invalidASN1Object }
    let padded = [r, s].flatMap {
      [UInt8](repeating: 0, count: max(0, Curve.curve.byteCount - $0.count)) + $0
    }
    try self.init(rawRepresentation: padded)
  }

  public var rawRepresentation: Data { storage }

  public var derRepresentation: Data {
    let half = Curve.curve.byteCount
    return Data(DER.sequence(.integer(storage.prefix(half)), .integer(storage.suffix(half))).bytes)
  }
}

public protocol NISTSigningKey: NISTPrivateKey where Half: NISTVerifyingKey {}

extension NISTSigningKey {
  public func signature(for digest: some Digest) throws -> Half.Signature {
    let der = Half.Curve.curve.sign(digest: digest.underlyingBytes, scalar: underlyingBytes)
    return try Half.Signature(derRepresentation: der)
  }

  public func signature(for data: some DataProtocol) throws -> Half.Signature {
    try signature(for: Half.Curve.Hash.hash(data: data))
  }
}

public protocol NISTVerifyingKey: NISTPublicKey {
  associatedtype Signature: NISTSignature
}

extension NISTVerifyingKey {
  public func isValidSignature(_ signature: Signature, for digest: some Digest) -> Bool {
    Curve.curve.verify(
      Array(signature.derRepresentation), digest: digest.underlyingBytes, point: underlyingBytes)
  }

  public func isValidSignature(_ signature: Signature, for data: some DataProtocol) -> Bool {
    isValidSignature(signature, for: Curve.Hash.hash(data: data))
  }
}

public protocol NISTAgreementKey: NISTPrivateKey {}

extension NISTAgreementKey {
  public func sharedSecretFromKeyAgreement(with other: Half) throws -> SharedSecret {
    guard let secret = Half.Curve.curve.agree(scalar: underlyingBytes, point: other.underlyingBytes)
    else {
      throw CryptoKitError.invalidParameter
    }
    return SharedSecret(underlyingBytes: secret)
  }
}
