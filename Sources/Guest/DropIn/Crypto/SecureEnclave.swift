import Foundation
import Wire

public enum SecureEnclave {
  public static var isAvailable: Bool { true }

  public enum P256 {
    public enum Signing {
      public struct PrivateKey: EnclavePrivateKey {
        public typealias Plain = EnclaveCurve.Signing.PrivateKey
        public let key: EnclaveKey
        public let publicKey: Plain.Half

        public init(key: EnclaveKey) throws {
          self.key = key
          publicKey = Plain.Half(storage: Data(try key.point()))
        }
      }
    }

    public enum KeyAgreement {
      public struct PrivateKey: EnclavePrivateKey {
        public typealias Plain = EnclaveCurve.KeyAgreement.PrivateKey
        public let key: EnclaveKey
        public let publicKey: Plain.Half

        public init(key: EnclaveKey) throws {
          self.key = key
          publicKey = Plain.Half(storage: Data(try key.point()))
        }
      }
    }
  }
}

/// `P256`, under a name that `SecureEnclave.P256` does not hide.
public typealias EnclaveCurve = P256

public protocol EnclavePrivateKey: Sendable {
  associatedtype Plain: NISTPrivateKey
  var key: EnclaveKey { get }

  init(key: EnclaveKey) throws
}

extension EnclavePrivateKey {
  public init(
    compactRepresentable: Bool = true, accessControl: DropIn.SecAccessControl? = nil,
    authenticationContext: LAContext? = nil
  ) throws {
    // CryptoKit's default is kSecAttrAccessibleAfterFirstUnlockThisDeviceOnly with no flags.
    let control = accessControl?.value ?? AccessControl(protection: "cku", flags: [])
    try self.init(
      key: .generate(
        control: control, compact: compactRepresentable, context: authenticationContext?.state))
  }

  public init(dataRepresentation: Data, authenticationContext: LAContext? = nil) throws {
    try self.init(
      key: EnclaveKey(blob: Array(dataRepresentation), context: authenticationContext?.state))
  }

  public var dataRepresentation: Data { Data(key.blob) }

  private func unwrapped() throws -> Plain { Plain(storage: Data(try key.scalar())) }
}

extension EnclavePrivateKey where Plain: NISTSigningKey {
  public func signature(for digest: some Digest) throws -> Plain.Half.Signature {
    try unwrapped().signature(for: digest)
  }

  public func signature(for data: some DataProtocol) throws -> Plain.Half.Signature {
    try unwrapped().signature(for: data)
  }
}

extension EnclavePrivateKey where Plain: NISTAgreementKey {
  public func sharedSecretFromKeyAgreement(with other: Plain.Half) throws -> SharedSecret {
    try unwrapped().sharedSecretFromKeyAgreement(with: other)
  }
}
