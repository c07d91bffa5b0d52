// swift-format-ignore-file

// As much of Apple's CryptoKit as keydrill itself uses.
import Foundation

public enum SHA256 {
  public struct Digest: Sequence {
    public func makeIterator() -> Array<UInt8>.Iterator { fatalError() }
  }

  public static func hash(data: some DataProtocol) -> Digest { Digest() }
}

public enum Insecure {
  public enum MD5 {
    public static func hash(data: some DataProtocol) -> SHA256.Digest { SHA256.Digest() }
  }
}
