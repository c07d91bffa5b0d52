import Foundation

public protocol NISTCurve: Sendable {
  associatedtype Hash: HashFunction
  static var curve: EllipticCurve { get }
}

/// Its storage is the point in X9.63 form.
public protocol NISTPublicKey: CryptoValue {
  associatedtype Curve: NISTCurve
}

extension NISTPublicKey {
  private static var curve: EllipticCurve { Curve.curve }
  private var point: [UInt8] { underlyingBytes }

  /// The DER that says "an elliptic-curve key on this curve".
  static var algorithm: DER {
    .sequence(
      .identifier([0x2a, 0x86, 0x48, 0xce, 0x3d, 2, 1]), .identifier(curve.objectIdentifier))
  }

  private init(_ given: [UInt8], byteCount: Int, decode: ([UInt8]) -> [UInt8]?) throws {
    guard given.count == byteCount else { throw CryptoKitError.incorrectParameterSize }
    guard let point = decode(given) else { throw CryptoKitError.invalidParameter }
    self.init(storage: Data(point))
  }

  public init(x963Representation bytes: some ContiguousBytes) throws {
    try self.init(bytes.byteArray, byteCount: Self.curve.pointByteCount) {
      $0.first == 4 ? Self.curve.point(decoding: $0) : nil
    }
  }

  public init(rawRepresentation bytes: some ContiguousBytes) throws {
    try self.init(x963Representation: [4] + bytes.byteArray)
  }

  public init(compressedRepresentation bytes: some ContiguousBytes) throws {
    try self.init(
      bytes.byteArray, byteCount: 1 + Self.curve.byteCount, decode: Self.curve.point(decoding:))
  }

  public init(compactRepresentation bytes: some ContiguousBytes) throws {
    try self.init(
      bytes.byteArray, byteCount: Self.curve.byteCount, decode: Self.curve.point(compact:))
  }

  public init(derRepresentation bytes: some RandomAccessCollection<UInt8>) throws {
    guard let members = DER.members(ofSequence: Array(bytes)), members.count == 2,
      members[0].bytes == Self.algorithm.bytes
    else { throw CryptoKitASN1Error.invalidASN1Object }
    try self.init(x963Representation: Array(members[1].content.dropFirst()))
  }

  public init(pemRepresentation text: String) throws {
    try self.init(derRepresentation: DER.contents(ofPEM: text, labels: ["PUBLIC KEY"]))
  }

  public var x963Representation: Data { Data(point) }
  public var rawRepresentation: Data { Data(point.dropFirst()) }
  public var derRepresentation: Data { Data(DER.sequence(Self.algorithm, .bitString(point)).bytes) }
  public var pemRepresentation: String { DER.pem(derRepresentation, label: "PUBLIC KEY") }

  public var compressedRepresentation: Data {
    Data([2 + point[point.count - 1] % 2] + Self.curve.x(of: point))
  }

  public var compactRepresentation: Data? {
    let x = Self.curve.x(of: point)
    return Self.curve.point(compact: x) == point ? Data(x) : nil
  }
}

/// Its storage is the scalar.
public protocol NISTPrivateKey: CryptoValue {
  associatedtype Half: NISTPublicKey
}

extension NISTPrivateKey {
  public init(compactRepresentable: Bool = true) {
    self.init(storage: Data(Half.Curve.curve.generate(compact: compactRepresentable).scalar))
  }

  public init(rawRepresentation bytes: some ContiguousBytes) throws {
    let scalar = bytes.byteArray
    guard scalar.count == Half.Curve.curve.byteCount else { throw CryptoKitError.incorrectKeySize }
    guard Half.Curve.curve.point(for: scalar) != nil else { throw CryptoKitError.invalidParameter }
    self.init(storage: Data(scalar))
  }

  public init(x963Representation bytes: some ContiguousBytes) throws {
    try self.init(
      rawRepresentation: Array(bytes.byteArray.dropFirst(Half.Curve.curve.pointByteCount)))
  }

  /// Takes PKCS #8, or the SEC 1 structure that it wraps.
  public init(derRepresentation bytes: some RandomAccessCollection<UInt8>) throws {
    var members = DER.members(ofSequence: Array(bytes)) ?? []
    if members.count >= 3, members[1].bytes == Half.algorithm.bytes {
      members = DER.members(ofSequence: members[2].content) ?? []
    }
    guard members.count >= 2, members[0].magnitude == [1], members[1].tag == 0x04 else {
      throw CryptoKitASN1Error.invalidASN1Object
    }
    try self.init(rawRepresentation: members[1].content)
  }

  public init(pemRepresentation text: String) throws {
    try self.init(
      derRepresentation: DER.contents(ofPEM: text, labels: ["PRIVATE KEY", "EC PRIVATE KEY"]))
  }

  public var publicKey: Half {
    Half(storage: Data(Half.Curve.curve.point(for: underlyingBytes) ?? []))
  }
  public var rawRepresentation: Data { storage }
  public var x963Representation: Data { publicKey.storage + storage }
  public var pemRepresentation: String { DER.pem(derRepresentation, label: "PRIVATE KEY") }

  public var derRepresentation: Data {
    let point = DER(tag: 0xa1, content: DER.bitString(publicKey.underlyingBytes).bytes)
    let key = DER.sequence(.integer([1]), .octetString(underlyingBytes), point)
    let algorithm = Half.algorithm
    return Data(DER.sequence(.integer([0]), algorithm, .octetString(key.bytes)).bytes)
  }
}
