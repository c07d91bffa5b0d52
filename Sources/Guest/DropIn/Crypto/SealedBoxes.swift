import Foundation

public enum AES {
  public enum GCM {
    public struct Nonce: CipherNonce {
      public let storage: Data

      public init(storage: Data) { self.storage = storage }
    }

    public struct SealedBox: Sendable {
      fileprivate let parts: SealedParts<Nonce>

      public var nonce: Nonce { parts.nonce }
      public var ciphertext: Data { parts.ciphertext }
      public var tag: Data { parts.tag }
      /// Nil for a nonce of unusual size, which `init(combined:)` could not split off again.
      public var combined: Data? { nonce.underlyingBytes.count == 12 ? parts.combined : nil }
    }

    public static func seal<Header: DataProtocol>(
      _ message: some DataProtocol, using key: SymmetricKey, nonce: Nonce? = nil,
      authenticating header: Header = Data()
    ) throws -> SealedBox {
      SealedBox(parts: try SealedParts(sealing: Array(message), key, nonce, Array(header)))
    }

    public static func open<Header: DataProtocol>(
      _ box: SealedBox, using key: SymmetricKey, authenticating header: Header = Data()
    ) throws -> Data {
      try box.parts.open(key, Array(header))
    }
  }
}

extension AES.GCM.SealedBox {
  public init(combined: some DataProtocol) throws { parts = try SealedParts(Array(combined)) }

  public init(nonce: AES.GCM.Nonce, ciphertext: some DataProtocol, tag: some DataProtocol) throws {
    parts = try SealedParts(nonce, ciphertext: Array(ciphertext), tag: Array(tag))
  }
}

public enum ChaChaPoly {
  public struct Nonce: CipherNonce {
    public let storage: Data

    public init(storage: Data) { self.storage = storage }
  }

  public struct SealedBox: Sendable {
    fileprivate let parts: SealedParts<Nonce>

    public var nonce: Nonce { parts.nonce }
    public var ciphertext: Data { parts.ciphertext }
    public var tag: Data { parts.tag }
    public var combined: Data { parts.combined }
  }

  public static func seal<Header: DataProtocol>(
    _ message: some DataProtocol, using key: SymmetricKey, nonce: Nonce? = nil,
    authenticating header: Header = Data()
  ) throws -> SealedBox {
    SealedBox(parts: try SealedParts(sealing: Array(message), key, nonce, Array(header)))
  }

  public static func open<Header: DataProtocol>(
    _ box: SealedBox, using key: SymmetricKey, authenticating header: Header = Data()
  ) throws -> Data {
    try box.parts.open(key, Array(header))
  }
}

extension ChaChaPoly.SealedBox {
  public init(combined: some DataProtocol) throws { parts = try SealedParts(Array(combined)) }

  public init(
    nonce: ChaChaPoly.Nonce, ciphertext: some DataProtocol, tag: some DataProtocol
  ) throws {
    parts = try SealedParts(nonce, ciphertext: Array(ciphertext), tag: Array(tag))
  }
}

public protocol CipherNonce: CryptoValue, OpaqueBytes, Sequence
where Iterator == Array<UInt8>.Iterator {}

extension CipherNonce {
  private static var isGCM: Bool { self == AES.GCM.Nonce.self }

  public init() { self.init(storage: Data(LibCrypto.randomBytes(12))) }

  public init(data: some DataProtocol) throws {
    guard Self.isGCM ? data.count >= 12 : data.count == 12 else {
      throw CryptoKitError.incorrectParameterSize
    }
    self.init(storage: Data(data))
  }

  fileprivate func cipher(_ key: SymmetricKey) throws -> Cipher {
    let make = Self.isGCM ? Cipher.gcm : Cipher.chaChaPoly
    guard let cipher = make(key.underlyingBytes, underlyingBytes) else {
      throw CryptoKitError.incorrectKeySize
    }
    return cipher
  }
}

private struct SealedParts<Nonce: CipherNonce>: Sendable {
  let nonce: Nonce
  /// The ciphertext followed by the tag.
  private let sealed: [UInt8]

  var ciphertext: Data { Data(sealed.dropLast(Cipher.tagByteCount)) }
  var tag: Data { Data(sealed.suffix(Cipher.tagByteCount)) }
  var combined: Data { Data(nonce.underlyingBytes + sealed) }

  init(_ combined: [UInt8]) throws {
    guard combined.count >= 12 + Cipher.tagByteCount else {
      throw CryptoKitError.incorrectParameterSize
    }
    nonce = try Nonce(data: combined.prefix(12))
    sealed = Array(combined.dropFirst(12))
  }

  init(_ nonce: Nonce, ciphertext: [UInt8], tag: [UInt8]) throws {
    guard tag.count == Cipher.tagByteCount else { throw CryptoKitError.incorrectParameterSize }
    self.nonce = nonce
    sealed = ciphertext + tag
  }

  init(
    sealing message: [UInt8], _ key: SymmetricKey, _ given: Nonce?, _ header: [UInt8]
  ) throws {
    nonce = given ?? Nonce()
    sealed = try nonce.cipher(key).seal(message, authenticating: header)
  }

  func open(_ key: SymmetricKey, _ header: [UInt8]) throws -> Data {
    guard let message = try nonce.cipher(key).open(sealed, authenticating: header) else {
      throw CryptoKitError.authenticationFailure
    }
    return Data(message)
  }
}
