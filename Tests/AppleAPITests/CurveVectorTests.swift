import DropIn
import Foundation
import Testing

/// Published vectors: NIST's Cryptographic Algorithm Validation Program (CAVP), and the RFCs named.
@MainActor struct CurveVectorTests {
  private let scalar = hex("519b423d715f8b581f4fa8ee59f4771a5b44c8130b4e3eacca54a56dda72b464")

  @Test func ecdsaMatchesCAVP() throws {
    let message = hex(
      """
      5905238877c77421f73e43ee3da6f2d9e2ccad5fc942dcec0cbd25482935faaf
      416983fe165b1a045ee2bcd2e6dca3bdf46c4310a7461f9a37960ca672d3feb5
      473e253605fb1ddfd28065b53cb5858a8ad28175bf9bd386a5e471ea7a65c17c
      c934a9d791e91491eb3754d03799790fe2d308d16146d5c9b0d0debd97d79ce8
      """)
    let point = hex(
      """
      1ccbe91c075fc7f4f033bfa248db8fccd3565de94bbfb12f3c59ff46c271bf83
      ce4014c68811f9a21a1fdb2c0e6113e06db7ca93b7404e78dc7ccd5ca89a4ca9
      """)
    let raw = hex(
      """
      f3ac8061b514795b8843e3d6629527ed2afd6b1f6a555a7acabb5e6f79c8c2ac
      8bf77819ca05a6b2786c76262bf7371cef97b218e96f175a3ccdda2acc058903
      """)
    try TestPhone.run { _ throws in
      let key = try P256.Signing.PrivateKey(rawRepresentation: scalar)
      let signature = try P256.Signing.ECDSASignature(rawRepresentation: raw)
      #expect(key.publicKey.rawRepresentation == point)
      #expect(key.publicKey.isValidSignature(signature, for: message))
      #expect(!key.publicKey.isValidSignature(signature, for: message.dropLast()))
      #expect(
        key.publicKey.isValidSignature(
          try key.signature(for: SHA256.hash(data: message)), for: message))
    }
  }

  @Test func ecdhMatchesCAVP() throws {
    let theirs = hex(
      """
      5a3955c54a49645ed818f3774ea10971a1db88c370d8966c5a6e88234ed5d820
      03b13f0dad73f64532f42b8b2fa6d1450d9ab24896e95c24674298f2da07ccda
      """)
    let mine = hex("8087ab163864bfa81001c72f736b6d94e7612559ac4c847d06ba2171840684d6")
    let secret = try TestPhone.run { _ throws in
      try P256.KeyAgreement.PrivateKey(rawRepresentation: mine).sharedSecretFromKeyAgreement(
        with: .init(rawRepresentation: theirs))
    }
    #expect(secret.data == hex("0cb890a0dcc277c3dde0f91b4322a32e6365d7ec85316185d3286b4977849410"))
  }

  @Test func curve25519MatchesRFC7748AndRFC8032() throws {
    let mine = try Curve25519.KeyAgreement.PrivateKey(
      rawRepresentation: hex("a546e36bf0527c9d3b16154b82465edd62144c0ac1fc5a18506a2244ba449ac4"))
    let theirs = hex("e6db6867583030db3594c1a424b15f7c726624ec26b3353b10a903a6d0ab1c4c")
    #expect(
      try mine.sharedSecretFromKeyAgreement(with: .init(rawRepresentation: theirs)).data
        == hex("c3da55379de9c6908e94ea4df28d084f32eccf03491c71f754b4075577a28552"))
    let signer = try Curve25519.Signing.PrivateKey(
      rawRepresentation: hex("4ccd089b28ff96da9db6c346ec114e0f5b8a319f35aba624da8cf6ed4fb8a6fb"))
    let signature = hex(
      """
      92a009a9f0d4cab8720e820b5f642540a2b27b5416503f8fb3762223ebdb69da
      085ac1e43e15996e458f3613d0f11d8c387b2eaeb4302aeeb00d291612bb0c00
      """)
    #expect(try signer.signature(for: [0x72]) == signature)
    #expect(signer.publicKey.isValidSignature(signature, for: [0x72]))
    #expect(!signer.publicKey.isValidSignature(signature, for: [0x73]))
  }

  /// Made from the CAVP key with pyca/cryptography, following SecKey.h for ECIES.
  @Test func encodingsAndECIESMatchAnotherLibrary() throws {
    let pkcs8 = hex(
      """
      308187020100301306072a8648ce3d020106082a8648ce3d030107046d306b02
      01010420519b423d715f8b581f4fa8ee59f4771a5b44c8130b4e3eacca54a56d
      da72b464a144034200041ccbe91c075fc7f4f033bfa248db8fccd3565de94bbf
      b12f3c59ff46c271bf83ce4014c68811f9a21a1fdb2c0e6113e06db7ca93b740
      4e78dc7ccd5ca89a4ca9
      """)
    let publicKeyInfo = hex(
      """
      3059301306072a8648ce3d020106082a8648ce3d030107034200041ccbe91c07
      5fc7f4f033bfa248db8fccd3565de94bbfb12f3c59ff46c271bf83ce4014c688
      11f9a21a1fdb2c0e6113e06db7ca93b7404e78dc7ccd5ca89a4ca9
      """)
    let sealed = hex(
      """
      0426efcebd0ee9e34a669187e18b3a9122b2f733945b649cc9f9f921e9f9dad8
      1290238bde9cc7bb330d150c67704dd25ae7055205744b6f31bf4070745872d0
      e6b134a1803564628ba50c546413c97fed18edd5a437f5
      """)
    try TestPhone.run { _ throws in
      let key = try P256.Signing.PrivateKey(rawRepresentation: scalar)
      #expect(key.derRepresentation == pkcs8)
      #expect(key.publicKey.derRepresentation == publicKeyInfo)
      let kind = [kSecAttrKeyType: kSecAttrKeyTypeEC, kSecAttrKeyClass: kSecAttrKeyClassPrivate]
      let secKey = try #require(
        SecKeyCreateWithData(key.x963Representation as CFData, kind as CFDictionary, nil))
      let opened = SecKeyCreateDecryptedData(
        secKey, .eciesEncryptionCofactorVariableIVX963SHA256AESGCM, sealed as CFData, nil)
      #expect(opened as Data? == Data("sealed".utf8))
    }
  }

  @Test func everyRepresentationRoundTrips() throws {
    try TestPhone.run { _ throws in
      try roundTrip(P256.Signing.PrivateKey())
      try roundTrip(P384.KeyAgreement.PrivateKey())
      try roundTrip(P521.Signing.PrivateKey())
    }
  }

  @Test func anAppCanExtendEachKeyType() throws {
    func reloads<Key: Storable>(_ key: Key) throws -> Bool {
      try Key(rawRepresentation: key.rawRepresentation).rawRepresentation == key.rawRepresentation
    }
    try TestPhone.run { _ throws in
      #expect(try reloads(P256.Signing.PrivateKey()) && reloads(P384.Signing.PrivateKey()))
      #expect(try reloads(Curve25519.Signing.PrivateKey()))
      #expect(try reloads(Curve25519.KeyAgreement.PrivateKey()))
    }
  }

  @Test func whatIsNoKeyIsRefused() {
    TestPhone.run { _ in
      for bytes in [Data(count: 32), Data(repeating: 0xff, count: 32), scalar.prefix(16), Data()] {
        #expect(throws: CryptoKitError.self) {
          try P256.Signing.PrivateKey(rawRepresentation: bytes)
        }
        #expect(throws: CryptoKitError.self) {
          try P256.Signing.PublicKey(rawRepresentation: bytes + bytes)
        }
        #expect(throws: CryptoKitASN1Error.self) {
          try P256.Signing.PrivateKey(derRepresentation: bytes)
        }
      }
    }
  }

  @Test func keysAndSignaturesFollowTheSeed() throws {
    func signature(seed: UInt64) throws -> Data {
      try TestPhone.run(seed: seed) { _ in
        try P256.Signing.PrivateKey().signature(for: scalar).derRepresentation
      }
    }
    #expect(try signature(seed: 5) == signature(seed: 5))
    #expect(try signature(seed: 5) != signature(seed: 6))
  }

  private func roundTrip<Key: NISTPrivateKey>(_ key: Key) throws {
    let privateKeys: [Key] = try [
      .init(rawRepresentation: key.rawRepresentation),
      .init(x963Representation: key.x963Representation),
      .init(derRepresentation: key.derRepresentation),
      .init(pemRepresentation: key.pemRepresentation),
    ]
    #expect(privateKeys.allSatisfy { $0.rawRepresentation == key.rawRepresentation })
    let half = key.publicKey
    let publicKeys: [Key.Half] = try [
      .init(rawRepresentation: half.rawRepresentation),
      .init(pemRepresentation: half.pemRepresentation),
      .init(compressedRepresentation: half.compressedRepresentation),
      .init(compactRepresentation: #require(half.compactRepresentation)),
    ]
    #expect(publicKeys.allSatisfy { $0.x963Representation == half.x963Representation })
  }
}

/// Apps give each key type a conformance of their own, which a shared generic type would refuse.
private protocol Storable {
  init<Bytes: ContiguousBytes>(rawRepresentation: Bytes) throws
  var rawRepresentation: Data { get }
}

extension P256.Signing.PrivateKey: Storable {}
extension P384.Signing.PrivateKey: Storable {}
extension Curve25519.Signing.PrivateKey: Storable {}
extension Curve25519.KeyAgreement.PrivateKey: Storable {}
