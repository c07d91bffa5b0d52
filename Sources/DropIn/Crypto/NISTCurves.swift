import Foundation

public protocol NISTCurve: Sendable {
  associatedtype Hash: HashFunction
  static var curve: EllipticCurve { get }
}

/// What a key is for. CryptoKit keeps the two kinds as distinct types.
public protocol NISTKeyUse: Sendable {
  associatedtype Curve: NISTCurve
}

public protocol NISTSigning: NISTKeyUse {}
public protocol NISTKeyAgreement: NISTKeyUse {}

extension NISTKeyUse {
  public typealias PrivateKey = NISTPrivateKey<Self>
  public typealias PublicKey = NISTPublicKey<Self>
}

extension NISTSigning {
  public typealias ECDSASignature = NISTSignature<Curve>
}

public enum P256: NISTCurve {
  public typealias Hash = SHA256
  public static let curve: EllipticCurve = .p256

  public enum Signing: NISTSigning { public typealias Curve = P256 }
  public enum KeyAgreement: NISTKeyAgreement { public typealias Curve = P256 }
}

public enum P384: NISTCurve {
  public typealias Hash = SHA384
  public static let curve: EllipticCurve = .p384

  public enum Signing: NISTSigning { public typealias Curve = P384 }
  public enum KeyAgreement: NISTKeyAgreement { public typealias Curve = P384 }
}

public enum P521: NISTCurve {
  public typealias Hash = SHA512
  public static let curve: EllipticCurve = .p521

  public enum Signing: NISTSigning { public typealias Curve = P521 }
  public enum KeyAgreement: NISTKeyAgreement { public typealias Curve = P521 }
}

public struct NISTSignature<Curve: NISTCurve>: OpaqueBytes {
  /// The integers r and s, each padded to the size of the curve.
  public let underlyingBytes: [UInt8]

  public init(rawRepresentation: some DataProtocol) throws {
    guard rawRepresentation.count == 2 * Curve.curve.byteCount else {
      throw CryptoKitError.incorrectParameterSize
    }
    underlyingBytes = Array(rawRepresentation)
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

  public var rawRepresentation: Data { Data(underlyingBytes) }

  public var derRepresentation: Data {
    let half = Curve.curve.byteCount
    let (r, s) = (underlyingBytes.prefix(half), underlyingBytes.suffix(half))
    return Data(DER.sequence(.integer(r), .integer(s)).bytes)
  }
}

extension NISTPrivateKey where Use: NISTSigning {
  public func signature(for digest: some Digest) throws -> NISTSignature<Use.Curve> {
    try NISTSignature(
      derRepresentation: Use.Curve.curve.sign(digest: digest.underlyingBytes, scalar: scalar))
  }

  public func signature(for data: some DataProtocol) throws -> NISTSignature<Use.Curve> {
    try signature(for: Use.Curve.Hash.hash(data: data))
  }
}

extension NISTPublicKey where Use: NISTSigning {
  public func isValidSignature(
    _ signature: NISTSignature<Use.Curve>, for digest: some Digest
  ) -> Bool {
    Use.Curve.curve.verify(
      Array(signature.derRepresentation), digest: digest.underlyingBytes, point: point)
  }

  public func isValidSignature(
    _ signature: NISTSignature<Use.Curve>, for data: some DataProtocol
  ) -> Bool {
    isValidSignature(signature, for: Use.Curve.Hash.hash(data: data))
  }
}

extension NISTPrivateKey where Use: NISTKeyAgreement {
  public func sharedSecretFromKeyAgreement(with other: NISTPublicKey<Use>) throws -> SharedSecret {
    guard let secret = Use.Curve.curve.agree(scalar: scalar, point: other.point) else {
      throw CryptoKitError.invalidParameter
    }
    return SharedSecret(underlyingBytes: secret)
  }
}
