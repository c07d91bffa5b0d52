import Foundation
import Wire

/// What a `SecKey` holds.
enum KeyMaterial {
  case curve(EllipticCurve, point: [UInt8], scalar: [UInt8]?)
  /// Both halves in PKCS #1 DER.
  case rsa(publicKey: [UInt8], privateKey: [UInt8]?)
  case enclave(EnclaveKey)

  static let curves: [EllipticCurve] = [.p256, .p384, .p521]
  static let rsaType: Int64 = 42
  static let curveType: Int64 = 73

  /// Reads an external representation. Nil when it is not a key of that type and class.
  init?(type: Int64?, isPrivate: Bool, bytes: [UInt8]) {
    switch type {
    case Self.curveType:
      let curve = Self.curves.first {
        bytes.count == $0.pointByteCount + (isPrivate ? $0.byteCount : 0)
      }
      guard let curve, let point = curve.point(decoding: Array(bytes.prefix(curve.pointByteCount)))
      else { return nil }
      let scalar = isPrivate ? Array(bytes.suffix(curve.byteCount)) : nil
      if let scalar, curve.point(for: scalar) == nil { return nil }
      self = .curve(curve, point: point, scalar: scalar)
    case Self.rsaType:
      let der = isPrivate ? bytes : Self.withoutPublicKeyInfo(bytes)
      guard let members = DER.members(ofSequence: der), members.count == (isPrivate ? 9 : 2),
        members.allSatisfy({ $0.tag == 0x02 })
      else { return nil }
      let first = isPrivate ? 1 : 0
      self = .rsa(
        publicKey: DER.sequence(members[first], members[first + 1]).bytes,
        privateKey: isPrivate ? der : nil)
    default:
      return nil
    }
  }

  init(_ key: SecKey) throws {
    let bytes = key.material?.exposed ?? []
    if key.attributes[.tokenID]?.bytes?.exposed.isEmpty == false {
      self = .enclave(EnclaveKey(blob: bytes, context: key.context))
      return
    }
    let isPrivate = key.attributes[.keyClass]?.keyNumber == 1
    guard
      let material = Self(
        type: key.attributes[.type]?.keyNumber, isPrivate: isPrivate, bytes: bytes)
    else { throw NSError(status: .decode) }
    self = material
  }

  static func generateRSA(bitCount: Int32) -> KeyMaterial? {
    typealias Handle = LibCrypto.Handle
    let makeKey: LibCrypto.Make = LibCrypto.symbol("RSA_new")
    let makeNumber: @convention(c) (LibCrypto.Input, Int32, Handle) -> Handle =
      LibCrypto.symbol("BN_bin2bn")
    let generate: @convention(c) (Handle, Int32, Handle, Handle) -> Int32 =
      LibCrypto.symbol("RSA_generate_key_ex")
    let encode: @convention(c) (Handle, UnsafeMutablePointer<LibCrypto.Output>) -> Int32 =
      LibCrypto.symbol("i2d_RSAPrivateKey")
    guard let key = CryptoObject(makeKey(), freedBy: "RSA_free"),
      let exponent = CryptoObject(makeNumber([1, 0, 1], 3, nil), freedBy: "BN_free"),
      key.use({ key in exponent.use { generate(key, bitCount, $0, nil) } }) == 1
    else { return nil }
    let der = [UInt8](unsafeUninitializedCapacity: Int(bitCount)) { buffer, count in
      var cursor = buffer.baseAddress
      count = max(0, Int(key.use { encode($0, &cursor) }))
    }
    return KeyMaterial(type: rsaType, isPrivate: true, bytes: der)
  }

  /// Nil for RSA.
  var curve: EllipticCurve? {
    switch self {
    case .curve(let curve, _, _): curve
    case .rsa: nil
    case .enclave: .p256
    }
  }

  var isPrivate: Bool {
    switch self {
    case .curve(_, _, let secret), .rsa(_, let secret): secret != nil
    case .enclave: true
    }
  }

  var bitCount: Int {
    guard case .rsa(let publicKey, _) = self else { return curve?.bitCount ?? 0 }
    let modulus = DER.members(ofSequence: publicKey)?.first?.magnitude ?? []
    return modulus.count * 8 - (modulus.first?.leadingZeroBitCount ?? 0)
  }

  /// What the keychain stores: the external representation, or an enclave's blob.
  var bytes: [UInt8] {
    switch self {
    case .curve(_, let point, let scalar): point + (scalar ?? [])
    case .rsa(let publicKey, let privateKey): privateKey ?? publicKey
    case .enclave(let key): key.blob
    }
  }

  func publicHalf() throws -> KeyMaterial {
    switch self {
    case .curve(let curve, let point, _): .curve(curve, point: point, scalar: nil)
    case .rsa(let publicKey, _): .rsa(publicKey: publicKey, privateKey: nil)
    case .enclave(let key): .curve(.p256, point: try key.point(), scalar: nil)
    }
  }

  /// The private scalar of a curve key, which for an enclave key is a call to the device.
  func scalar() throws -> [UInt8] {
    switch self {
    case .curve(_, _, let scalar?): return scalar
    case .enclave(let key): return try key.scalar()
    default: throw NSError(status: .param)
    }
  }

  func rsaKey() throws -> LibraryKey {
    try required(LibraryKey(.rsa, bytes: bytes, isPrivate: isPrivate))
  }

  /// iOS also takes an RSA public key that is wrapped as in a certificate.
  private static func withoutPublicKeyInfo(_ bytes: [UInt8]) -> [UInt8] {
    guard let members = DER.members(ofSequence: bytes), members.map(\.tag) == [0x30, 0x03] else {
      return bytes
    }
    return Array(members[1].content.dropFirst())
  }
}

extension StoredValue {
  /// Key attributes are numbers, which callers and constants also give as text.
  var keyNumber: Int64? {
    switch self {
    case .integer(let number): number
    case .real(let number): Int64(exactly: number)
    case .bool(let flag): flag ? 1 : 0
    case .string(let text): Int64(text.exposedText)
    default: nil
    }
  }
}

/// The value, or the error that Security gives for a request it cannot carry out.
func required<Value>(_ value: Value?) throws -> Value {
  guard let value else { throw NSError(status: .param) }
  return value
}

public typealias SecKeyErrorPointer = UnsafeMutablePointer<Unmanaged<CFError>?>?

/// Turns a thrown error into Security's convention: nil, and a retained error for the caller.
func reporting<Value>(to pointer: SecKeyErrorPointer, _ body: () throws -> Value) -> Value? {
  do {
    return try body()
  } catch {
    pointer?.pointee = Unmanaged.passRetained(error as NSError)
    return nil
  }
}
