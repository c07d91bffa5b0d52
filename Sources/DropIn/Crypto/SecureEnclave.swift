import Foundation
import Wire

public enum SecureEnclave {
  public static var isAvailable: Bool { true }

  public enum P256 {
    public enum Signing { public typealias PrivateKey = EnclavePrivateKey<EnclaveCurve.Signing> }
    public enum KeyAgreement {
      public typealias PrivateKey = EnclavePrivateKey<EnclaveCurve.KeyAgreement>
    }
  }
}

/// `P256`, under a name that `SecureEnclave.P256` does not hide.
public typealias EnclaveCurve = P256

public struct EnclavePrivateKey<Use: NISTKeyUse>: Sendable, CustomReflectable {
  private let key: EnclaveKey
  public let publicKey: NISTPublicKey<Use>

  public init(
    compactRepresentable: Bool = true, accessControl: SecAccessControl? = nil,
    authenticationContext: LAContext? = nil
  ) throws {
    // CryptoKit's default is kSecAttrAccessibleAfterFirstUnlockThisDeviceOnly with no flags.
    key = try EnclaveKey.generate(
      control: accessControl?.value ?? AccessControl(protection: "cku", flags: []),
      compact: compactRepresentable, context: authenticationContext?.state)
    publicKey = NISTPublicKey(point: try key.point())
  }

  public init(dataRepresentation: Data, authenticationContext: LAContext? = nil) throws {
    key = EnclaveKey(blob: Array(dataRepresentation), context: authenticationContext?.state)
    publicKey = NISTPublicKey(point: try key.point())
  }

  public var dataRepresentation: Data { Data(key.blob) }
  public var customMirror: Mirror { Mirror(self, children: []) }

  private func unwrapped() throws -> NISTPrivateKey<Use> {
    try NISTPrivateKey(rawRepresentation: key.scalar())
  }
}

extension EnclavePrivateKey where Use: NISTSigning {
  public func signature(for digest: some Digest) throws -> NISTSignature<Use.Curve> {
    try unwrapped().signature(for: digest)
  }

  public func signature(for data: some DataProtocol) throws -> NISTSignature<Use.Curve> {
    try unwrapped().signature(for: data)
  }
}

extension EnclavePrivateKey where Use: NISTKeyAgreement {
  public func sharedSecretFromKeyAgreement(with other: NISTPublicKey<Use>) throws -> SharedSecret {
    try unwrapped().sharedSecretFromKeyAgreement(with: other)
  }
}
