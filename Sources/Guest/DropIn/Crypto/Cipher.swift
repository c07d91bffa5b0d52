/// One of libcrypto's ciphers with its key and nonce.
struct Cipher {
  private let name: String
  private let key: [UInt8]
  private let nonce: [UInt8]

  static let tagByteCount: Int = 16

  private typealias Handle = LibCrypto.Handle
  private typealias Input = LibCrypto.Input
  private typealias Output = LibCrypto.Output
  private typealias Count = UnsafeMutablePointer<Int32>

  private static let find: LibCrypto.Find = LibCrypto.symbol("EVP_get_cipherbyname")
  private static let makeContext: LibCrypto.Make = LibCrypto.symbol("EVP_CIPHER_CTX_new")
  private static let start: @convention(c) (Handle, Handle, Handle, Input, Input, Int32) -> Int32 =
    LibCrypto.symbol("EVP_CipherInit_ex")
  private static let control: @convention(c) (Handle, Int32, Int32, Output) -> Int32 =
    LibCrypto.symbol("EVP_CIPHER_CTX_ctrl")
  private static let setPadding: @convention(c) (Handle, Int32) -> Int32 =
    LibCrypto.symbol("EVP_CIPHER_CTX_set_padding")
  private static let update: @convention(c) (Handle, Output, Count, Input, Int32) -> Int32 =
    LibCrypto.symbol("EVP_CipherUpdate")
  private static let finish: @convention(c) (Handle, Output, Count) -> Int32 =
    LibCrypto.symbol("EVP_CipherFinal_ex")
  private static let setNonceLength: Int32 = 0x9
  private static let getTag: Int32 = 0x10
  private static let setTag: Int32 = 0x11

  /// Nil for a key of the wrong size.
  static func aes(mode: String, key: [UInt8], nonce: [UInt8]) -> Cipher? {
    guard [16, 24, 32].contains(key.count) else { return nil }
    return Cipher(name: "aes-\(key.count * 8)-\(mode)", key: key, nonce: nonce)
  }

  static func gcm(key: [UInt8], nonce: [UInt8]) -> Cipher? {
    aes(mode: "gcm", key: key, nonce: nonce)
  }

  static func chaChaPoly(key: [UInt8], nonce: [UInt8]) -> Cipher? {
    key.count == 32 ? Cipher(name: "chacha20-poly1305", key: key, nonce: nonce) : nil
  }

  /// The ciphertext followed by the tag.
  func seal(_ message: [UInt8], authenticating header: [UInt8]) -> [UInt8] {
    withContext(encrypting: true, header: header) { context in
      var tag = [UInt8](repeating: 0, count: Self.tagByteCount)
      let ciphertext = process(message, in: context)
      let status = Self.control(context, Self.getTag, Int32(Self.tagByteCount), &tag)
      LibCrypto.require(ciphertext != nil && status == 1, name)
      return (ciphertext ?? []) + tag
    }
  }

  /// Nil when the tag at the end of `sealed` does not match.
  func open(_ sealed: [UInt8], authenticating header: [UInt8]) -> [UInt8]? {
    guard sealed.count >= Self.tagByteCount else { return nil }
    return withContext(encrypting: false, header: header) { context in
      var tag = Array(sealed.suffix(Self.tagByteCount))
      LibCrypto.require(
        Self.control(context, Self.setTag, Int32(Self.tagByteCount), &tag) == 1, name)
      return process(Array(sealed.dropLast(Self.tagByteCount)), in: context)
    }
  }

  /// For modes with no tag. It adds and removes no padding; nil unless `blocks` are whole.
  func transform(_ blocks: [UInt8], encrypting: Bool) -> [UInt8]? {
    withContext(encrypting: encrypting, header: nil) { context in
      _ = Self.setPadding(context, 0)
      return process(blocks, in: context)
    }
  }

  private func withContext<Value>(
    encrypting: Bool, header: [UInt8]?, _ body: (OpaquePointer) -> Value
  ) -> Value {
    guard let context = CryptoObject(Self.makeContext(), freedBy: "EVP_CIPHER_CTX_free") else {
      Runner.unsupported(name)
    }
    return context.use { context in
      var isReady = Self.start(context, Self.find(name), nil, nil, nil, encrypting ? 1 : 0) == 1
      if header != nil {
        isReady =
          isReady && Self.control(context, Self.setNonceLength, Int32(nonce.count), nil) == 1
      }
      isReady = isReady && Self.start(context, nil, nil, key, nonce, -1) == 1
      if let header, !header.isEmpty {
        var count: Int32 = 0
        isReady = isReady && Self.update(context, nil, &count, header, Int32(header.count)) == 1
      }
      LibCrypto.require(isReady, name)
      return body(context)
    }
  }

  private func process(_ input: [UInt8], in context: OpaquePointer) -> [UInt8]? {
    var output = [UInt8](repeating: 0, count: input.count + 32)
    var tail = [UInt8](repeating: 0, count: 32)
    var count: Int32 = 0
    var tailCount: Int32 = 0
    guard input.isEmpty || Self.update(context, &output, &count, input, Int32(input.count)) == 1,
      Self.finish(context, &tail, &tailCount) == 1
    else { return nil }
    return Array(output.prefix(Int(count)) + tail.prefix(Int(tailCount)))
  }
}
