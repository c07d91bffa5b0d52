import Foundation

/// A key, signature, nonce or digest. It keeps `Data`, which prints only its size.
public protocol CryptoValue: Sendable {
  var storage: Data { get }

  /// Checks nothing: for the drop-in's own use.
  init(storage: Data)
}

extension CryptoValue {
  public var underlyingBytes: [UInt8] { Array(storage) }
}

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
