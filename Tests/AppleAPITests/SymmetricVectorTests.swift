import DropIn
import Foundation
import Testing

/// Published vectors: NIST's Cryptographic Algorithm Validation Program (CAVP), and the RFCs named.
@MainActor struct SymmetricVectorTests {
  @Test func digestsMatchCAVPAndRFC1321() {
    let sha1 = hex("bf36ed5d74727dfd5d7854ec6b1d49468d8ee8aa")
    #expect(Insecure.SHA1.hash(data: hex("df4bd2")).data == sha1)
    let sha256 = hex("dff2e73091f6c05e528896c4c831b9448653dc2ff043528f6769437bc7b975c2")
    #expect(SHA256.hash(data: hex("b4190e")).data == sha256)
    let sha384 = hex(
      """
      e4ca4663dff189541cd026dcc056626419028774666f5b379b99f4887c7237bd
      bd3bea46d5388be0efc2d4b7989ab2c4
      """)
    #expect(SHA384.hash(data: hex("1fa4d5")).data == sha384)
    let sha512 = hex(
      """
      7952585e5330cb247d72bae696fc8a6b0f7d0804577e347d99bc1b11e52f3849
      85a428449382306a89261ae143c2f3fb613804ab20b42dc097e5bf4a96ef919b
      """)
    #expect(SHA512.hash(data: hex("0a55db")).data == sha512)
    var hasher = Insecure.MD5()
    hasher.update(data: Data("a".utf8))
    hasher.update(data: Data("bc".utf8))
    #expect(hasher.finalize().description == "MD5 digest: 900150983cd24fb0d6963f7d28e17f72")
  }

  @Test func hmacMatchesRFC4231() {
    let key = SymmetricKey(data: Data("Jefe".utf8))
    let message = Data("what do ya want for nothing?".utf8)
    let code = hex("5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843")
    #expect(Data(HMAC<SHA256>.authenticationCode(for: message, using: key)) == code)
    #expect(!HMAC<SHA256>.isValidAuthenticationCode(code, authenticating: Data(), using: key))
    var output = [UInt8](repeating: 0, count: Int(CC_SHA256_DIGEST_LENGTH))
    CCHmac(CCHmacAlgorithm(kCCHmacAlgSHA256), "Jefe", 4, Array(message), message.count, &output)
    #expect(Data(output) == code)
  }

  @Test func hkdfMatchesRFC5869() {
    let material = SymmetricKey(data: Data(repeating: 0x0b, count: 22))
    let salted = HKDF<SHA256>.deriveKey(
      inputKeyMaterial: material, salt: hex("000102030405060708090a0b0c"),
      info: hex("f0f1f2f3f4f5f6f7f8f9"), outputByteCount: 42)
    let first = hex(
      """
      3cb25f25faacd57a90434f64d0362f2a2d2d0a90cf1a5a4c5db02d56ecc4c5bf
      34007208d5b887185865
      """)
    #expect(salted.data == first)
    let third = hex(
      """
      8da4e775a563c18f715f802a063c5a31b8a11f5c5ee1879ec3454e5f3c738d2d
      9d201395faa4b61a96c8
      """)
    #expect(HKDF<SHA256>.deriveKey(inputKeyMaterial: material, outputByteCount: 42).data == third)
  }

  @Test func pbkdf2MatchesRFC6070() {
    var key = [UInt8](repeating: 0, count: 20)
    CCKeyDerivationPBKDF(
      CCPBKDFAlgorithm(kCCPBKDF2), "password", 8, "salt", 4,
      CCPseudoRandomAlgorithm(kCCPRFHmacAlgSHA1), 4096, &key, 20)
    #expect(Data(key) == hex("4b007901b765489abead49d926f721d065a429c1"))
  }

  @Test func gcmMatchesCAVP() throws {
    let key = SymmetricKey(
      data: hex("92e11dcdaa866f5ce790fd24501f92509aacf4cb8b1339d50c9c1240935dd08b"))
    let message = hex("2d71bcfa914e4ac045b2aa60955fad24")
    let header = hex("1e0889016f67601c8ebea4943bc23ad6")
    let combined = hex(
      "ac93a1a6145299bde902f21a 8995ae2e6df3dbf96fac7b7137bae67f eca5aa77d51d4a0a14d9c51e1da474ab")
    let nonce = try AES.GCM.Nonce(data: combined.prefix(12))
    #expect(
      try AES.GCM.seal(message, using: key, nonce: nonce, authenticating: header).combined
        == combined)
    let box = try AES.GCM.SealedBox(combined: combined)
    #expect(try AES.GCM.open(box, using: key, authenticating: header) == message)
    #expect(throws: CryptoKitError.authenticationFailure) { try AES.GCM.open(box, using: key) }
    #expect(throws: CryptoKitError.incorrectKeySize) {
      try AES.GCM.open(box, using: SymmetricKey(data: [1, 2, 3]))
    }
    #expect(throws: CryptoKitError.incorrectParameterSize) {
      try AES.GCM.SealedBox(combined: combined.prefix(27))
    }
  }

  @Test func chaChaPolyMatchesRFC8439() throws {
    let key = SymmetricKey(data: Data(0x80...0x9f))
    let header = hex("50515253c0c1c2c3c4c5c6c7")
    let text = """
      Ladies and Gentlemen of the class of '99: If I could offer you only one tip for the future, \
      sunscreen would be it.
      """
    let box = try ChaChaPoly.seal(
      Data(text.utf8), using: key, nonce: .init(data: hex("070000004041424344454647")),
      authenticating: header)
    #expect(box.tag == hex("1ae10b594f09e26a7e902ecbd0600691"))
    #expect(
      try ChaChaPoly.open(.init(combined: box.combined), using: key, authenticating: header)
        == Data(text.utf8))
  }

  @Test func cbcMatchesCAVPAndPads() {
    func crypt(_ operation: Int, _ input: Data, options: Int) -> Data? {
      var output = [UInt8](repeating: 0, count: 64)
      var count = 0
      let status = CCCrypt(
        CCOperation(operation), CCAlgorithm(kCCAlgorithmAES), CCOptions(options),
        Array(hex("1f8e4973953f3fb0bd6b16662e9a3c17")), kCCKeySizeAES128,
        Array(hex("2fe2b333ceda8f98f4a99b40d2cd34a8")), Array(input), input.count, &output, 64,
        &count)
      return status == kCCSuccess ? Data(output.prefix(count)) : nil
    }
    let plain = hex("45cf12964fc824ab76616ae2f4bf0822")
    #expect(crypt(kCCEncrypt, plain, options: 0) == hex("0f61c4d44c5147c03c195ad7e2cc12b2"))
    #expect(crypt(kCCEncrypt, plain.prefix(5), options: 0) == nil)
    let padded = crypt(kCCEncrypt, plain, options: kCCOptionPKCS7Padding) ?? Data()
    #expect(padded.count == 32)
    #expect(crypt(kCCDecrypt, padded, options: kCCOptionPKCS7Padding) == plain)
  }

  @Test func anEmptyMessageRoundTripsAndAKeyDoesNotPrint() throws {
    try TestPhone.run { _ throws in
      let key = SymmetricKey(size: .bits256)
      #expect(try AES.GCM.open(AES.GCM.seal(Data(), using: key), using: key).isEmpty)
      #expect(!"\(key)".contains { $0.isNumber })
    }
  }
}
