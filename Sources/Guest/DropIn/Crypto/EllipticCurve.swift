/// One of libcrypto's NIST curves. Scalars are big-endian bytes, and points are in X9.63 form.
public struct EllipticCurve: Sendable {
  let bitCount: Int
  let objectIdentifier: [UInt8]
  private let libraryID: Int32

  static let p256: Self = Self(
    bitCount: 256, objectIdentifier: [0x2a, 0x86, 0x48, 0xce, 0x3d, 3, 1, 7], libraryID: 415)
  static let p384: Self = Self(
    bitCount: 384, objectIdentifier: [0x2b, 0x81, 4, 0, 0x22], libraryID: 715)
  static let p521: Self = Self(
    bitCount: 521, objectIdentifier: [0x2b, 0x81, 4, 0, 0x23], libraryID: 716)

  var byteCount: Int { (bitCount + 7) / 8 }
  var pointByteCount: Int { 1 + 2 * byteCount }

  private typealias Handle = LibCrypto.Handle
  private typealias Input = LibCrypto.Input
  private typealias Output = LibCrypto.Output

  private static let makeKey: @convention(c) (Int32) -> Handle =
    LibCrypto.symbol("EC_KEY_new_by_curve_name")
  private static let setScalar: @convention(c) (Handle, Input, Int) -> Int32 =
    LibCrypto.symbol("EC_KEY_oct2priv")
  private static let decodePoint: @convention(c) (Handle, Input, Int, Handle) -> Int32 =
    LibCrypto.symbol("EC_KEY_oct2key")
  private static let setPoint: @convention(c) (Handle, Handle) -> Int32 =
    LibCrypto.symbol("EC_KEY_set_public_key")
  private static let check: @convention(c) (Handle) -> Int32 = LibCrypto.symbol("EC_KEY_check_key")
  private static let group: LibCrypto.Get = LibCrypto.symbol("EC_KEY_get0_group")
  private static let scalar: LibCrypto.Get = LibCrypto.symbol("EC_KEY_get0_private_key")
  private static let point: LibCrypto.Get = LibCrypto.symbol("EC_KEY_get0_public_key")
  private static let makePoint: LibCrypto.Get = LibCrypto.symbol("EC_POINT_new")
  private static let multiply:
    @convention(c) (Handle, Handle, Handle, Handle, Handle, Handle) -> Int32 =
      LibCrypto.symbol("EC_POINT_mul")
  private static let encodePoint:
    @convention(c) (Handle, Handle, Int32, Output, Int, Handle) -> Int =
      LibCrypto.symbol("EC_POINT_point2oct")
  private static let sign:
    @convention(c) (Int32, Input, Int32, Output, UnsafeMutablePointer<UInt32>, Handle) -> Int32 =
      LibCrypto.symbol("ECDSA_sign")
  private static let verify: @convention(c) (Int32, Input, Int32, Input, Int32, Handle) -> Int32 =
    LibCrypto.symbol("ECDSA_verify")
  private static let agree: @convention(c) (Output, Int, Handle, Handle, Handle) -> Int32 =
    LibCrypto.symbol("ECDH_compute_key")

  func generate(compact: Bool = false) -> (scalar: [UInt8], point: [UInt8]) {
    while true {
      var scalar = LibCrypto.randomBytes(byteCount)
      scalar[0] >>= UInt8(byteCount * 8 - bitCount)
      guard let point = point(for: scalar) else { continue }
      if !compact || self.point(compact: x(of: point)) == point { return (scalar, point) }
    }
  }

  /// Nil when `scalar` is not a private key.
  func point(for scalar: [UInt8]) -> [UInt8]? { privateKey(scalar).map(encodedPoint) }

  /// The uncompressed form, or nil when `encoded` is not on the curve.
  func point(decoding encoded: [UInt8]) -> [UInt8]? { publicKey(encoded).map(encodedPoint) }

  /// Of the two points with this x, the compact form stands for the one with the smaller y.
  func point(compact x: [UInt8]) -> [UInt8]? {
    [2, 3].compactMap { point(decoding: [$0] + x) }.min { $0.lexicographicallyPrecedes($1) }
  }

  func x(of point: [UInt8]) -> [UInt8] { Array(point[1...byteCount]) }

  /// An ECDSA signature in DER.
  func sign(digest: [UInt8], scalar: [UInt8]) -> [UInt8] {
    var output = [UInt8](repeating: 0, count: 2 * byteCount + 16)
    var count: UInt32 = 0
    let status = privateKey(scalar)?.use {
      Self.sign(0, digest, Int32(digest.count), &output, &count, $0)
    }
    LibCrypto.require(status == 1, "ECDSA")
    return Array(output.prefix(Int(count)))
  }

  func verify(_ signature: [UInt8], digest: [UInt8], point: [UInt8]) -> Bool {
    publicKey(point)?.use {
      Self.verify(0, digest, Int32(digest.count), signature, Int32(signature.count), $0)
    } == 1
  }

  /// ECDH. Nil when `point` is not on the curve.
  func agree(scalar: [UInt8], point: [UInt8]) -> [UInt8]? {
    guard let mine = privateKey(scalar), let theirs = publicKey(point) else { return nil }
    var secret = [UInt8](repeating: 0, count: byteCount)
    let count = mine.use { mine in
      theirs.use { Self.agree(&secret, byteCount, Self.point($0), mine, nil) }
    }
    return count == byteCount ? secret : nil
  }

  private func emptyKey() -> CryptoObject {
    guard let key = CryptoObject(Self.makeKey(libraryID), freedBy: "EC_KEY_free") else {
      Runner.unsupported("P-\(bitCount), which this system's libcrypto lacks")
    }
    return key
  }

  private func privateKey(_ scalar: [UInt8]) -> CryptoObject? {
    let key = emptyKey()
    let isValid = key.use { key in
      guard scalar.count == byteCount, Self.setScalar(key, scalar, scalar.count) == 1,
        let point = CryptoObject(Self.makePoint(Self.group(key)), freedBy: "EC_POINT_free")
      else { return false }
      return point.use {
        Self.multiply(Self.group(key), $0, Self.scalar(key), nil, nil, nil) == 1
          && Self.setPoint(key, $0) == 1 && Self.check(key) == 1
      }
    }
    return isValid ? key : nil
  }

  private func publicKey(_ point: [UInt8]) -> CryptoObject? {
    let key = emptyKey()
    let isValid = key.use { point.count > 1 && Self.decodePoint($0, point, point.count, nil) == 1 }
    return isValid ? key : nil
  }

  private func encodedPoint(of key: CryptoObject) -> [UInt8] {
    var output = [UInt8](repeating: 0, count: pointByteCount)
    let uncompressed: Int32 = 4
    _ = key.use {
      Self.encodePoint(Self.group($0), Self.point($0), uncompressed, &output, pointByteCount, nil)
    }
    return output
  }
}
