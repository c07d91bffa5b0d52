import Foundation

public enum Curve25519 {
  public enum Signing: Curve25519Use {}
  public enum KeyAgreement: Curve25519Use {}
}

public protocol Curve25519Use: Sendable {}

extension Curve25519Use {
  public typealias PrivateKey = Curve25519PrivateKey<Self>
  public typealias PublicKey = Curve25519PublicKey<Self>

  fileprivate static func key(_ bytes: Data, isPrivate: Bool) -> LibraryKey {
    let kind: LibraryKey.Kind = self == Curve25519.Signing.self ? .ed25519 : .x25519
    guard let key = LibraryKey(kind, bytes: Array(bytes), isPrivate: isPrivate) else {
      Runner.unsupported("\(kind), which this system's libcrypto refuses")
    }
    return key
  }

  fileprivate static func checked(_ bytes: some ContiguousBytes) throws -> Data {
    guard bytes.byteArray.count == 32 else { throw CryptoKitError.incorrectKeySize }
    return Data(bytes.byteArray)
  }
}

public struct Curve25519PublicKey<Use: Curve25519Use>: Sendable {
  public let rawRepresentation: Data
}

extension Curve25519PublicKey {
  public init<Bytes: ContiguousBytes>(rawRepresentation bytes: Bytes) throws {
    rawRepresentation = try Use.checked(bytes)
  }
}

public struct Curve25519PrivateKey<Use: Curve25519Use>: Sendable {
  public let rawRepresentation: Data

  public init() { rawRepresentation = Data(LibCrypto.randomBytes(32)) }

  public init(rawRepresentation bytes: some ContiguousBytes) throws {
    rawRepresentation = try Use.checked(bytes)
  }

  public var publicKey: Curve25519PublicKey<Use> {
    guard let bytes = Use.key(rawRepresentation, isPrivate: true).rawPublicKey else {
      Runner.unsupported("a Curve25519 public key, which this system's libcrypto refuses")
    }
    return Curve25519PublicKey(rawRepresentation: Data(bytes))
  }
}

extension Curve25519PrivateKey where Use == Curve25519.Signing {
  public func signature(for data: some DataProtocol) throws -> Data {
    guard let signature = Use.key(rawRepresentation, isPrivate: true).sign(message: Array(data))
    else { throw CryptoKitError.invalidParameter }
    return Data(signature)
  }
}

extension Curve25519PublicKey where Use == Curve25519.Signing {
  public func isValidSignature(_ signature: some DataProtocol, for data: some DataProtocol) -> Bool
  {
    Use.key(rawRepresentation, isPrivate: false).verify(Array(signature), message: Array(data))
  }
}

extension Curve25519PrivateKey where Use == Curve25519.KeyAgreement {
  public func sharedSecretFromKeyAgreement(
    with other: Curve25519PublicKey<Use>
  ) throws -> SharedSecret {
    let peer = Use.key(other.rawRepresentation, isPrivate: false)
    guard let secret = Use.key(rawRepresentation, isPrivate: true).agree(with: peer) else {
      throw CryptoKitError.invalidParameter
    }
    return SharedSecret(underlyingBytes: secret)
  }
}
