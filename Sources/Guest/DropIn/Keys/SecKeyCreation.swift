// swift-format-ignore-file: AlwaysUseLowerCamelCase

import Foundation
import Wire

public func SecKeyCreateRandomKey(_ parameters: CFDictionary, _ error: SecKeyErrorPointer)
  -> SecKey?
{
  reporting(to: error) { try generatePair(Attributes(secItem: parameters)).privateKey }
}

@discardableResult
public func SecKeyGeneratePair(
  _ parameters: CFDictionary, _ publicKey: UnsafeMutablePointer<SecKey?>?,
  _ privateKey: UnsafeMutablePointer<SecKey?>?
) -> OSStatus {
  do {
    let pair = try generatePair(Attributes(secItem: parameters))
    publicKey?.pointee = pair.publicKey
    privateKey?.pointee = pair.privateKey
    return errSecSuccess
  } catch {
    return OSStatus((error as NSError).code)
  }
}

public func SecKeyCreateWithData(
  _ keyData: CFData, _ attributes: CFDictionary, _ error: SecKeyErrorPointer
) -> SecKey? {
  reporting(to: error) {
    let given = Attributes(secItem: attributes)
    if given[.tokenID] != nil { Runner.unsupported("SecKeyCreateWithData with kSecAttrTokenID") }
    let material = KeyMaterial(
      type: given[.type]?.keyNumber, isPrivate: given[.keyClass]?.keyNumber == 1,
      bytes: Array(Data(referencing: keyData)))
    return try required(material).key()
  }
}

public func SecKeyCopyPublicKey(_ key: SecKey) -> SecKey? {
  try? KeyMaterial(key).publicHalf().key()
}

public func SecKeyCopyExternalRepresentation(_ key: SecKey, _ error: SecKeyErrorPointer) -> CFData?
{
  reporting(to: error) {
    let material = try KeyMaterial(key)
    if case .enclave = material { throw NSError(status: .unimplemented) }
    return NSData(data: Data(material.bytes))
  }
}

public func SecKeyCopyAttributes(_ key: SecKey) -> CFDictionary? {
  guard let material = try? KeyMaterial(key), var row = try? material.key().attributes else {
    return nil
  }
  if case .enclave = material {
    row[.valueData] = nil
    row[.accessControl] = key.attributes[.accessControl]
  }
  // Unlike the keychain, a key gives these two as the text constants.
  for name: AttributeKey in [.keyClass, .type] {
    row[name] = row[name]?.keyNumber.map { .text(String($0)) }
  }
  return StoredValue.row(row).object as? NSDictionary
}

public func SecKeyGetTypeID() -> CFTypeID { typeID(of: SecKey.self) }

public func SecKeyGetBlockSize(_ key: SecKey) -> Int {
  (((try? KeyMaterial(key).bitCount) ?? 0) + 7) / 8
}

/// Makes a pair, and adds each half that asks to be permanent, the public one first.
private func generatePair(_ given: Attributes) throws -> (privateKey: SecKey, publicKey: SecKey) {
  let privateRequest = request(for: .privateKeyAttributes, in: given)
  let material = try generate(privateRequest)
  var privateKey = try material.key(context: privateRequest.authenticationContext)
  if case .enclave = material {
    let row = privateKey.attributes.merging(privateRequest.filter { $0.key == .accessControl }) {
      $1
    }
    privateKey = SecKey(row: row, context: privateKey.context)
  }
  let publicKey = try material.publicHalf().key()
  var publicRequest = request(for: .publicKeyAttributes, in: given)
  publicRequest[.tokenID] = nil
  try store(publicKey, ifAskedBy: publicRequest)
  try store(privateKey, ifAskedBy: privateRequest)
  return (privateKey, publicKey)
}

/// The shared parameters, overridden by those for one half.
private func request(for half: AttributeKey, in given: Attributes) -> Attributes {
  let shared = given.filter { $0.key != .privateKeyAttributes && $0.key != .publicKeyAttributes }
  guard let own = given[half]?.asRow else { return shared }
  return shared.merging(own) { $1 }
}

private func generate(_ request: Attributes) throws -> KeyMaterial {
  let type = request[.type]?.keyNumber
  let bitCount = request[.keySizeInBits]?.keyNumber
  if let token = request[.tokenID] {
    guard token == .text(KeyMaterial.enclaveToken) else {
      Runner.unsupported("a key on a token other than the Secure Enclave")
    }
    guard type == KeyMaterial.curveType, bitCount ?? 256 == 256 else {
      throw NSError(status: .param)
    }
    return .enclave(
      try EnclaveKey.generate(
        control: request.enclaveControl, compact: false, context: request.authenticationContext))
  }
  if type == KeyMaterial.rsaType {
    guard let bitCount, (512...8192).contains(bitCount) else { throw NSError(status: .param) }
    return try required(KeyMaterial.generateRSA(bitCount: Int32(bitCount)))
  }
  guard type == KeyMaterial.curveType else { throw NSError(status: .param) }
  if bitCount == 192 || bitCount == 224 { Runner.unsupported("keys on P-192 and P-224") }
  let curve = try required(KeyMaterial.curves.first { Int64($0.bitCount) == bitCount })
  let key = curve.generate()
  return .curve(curve, point: key.point, scalar: key.scalar)
}

private func store(_ key: SecKey, ifAskedBy request: Attributes) throws {
  guard request[.isPermanent]?.keyNumber == 1 else { return }
  let fixed: [AttributeKey] = [.itemClass, .keyClass, .type, .keySizeInBits, .valueData]
  let chosen = request.filter { !fixed.contains($0.key) && !$0.key.asksForResult }
  let status = Runner.send(.add(key.attributes.merging(chosen) { $1 })).status
  if status != .success { throw NSError(status: status) }
}

extension KeyMaterial {
  static let enclaveToken: String = "com.apple.setoken"

  /// The key, with the attributes that Security derives from the material.
  fileprivate func key(context: AuthenticationContext? = nil) throws -> SecKey {
    let label = HashAlgorithm.sha1.hash(try publicHalf().bytes)
    var row: Attributes = [
      .itemClass: .text("keys"), .keyClass: .integer(isPrivate ? 1 : 0),
      .type: .integer(curve == nil ? Self.rsaType : Self.curveType),
      .keySizeInBits: .integer(Int64(bitCount)), .effectiveKeySize: .integer(Int64(bitCount)),
      .applicationLabel: .data(SecretBytes(label)), .valueData: .data(SecretBytes(bytes)),
      .isPermanent: .bool(true),
      .canSign: .bool(isPrivate), .canDecrypt: .bool(isPrivate), .canUnwrap: .bool(isPrivate),
      .canVerify: .bool(!isPrivate), .canEncrypt: .bool(!isPrivate), .canWrap: .bool(!isPrivate),
      .canDerive: .bool(isPrivate && curve != nil),
    ]
    if case .enclave = self { row[.tokenID] = .text(Self.enclaveToken) }
    return SecKey(row: row, context: context)
  }
}

extension Attributes {
  fileprivate var authenticationContext: AuthenticationContext? {
    guard case .authenticationContext(let context)? = self[.useAuthenticationContext] else {
      return nil
    }
    return context
  }

  fileprivate var enclaveControl: AccessControl {
    if case .accessControl(let control)? = self[.accessControl] { return control }
    let protection = self[.accessible]?.bytes.map(\.exposedText)
    return AccessControl(protection: protection ?? "aku", flags: .privateKeyUsage)
  }
}
