import Foundation

public struct SHA256: HashFunction {
  public typealias Digest = SHA256Digest
  public var pendingMessage: [UInt8] = []

  public init() {}
}

public struct SHA256Digest: Digest {
  public static let algorithm: HashAlgorithm = .sha256
  public let storage: Data

  public init(storage: Data) { self.storage = storage }
}

public struct SHA384: HashFunction {
  public typealias Digest = SHA384Digest
  public var pendingMessage: [UInt8] = []

  public init() {}
}

public struct SHA384Digest: Digest {
  public static let algorithm: HashAlgorithm = .sha384
  public let storage: Data

  public init(storage: Data) { self.storage = storage }
}

public struct SHA512: HashFunction {
  public typealias Digest = SHA512Digest
  public var pendingMessage: [UInt8] = []

  public init() {}
}

public struct SHA512Digest: Digest {
  public static let algorithm: HashAlgorithm = .sha512
  public let storage: Data

  public init(storage: Data) { self.storage = storage }
}

public enum Insecure {
  public struct MD5: HashFunction {
    public typealias Digest = MD5Digest
    public var pendingMessage: [UInt8] = []

    public init() {}
  }

  public struct MD5Digest: Digest {
    public static let algorithm: HashAlgorithm = .md5
    public let storage: Data

    public init(storage: Data) { self.storage = storage }
  }

  public struct SHA1: HashFunction {
    public typealias Digest = SHA1Digest
    public var pendingMessage: [UInt8] = []

    public init() {}
  }

  public struct SHA1Digest: Digest {
    public static let algorithm: HashAlgorithm = .sha1
    public let storage: Data

    public init(storage: Data) { self.storage = storage }
  }
}
