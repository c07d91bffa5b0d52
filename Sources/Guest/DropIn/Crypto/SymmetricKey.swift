import Foundation

public enum CryptoKitError: Error, Hashable {
  case incorrectKeySize
  case incorrectParameterSize
  case authenticationFailure
  case underlyingCoreCryptoError(error: Int32)
  case wrapFailure
  case unwrapFailure
  case invalidParameter
}

public struct SymmetricKeySize: Sendable {
  public let bitCount: Int

  public static let bits128: SymmetricKeySize = SymmetricKeySize(bitCount: 128)
  public static let bits192: SymmetricKeySize = SymmetricKeySize(bitCount: 192)
  public static let bits256: SymmetricKeySize = SymmetricKeySize(bitCount: 256)

  public init(bitCount: Int) {
    precondition(bitCount > 0 && bitCount % 8 == 0, "a key is a whole number of bytes")
    self.bitCount = bitCount
  }
}

public struct SymmetricKey: OpaqueBytes, Equatable, CustomReflectable {
  public let underlyingBytes: [UInt8]

  public init<Bytes: ContiguousBytes>(data: Bytes) { underlyingBytes = data.byteArray }
  public init(size: SymmetricKeySize) { underlyingBytes = LibCrypto.randomBytes(size.bitCount / 8) }

  public var bitCount: Int { underlyingBytes.count * 8 }
  /// Printing a key shows none of it on a device either.
  public var customMirror: Mirror { Mirror(self, children: []) }
}

public struct SharedSecret: OpaqueBytes, Hashable, CustomStringConvertible {
  public let underlyingBytes: [UInt8]

  public var description: String { "SharedSecret: \(hexadecimal)" }

  public func hkdfDerivedSymmetricKey<Function: HashFunction>(
    using hashFunction: Function.Type, salt: some DataProtocol, sharedInfo: some DataProtocol,
    outputByteCount: Int
  ) -> SymmetricKey {
    HKDF<Function>.deriveKey(
      inputKeyMaterial: SymmetricKey(data: self), salt: salt, info: sharedInfo,
      outputByteCount: outputByteCount)
  }

  public func x963DerivedSymmetricKey<Function: HashFunction>(
    using hashFunction: Function.Type, sharedInfo: some DataProtocol, outputByteCount: Int
  ) -> SymmetricKey {
    SymmetricKey(
      data: Function.algorithm.deriveX963(
        underlyingBytes, info: Array(sharedInfo), count: outputByteCount))
  }
}
