// swift-format-ignore-file: AlwaysUseLowerCamelCase

public typealias CCDigestPointer = UnsafeMutablePointer<UInt8>?

@discardableResult
public func CC_MD5(_ data: UnsafeRawPointer?, _ len: CC_LONG, _ md: CCDigestPointer)
  -> CCDigestPointer
{
  digest(.md5, data, len, md)
}

@discardableResult
public func CC_SHA1(_ data: UnsafeRawPointer?, _ len: CC_LONG, _ md: CCDigestPointer)
  -> CCDigestPointer
{
  digest(.sha1, data, len, md)
}

@discardableResult
public func CC_SHA224(_ data: UnsafeRawPointer?, _ len: CC_LONG, _ md: CCDigestPointer)
  -> CCDigestPointer
{
  digest(.sha224, data, len, md)
}

@discardableResult
public func CC_SHA256(_ data: UnsafeRawPointer?, _ len: CC_LONG, _ md: CCDigestPointer)
  -> CCDigestPointer
{
  digest(.sha256, data, len, md)
}

@discardableResult
public func CC_SHA384(_ data: UnsafeRawPointer?, _ len: CC_LONG, _ md: CCDigestPointer)
  -> CCDigestPointer
{
  digest(.sha384, data, len, md)
}

@discardableResult
public func CC_SHA512(_ data: UnsafeRawPointer?, _ len: CC_LONG, _ md: CCDigestPointer)
  -> CCDigestPointer
{
  digest(.sha512, data, len, md)
}

public func CCHmac(
  _ algorithm: CCHmacAlgorithm, _ key: UnsafeRawPointer?, _ keyLength: Int,
  _ data: UnsafeRawPointer?, _ dataLength: Int, _ macOut: UnsafeMutableRawPointer?
) {
  let hashes: [HashAlgorithm] = [.sha1, .md5, .sha256, .sha384, .sha512, .sha224]
  guard algorithm < hashes.count else { Runner.unsupported("CCHmac algorithm \(algorithm)") }
  copy(
    hashes[Int(algorithm)].authenticate(bytes(data, dataLength), key: bytes(key, keyLength)),
    to: macOut)
}

@discardableResult
public func CCKeyDerivationPBKDF(
  _ algorithm: CCPBKDFAlgorithm, _ password: UnsafePointer<CChar>?, _ passwordLen: Int,
  _ salt: UnsafePointer<UInt8>?, _ saltLen: Int,
  _ prf: CCPseudoRandomAlgorithm, _ rounds: UInt32, _ derivedKey: UnsafeMutablePointer<UInt8>?,
  _ derivedKeyLen: Int
) -> Int32 {
  let hashes: [HashAlgorithm] = [.sha1, .sha224, .sha256, .sha384, .sha512]
  guard algorithm == kCCPBKDF2, (1...hashes.count).contains(Int(prf)), password != nil, rounds > 0,
    derivedKey != nil, derivedKeyLen > 0
  else { return Int32(kCCParamError) }
  let key = hashes[Int(prf) - 1].stretch(
    bytes(password, passwordLen), salt: bytes(salt, saltLen), rounds: Int32(clamping: rounds),
    count: derivedKeyLen)
  copy(key, to: derivedKey)
  return Int32(kCCSuccess)
}

@discardableResult
public func CCRandomGenerateBytes(_ bytes: UnsafeMutableRawPointer?, _ count: Int) -> CCRNGStatus {
  guard bytes != nil || count == 0 else { return Int32(kCCParamError) }
  copy(LibCrypto.randomBytes(count), to: bytes)
  return Int32(kCCSuccess)
}

@discardableResult
public func CCCrypt(
  _ op: CCOperation, _ alg: CCAlgorithm, _ options: CCOptions, _ key: UnsafeRawPointer?,
  _ keyLength: Int, _ iv: UnsafeRawPointer?,
  _ dataIn: UnsafeRawPointer?, _ dataInLength: Int, _ dataOut: UnsafeMutableRawPointer?,
  _ dataOutAvailable: Int, _ dataOutMoved: UnsafeMutablePointer<Int>?
) -> CCCryptorStatus {
  guard alg == kCCAlgorithmAES else { Runner.unsupported("CCCrypt with a cipher other than AES") }
  let block = kCCBlockSizeAES128
  let pads = Int(options) & kCCOptionPKCS7Padding != 0
  let mode = Int(options) & kCCOptionECBMode != 0 ? "ecb" : "cbc"
  let nonce = iv == nil ? [UInt8](repeating: 0, count: block) : bytes(iv, block)
  guard let cipher = Cipher.aes(mode: mode, key: bytes(key, keyLength), nonce: nonce) else {
    return Int32(kCCKeySizeError)
  }
  var input = bytes(dataIn, dataInLength)
  if pads, op == kCCEncrypt {
    let count = block - input.count % block
    input += [UInt8](repeating: UInt8(count), count: count)
  }
  guard var output = cipher.transform(input, encrypting: op == kCCEncrypt) else {
    return Int32(kCCAlignmentError)
  }
  // CommonCrypto does not report bad padding, so the wrong key gives noise and success.
  if pads, op == kCCDecrypt, let count = output.last, count <= block {
    output.removeLast(Int(count))
  }
  dataOutMoved?.pointee = output.count
  guard output.count <= dataOutAvailable else { return Int32(kCCBufferTooSmall) }
  copy(output, to: dataOut)
  return Int32(kCCSuccess)
}

private func digest(
  _ hash: HashAlgorithm, _ data: UnsafeRawPointer?, _ count: CC_LONG, _ output: CCDigestPointer
) -> CCDigestPointer {
  copy(hash.hash(bytes(data, Int(count))), to: output)
  return output
}

private func bytes(_ start: UnsafeRawPointer?, _ count: Int) -> [UInt8] {
  Array(UnsafeRawBufferPointer(start: start, count: start == nil ? 0 : count))
}

private func copy(_ bytes: [UInt8], to output: UnsafeMutableRawPointer?) {
  output?.copyMemory(from: bytes, byteCount: bytes.count)
}
