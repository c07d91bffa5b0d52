/// A key behind libcrypto's EVP interface, which serves RSA and Curve25519.
struct LibraryKey {
  enum Kind: Int32 {
    case rsa = 6
    case x25519 = 1034
    case ed25519 = 1087
  }

  private let key: CryptoObject

  private typealias Handle = LibCrypto.Handle
  private typealias Input = LibCrypto.Input
  private typealias Output = LibCrypto.Output
  private typealias Count = UnsafeMutablePointer<Int>
  private typealias Transform = @convention(c) (Handle, Output, Count, Input, Int) -> Int32
  private typealias Verify = @convention(c) (Handle, Input, Int, Input, Int) -> Int32
  private typealias Export = @convention(c) (Handle, Output, Count) -> Int32

  /// Room for the result of any one operation, up to RSA with 16,384 bits.
  private static let outputLimit: Int = 2048

  /// RSA keys are PKCS #1 DER, and the others their raw 32 bytes.
  init?(_ kind: Kind, bytes: [UInt8], isPrivate: Bool) {
    typealias Raw = @convention(c) (Int32, Handle, Input, Int) -> Handle
    typealias Decode = @convention(c) (Int32, Handle, UnsafeMutablePointer<Input>, Int) -> Handle
    let pointer: Handle
    if kind == .rsa {
      let decode: Decode = LibCrypto.symbol(isPrivate ? "d2i_PrivateKey" : "d2i_PublicKey")
      pointer = bytes.withUnsafeBufferPointer {
        var cursor = $0.baseAddress
        return decode(kind.rawValue, nil, &cursor, $0.count)
      }
    } else {
      let make: Raw = LibCrypto.symbol("EVP_PKEY_new_raw_\(isPrivate ? "private" : "public")_key")
      pointer = make(kind.rawValue, nil, bytes, bytes.count)
    }
    guard let key = CryptoObject(pointer, freedBy: "EVP_PKEY_free") else { return nil }
    self.key = key
  }

  var rawPublicKey: [UInt8]? {
    let export: Export = LibCrypto.symbol("EVP_PKEY_get_raw_public_key")
    return key.use { key in Self.collect { export(key, $0, $1) } }
  }

  /// `operation` is `sign`, `encrypt` or `decrypt`; `settings` are libcrypto's named controls.
  func perform(_ operation: String, on input: [UInt8], settings: [(String, String)]) -> [UInt8]? {
    let transform: Transform = LibCrypto.symbol("EVP_PKEY_\(operation)")
    return withContext(for: operation, settings) { context in
      Self.collect { transform(context, $0, $1, input, input.count) }
    }
  }

  func verify(_ signature: [UInt8], digest: [UInt8], settings: [(String, String)]) -> Bool {
    let verify: Verify = LibCrypto.symbol("EVP_PKEY_verify")
    return withContext(for: "verify", settings) {
      verify($0, signature, signature.count, digest, digest.count)
    } == 1
  }

  func agree(with peer: LibraryKey) -> [UInt8]? {
    let setPeer: @convention(c) (Handle, Handle) -> Int32 =
      LibCrypto.symbol("EVP_PKEY_derive_set_peer")
    let derive: Export = LibCrypto.symbol("EVP_PKEY_derive")
    return withContext(for: "derive", []) { context in
      guard peer.key.use({ setPeer(context, $0) }) == 1 else { return nil }
      return Self.collect { derive(context, $0, $1) }
    }
  }

  func sign(message: [UInt8]) -> [UInt8]? {
    let sign: Transform = LibCrypto.symbol("EVP_DigestSign")
    return withMessageContext(for: "Sign") { context in
      Self.collect { sign(context, $0, $1, message, message.count) }
    }
  }

  func verify(_ signature: [UInt8], message: [UInt8]) -> Bool {
    let verify: Verify = LibCrypto.symbol("EVP_DigestVerify")
    return withMessageContext(for: "Verify") {
      verify($0, signature, signature.count, message, message.count)
    } == 1
  }

  private func withContext<Value>(
    for operation: String, _ settings: [(String, String)], _ body: (OpaquePointer) -> Value?
  ) -> Value? {
    let make: @convention(c) (Handle, Handle) -> Handle = LibCrypto.symbol("EVP_PKEY_CTX_new")
    let start: @convention(c) (Handle) -> Int32 = LibCrypto.symbol("EVP_PKEY_\(operation)_init")
    let set: @convention(c) (Handle, LibCrypto.Name, LibCrypto.Name) -> Int32 =
      LibCrypto.symbol("EVP_PKEY_CTX_ctrl_str")
    return CryptoObject(key.use { make($0, nil) }, freedBy: "EVP_PKEY_CTX_free")?.use { context in
      guard start(context) == 1 else { return nil }
      // From version 3.2 a bad padding gives random bytes unless this is off. Older ones refuse it.
      if operation == "decrypt" { _ = set(context, "rsa_pkcs1_implicit_rejection", "0") }
      for (name, value) in settings {
        LibCrypto.require(set(context, name, value) > 0, "\(name) \(value)")
      }
      return body(context)
    }
  }

  private func withMessageContext<Value>(
    for operation: String, _ body: (OpaquePointer) -> Value?
  ) -> Value? {
    let make: LibCrypto.Make = LibCrypto.symbol("EVP_MD_CTX_new")
    let start: @convention(c) (Handle, Handle, Handle, Handle, Handle) -> Int32 =
      LibCrypto.symbol("EVP_Digest\(operation)Init")
    return CryptoObject(make(), freedBy: "EVP_MD_CTX_free")?.use { context in
      key.use { start(context, nil, nil, nil, $0) == 1 ? body(context) : nil }
    }
  }

  private static func collect(_ write: (Output, Count) -> Int32) -> [UInt8]? {
    var output = [UInt8](repeating: 0, count: outputLimit)
    var count = outputLimit
    return write(&output, &count) == 1 ? Array(output.prefix(count)) : nil
  }
}
