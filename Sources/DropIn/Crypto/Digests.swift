import Foundation

/// Bytes that CryptoKit lets a caller borrow but not index.
public protocol OpaqueBytes: ContiguousBytes, Sendable {
  var underlyingBytes: [UInt8] { get }
}

extension OpaqueBytes {
  public func withUnsafeBytes<Value>(
    _ body: (UnsafeRawBufferPointer) throws -> Value
  ) rethrows -> Value {
    try underlyingBytes.withUnsafeBytes(body)
  }

  var hexadecimal: String {
    underlyingBytes.map { ($0 < 16 ? "0" : "") + String($0, radix: 16) }.joined()
  }
}

extension OpaqueBytes where Self: Sequence {
  public func makeIterator() -> Array<UInt8>.Iterator { underlyingBytes.makeIterator() }
}

public protocol Digest: OpaqueBytes, Hashable, CustomStringConvertible, Sequence
where Element == UInt8 {
  static var byteCount: Int { get }
}

extension Digest {
  public static func == <Other: DataProtocol>(lhs: Self, rhs: Other) -> Bool {
    lhs.elementsEqual(rhs)
  }
}

public struct HashDigest<Function: HashFunction>: Digest {
  public typealias Iterator = Array<UInt8>.Iterator

  public let underlyingBytes: [UInt8]

  public static var byteCount: Int { Function.algorithm.byteCount }

  public var description: String { "\(Function.algorithm.name) digest: \(hexadecimal)" }
}

public protocol HashFunction: Sendable {
  static var algorithm: HashAlgorithm { get }
  /// What has been fed in so far. Keeping it, and no C context, lets a hasher be copied.
  var pendingMessage: [UInt8] { get set }

  init()
}

extension HashFunction {
  public typealias Digest = HashDigest<Self>

  public static var byteCount: Int { algorithm.byteCount }
  public static var blockByteCount: Int { algorithm.blockByteCount }

  public static func hash(data: some DataProtocol) -> HashDigest<Self> {
    HashDigest(underlyingBytes: algorithm.hash(Array(data)))
  }

  public mutating func update(data: some DataProtocol) { pendingMessage += data }
  public mutating func update(bufferPointer: UnsafeRawBufferPointer) { update(data: bufferPointer) }
  public func finalize() -> HashDigest<Self> { Self.hash(data: pendingMessage) }
}

public struct SHA256: HashFunction {
  public static let algorithm: HashAlgorithm = .sha256
  public var pendingMessage: [UInt8] = []

  public init() {}
}

public struct SHA384: HashFunction {
  public static let algorithm: HashAlgorithm = .sha384
  public var pendingMessage: [UInt8] = []

  public init() {}
}

public struct SHA512: HashFunction {
  public static let algorithm: HashAlgorithm = .sha512
  public var pendingMessage: [UInt8] = []

  public init() {}
}

public enum Insecure {
  public struct MD5: HashFunction {
    public static let algorithm: HashAlgorithm = .md5
    public var pendingMessage: [UInt8] = []

    public init() {}
  }

  public struct SHA1: HashFunction {
    public static let algorithm: HashAlgorithm = .sha1
    public var pendingMessage: [UInt8] = []

    public init() {}
  }

  public typealias MD5Digest = HashDigest<MD5>
  public typealias SHA1Digest = HashDigest<SHA1>
}

public typealias SHA256Digest = HashDigest<SHA256>
public typealias SHA384Digest = HashDigest<SHA384>
public typealias SHA512Digest = HashDigest<SHA512>
