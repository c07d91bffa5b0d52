/// One of libcrypto's hash functions, and what is built directly on it.
public struct HashAlgorithm: Hashable, Sendable {
  let name: String
  let byteCount: Int
  let blockByteCount: Int

  static let md5: Self = Self(name: "MD5", byteCount: 16, blockByteCount: 64)
  static let sha1: Self = Self(name: "SHA1", byteCount: 20, blockByteCount: 64)
  static let sha224: Self = Self(name: "SHA224", byteCount: 28, blockByteCount: 64)
  static let sha256: Self = Self(name: "SHA256", byteCount: 32, blockByteCount: 64)
  static let sha384: Self = Self(name: "SHA384", byteCount: 48, blockByteCount: 128)
  static let sha512: Self = Self(name: "SHA512", byteCount: 64, blockByteCount: 128)

  private typealias Handle = LibCrypto.Handle
  private typealias Input = LibCrypto.Input
  private typealias Output = LibCrypto.Output

  private static let find: LibCrypto.Find = LibCrypto.symbol("EVP_get_digestbyname")
  private static let digest: @convention(c) (Input, Int, Output, Handle, Handle, Handle) -> Int32 =
    LibCrypto.symbol("EVP_Digest")
  private static let hmac:
    @convention(c) (Handle, Input, Int32, Input, Int, Output, Handle) -> Handle =
      LibCrypto.symbol("HMAC")
  private static let pbkdf2:
    @convention(c) (Input, Int32, Input, Int32, Int32, Handle, Int32, Output) -> Int32 =
      LibCrypto.symbol("PKCS5_PBKDF2_HMAC")

  func hash(_ message: [UInt8]) -> [UInt8] {
    var output = [UInt8](repeating: 0, count: byteCount)
    let status = Self.digest(message, message.count, &output, nil, Self.find(name), nil)
    LibCrypto.require(status == 1, name)
    return output
  }

  func authenticate(_ message: [UInt8], key: [UInt8]) -> [UInt8] {
    var output = [UInt8](repeating: 0, count: byteCount)
    let result = Self.hmac(
      Self.find(name), key, Int32(key.count), message, message.count, &output, nil)
    LibCrypto.require(result != nil, "HMAC-\(name)")
    return output
  }

  /// PBKDF2.
  func stretch(_ password: [UInt8], salt: [UInt8], rounds: Int32, count: Int) -> [UInt8] {
    var output = [UInt8](repeating: 0, count: count)
    let status = Self.pbkdf2(
      password, Int32(password.count), salt, Int32(salt.count), rounds, Self.find(name),
      Int32(count), &output)
    LibCrypto.require(status == 1, "PBKDF2-\(name)")
    return output
  }

  /// The second step of HKDF (RFC 5869).
  func expand(_ key: [UInt8], info: [UInt8], count: Int) -> [UInt8] {
    var output: [UInt8] = []
    while output.count < count {
      let previous = Array(output.suffix(byteCount))
      output += authenticate(previous + info + [UInt8(output.count / byteCount + 1)], key: key)
    }
    return Array(output.prefix(count))
  }

  /// The key derivation of ANSI X9.63.
  func deriveX963(_ secret: [UInt8], info: [UInt8], count: Int) -> [UInt8] {
    var output: [UInt8] = []
    while output.count < count {
      let counter = UInt32(output.count / byteCount + 1).bigEndian
      output += hash(secret + withUnsafeBytes(of: counter) { Array($0) } + info)
    }
    return Array(output.prefix(count))
  }
}
