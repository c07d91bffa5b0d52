import Foundation

public enum Curve25519 {
  public enum Signing {
    public struct PrivateKey: Curve25519Key {
      public let storage: Data

      public init(storage: Data) { self.storage = storage }
      public init() { storage = Data(LibCrypto.randomBytes(32)) }

      public var publicKey: PublicKey { PublicKey(storage: publicBytes(.ed25519)) }

      public func signature(for data: some DataProtocol) throws -> Data {
        guard let signature = key(.ed25519, isPrivate: true).sign(message: Array(data)) else {
          throw CryptoKitError.invalidParameter
        }
        return Data(signature)
      }
    }

    public struct PublicKey: Curve25519Key {
      public let storage: Data

      public init(storage: Data) { self.storage = storage }

      public func isValidSignature(_ signature: some DataProtocol, for data: some DataProtocol)
        -> Bool
      {
        key(.ed25519, isPrivate: false).verify(Array(signature), message: Array(data))
      }
    }
  }

  public enum KeyAgreement {
    public struct PrivateKey: Curve25519Key {
      public let storage: Data

      public init(storage: Data) { self.storage = storage }
      public init() { storage = Data(LibCrypto.randomBytes(32)) }

      public var publicKey: PublicKey { PublicKey(storage: publicBytes(.x25519)) }

      public func sharedSecretFromKeyAgreement(with other: PublicKey) throws -> SharedSecret {
        let peer = other.key(.x25519, isPrivate: false)
        guard let secret = key(.x25519, isPrivate: true).agree(with: peer) else {
          throw CryptoKitError.invalidParameter
        }
        return SharedSecret(underlyingBytes: secret)
      }
    }

    public struct PublicKey: Curve25519Key {
      public let storage: Data

      public init(storage: Data) { self.storage = storage }
    }
  }
}

public protocol Curve25519Key: CryptoValue {}

extension Curve25519Key {
  public init(rawRepresentation bytes: some ContiguousBytes) throws {
    guard bytes.byteArray.count == 32 else { throw CryptoKitError.incorrectKeySize }
    self.init(storage: Data(bytes.byteArray))
  }

  public var rawRepresentation: Data { storage }

  fileprivate func key(_ kind: LibraryKey.Kind, isPrivate: Bool) -> LibraryKey {
    guard let key = LibraryKey(kind, bytes: underlyingBytes, isPrivate: isPrivate) else {
      Runner.unsupported("\(kind), which this system's libcrypto refuses")
    }
    return key
  }

  fileprivate func publicBytes(_ kind: LibraryKey.Kind) -> Data {
    let bytes = key(kind, isPrivate: true).rawPublicKey
    LibCrypto.require(bytes != nil, "\(kind)")
    return Data(bytes ?? [])
  }
}
