import Foundation

#if canImport(CryptoKit)
  import CryptoKit
#else
  import CCrypto
#endif

/// SHA-256 from the system's library.
package enum SHA256Digest {
  /// For naming content. Never give it a secret.
  package static func hex(_ data: Data) -> String {
    bytes(data).map { ($0 < 16 ? "0" : "") + String($0, radix: 16) }.joined()
  }

  package static func bytes(_ data: Data) -> [UInt8] {
    #if canImport(CryptoKit)
      return Array(CryptoKit.SHA256.hash(data: data))
    #else
      var digest = [UInt8](repeating: 0, count: 32)
      _ = data.withUnsafeBytes {
        EVP_Digest($0.baseAddress, $0.count, &digest, nil, EVP_sha256(), nil)
      }
      return digest
    #endif
  }
}
