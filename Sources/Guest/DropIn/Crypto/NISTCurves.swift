import Foundation

// Apps extend these types one by one, as Apple's sample code does, so none can be a typealias of
// a generic type. Their behaviour is in the protocols.

public enum P256: NISTCurve {
  public typealias Hash = SHA256
  public static let curve: EllipticCurve = .p256

  public enum Signing {
    public struct PrivateKey: NISTSigningKey {
      public typealias Half = PublicKey
      public let storage: Data

      public init(storage: Data) { self.storage = storage }
    }

    public struct PublicKey: NISTVerifyingKey {
      public typealias Signature = ECDSASignature
      public typealias Curve = P256
      public let storage: Data

      public init(storage: Data) { self.storage = storage }
    }

    public struct ECDSASignature: NISTSignature {
      public typealias Curve = P256
      public let storage: Data

      public init(storage: Data) { self.storage = storage }
    }
  }

  public enum KeyAgreement {
    public struct PrivateKey: NISTAgreementKey {
      public typealias Half = PublicKey
      public let storage: Data

      public init(storage: Data) { self.storage = storage }
    }

    public struct PublicKey: NISTPublicKey {
      public typealias Curve = P256
      public let storage: Data

      public init(storage: Data) { self.storage = storage }
    }
  }
}

public enum P384: NISTCurve {
  public typealias Hash = SHA384
  public static let curve: EllipticCurve = .p384

  public enum Signing {
    public struct PrivateKey: NISTSigningKey {
      public typealias Half = PublicKey
      public let storage: Data

      public init(storage: Data) { self.storage = storage }
    }

    public struct PublicKey: NISTVerifyingKey {
      public typealias Signature = ECDSASignature
      public typealias Curve = P384
      public let storage: Data

      public init(storage: Data) { self.storage = storage }
    }

    public struct ECDSASignature: NISTSignature {
      public typealias Curve = P384
      public let storage: Data

      public init(storage: Data) { self.storage = storage }
    }
  }

  public enum KeyAgreement {
    public struct PrivateKey: NISTAgreementKey {
      public typealias Half = PublicKey
      public let storage: Data

      public init(storage: Data) { self.storage = storage }
    }

    public struct PublicKey: NISTPublicKey {
      public typealias Curve = P384
      public let storage: Data

      public init(storage: Data) { self.storage = storage }
    }
  }
}

public enum P521: NISTCurve {
  public typealias Hash = SHA512
  public static let curve: EllipticCurve = .p521

  public enum Signing {
    public struct PrivateKey: NISTSigningKey {
      public typealias Half = PublicKey
      public let storage: Data

      public init(storage: Data) { self.storage = storage }
    }

    public struct PublicKey: NISTVerifyingKey {
      public typealias Signature = ECDSASignature
      public typealias Curve = P521
      public let storage: Data

      public init(storage: Data) { self.storage = storage }
    }

    public struct ECDSASignature: NISTSignature {
      public typealias Curve = P521
      public let storage: Data

      public init(storage: Data) { self.storage = storage }
    }
  }

  public enum KeyAgreement {
    public struct PrivateKey: NISTAgreementKey {
      public typealias Half = PublicKey
      public let storage: Data

      public init(storage: Data) { self.storage = storage }
    }

    public struct PublicKey: NISTPublicKey {
      public typealias Curve = P521
      public let storage: Data

      public init(storage: Data) { self.storage = storage }
    }
  }
}
