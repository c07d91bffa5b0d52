import Foundation

public struct HashedAuthenticationCode<Function: HashFunction>: OpaqueBytes, Hashable, Sequence,
  CustomStringConvertible
{
  public typealias Iterator = Array<UInt8>.Iterator

  public let underlyingBytes: [UInt8]

  public var byteCount: Int { underlyingBytes.count }
  public var description: String { "HMAC with \(Function.self): \(hexadecimal)" }

  public static func == <Other: DataProtocol>(lhs: Self, rhs: Other) -> Bool {
    lhs.elementsEqual(rhs)
  }
}

public struct HMAC<Function: HashFunction>: Sendable {
  public typealias Key = SymmetricKey
  public typealias MAC = HashedAuthenticationCode<Function>

  private let key: SymmetricKey
  private var message: [UInt8] = []

  public init(key: SymmetricKey) { self.key = key }

  public mutating func update(data: some DataProtocol) { message += data }
  public func finalize() -> MAC { Self.authenticationCode(for: message, using: key) }

  public static func authenticationCode(
    for data: some DataProtocol, using key: SymmetricKey
  ) -> MAC {
    MAC(underlyingBytes: Function.algorithm.authenticate(Array(data), key: key.underlyingBytes))
  }

  public static func isValidAuthenticationCode(
    _ code: some ContiguousBytes, authenticating data: some DataProtocol, using key: SymmetricKey
  ) -> Bool {
    authenticationCode(for: data, using: key).underlyingBytes == code.byteArray
  }
}

public struct HKDF<Function: HashFunction>: Sendable {
  public static func deriveKey<Salt: DataProtocol, Info: DataProtocol>(
    inputKeyMaterial: SymmetricKey, salt: Salt = Data(), info: Info = Data(), outputByteCount: Int
  ) -> SymmetricKey {
    expand(
      pseudoRandomKey: extract(inputKeyMaterial: inputKeyMaterial, salt: salt), info: info,
      outputByteCount: outputByteCount)
  }

  public static func extract<Salt: DataProtocol>(
    inputKeyMaterial: SymmetricKey, salt: Salt?
  ) -> HashedAuthenticationCode<Function> {
    let key = SymmetricKey(data: salt.map { Array($0) } ?? [])
    return HMAC.authenticationCode(for: inputKeyMaterial.underlyingBytes, using: key)
  }

  public static func expand<Info: DataProtocol>(
    pseudoRandomKey: some ContiguousBytes, info: Info?, outputByteCount: Int
  ) -> SymmetricKey {
    SymmetricKey(
      data: Function.algorithm.expand(
        pseudoRandomKey.byteArray, info: info.map { Array($0) } ?? [], count: outputByteCount))
  }
}
