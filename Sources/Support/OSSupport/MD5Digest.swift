import Foundation

#if canImport(CryptoKit)
  import CryptoKit
#else
  import CCrypto
#endif

/// MD5 from the system's library, for the names that Xcode and CocoaPods make with it.
package enum MD5Digest {
  package static func hex(_ text: String) -> String {
    let bytes = Array(text.utf8)
    #if canImport(CryptoKit)
      let digest = Array(Insecure.MD5.hash(data: bytes))
    #else
      var digest = [UInt8](repeating: 0, count: 16)
      EVP_Digest(bytes, bytes.count, &digest, nil, EVP_md5(), nil)
    #endif
    return digest.map { ($0 < 16 ? "0" : "") + String($0, radix: 16) }.joined()
  }
}
