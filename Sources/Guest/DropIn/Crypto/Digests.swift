import Foundation

public protocol Digest: CryptoValue, OpaqueBytes, Hashable, CustomStringConvertible, Sequence
where Iterator == Array<UInt8>.Iterator {
  static var algorithm: HashAlgorithm { get }
}

extension Digest {
  public static var byteCount: Int { algorithm.byteCount }

  public var description: String { "\(Self.algorithm.name) digest: \(hexadecimal)" }

  public static func == <Other: DataProtocol>(lhs: Self, rhs: Other) -> Bool {
    lhs.elementsEqual(rhs)
  }
}

/// `Digest`, under a name that the associated type does not hide.
public typealias DigestProtocol = Digest

public protocol HashFunction: Sendable {
  associatedtype Digest: DigestProtocol

  /// What has been fed in so far. Keeping it, and no C context, lets a hasher be copied.
  var pendingMessage: [UInt8] { get set }

  init()
}

extension HashFunction {
  static var algorithm: HashAlgorithm { Digest.algorithm }

  public static var byteCount: Int { algorithm.byteCount }
  public static var blockByteCount: Int { algorithm.blockByteCount }

  public static func hash(data: some DataProtocol) -> Digest {
    Digest(storage: Data(algorithm.hash(Array(data))))
  }

  public mutating func update(data: some DataProtocol) { pendingMessage += data }
  public mutating func update(bufferPointer: UnsafeRawBufferPointer) { update(data: bufferPointer) }
  public func finalize() -> Digest { Self.hash(data: pendingMessage) }
}
