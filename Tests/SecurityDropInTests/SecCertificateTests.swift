import Foundation
import Testing
import Wire

@testable import DropIn

@MainActor struct SecCertificateTests {
  /// A self-signed certificate from OpenSSL, and OpenSSL's SHA-1 of its public point.
  let der: Data
  let keyHash: Data

  init() throws {
    let text = """
      MIIBbjCCARSgAwIBAgIBBTAKBggqhkjOPQQDAjAWMRQwEgYDVQQDDAtleGFtcGxlLmNvbTAeFw0yNjEyMjUwNzE1
      MTZaFw0yNjEyMjYwNzE1MTZaMBYxFDASBgNVBAMMC2V4YW1wbGUuY29tMFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcD
      QgAEmWHlGdTIWa7oyTVQM0Rf2YD0zODbJ5y/m0GYVaG7sGZ6lMmxA53W6yhQGo9sgNlx2eo9fKv18a6IFaxF6eBX
      /aNTMFEwHQYDVR0OBBYEFHcVNFMRQCwhWHHLqOtlXWuSBlY/MB8GA1UdIwQYMBaAFHcVNFMRQCwhWHHLqOtlXWuS
      BlY/MA8GA1UdEwEB/wQFMAMBAf8wCgYIKoZIzj0EAwIDSAAwRQIgbJzrmtlomEPkL3B5FLakzilTjbbeacjbPspi
      h5+K0T0CIQCig2NZrx8+hon5lz6Ajl/e388H7Eze2Tvzdz5RBsn+ew==
      """
    der = try #require(Data(base64Encoded: text, options: .ignoreUnknownCharacters))
    keyHash = try #require(Data(base64Encoded: "dxU0UxFALCFYccuo62Vda5IGVj8="))
  }

  @Test func anIdentityIsStoredAsACertificateAndAKey() throws {
    connectFreshDevice()
    let certificate = try #require(SecCertificateCreateWithData(nil, der as CFData))
    let row: Attributes = [
      .keyClass: .integer(1), .applicationLabel: .data(SecretBytes(keyHash)),
      .valueData: .data(SecretBytes([1])),
    ]
    let key = SecKey(row: row, context: nil)
    let identity = try #require(SecIdentityCreate(nil, certificate, key))
    #expect(SecItemAdd([kSecValueRef: certificate] as CFDictionary, nil) == errSecSuccess)
    #expect(SecItemAdd([kSecValueRef: identity] as CFDictionary, nil) == errSecSuccess)
    #expect(SecItemAdd([kSecValueRef: identity] as CFDictionary, nil) == errSecDuplicateItem)

    var result: CFTypeRef?
    let query: [CFString: Any] = [
      kSecClass: kSecClassIdentity, kSecAttrLabel: "example.com", kSecReturnRef: true,
    ]
    #expect(SecItemCopyMatching(query as CFDictionary, &result) == errSecSuccess)
    let found = try #require(result as? SecIdentity)
    #expect(found.certificate == certificate && found.privateKey == key)
    #expect(SecItemDelete([kSecValueRef: key] as CFDictionary) == errSecSuccess)
    #expect(SecItemCopyMatching(query as CFDictionary, &result) == errSecItemNotFound)
  }

  @Test func aTruncatedCertificateIsRefused() {
    for length in der.indices {
      #expect(SecCertificateCreateWithData(nil, der.prefix(length) as CFData) == nil)
    }
  }

  @Test func anEnclaveKeyGivesAReferenceButNoData() throws {
    connectFreshDevice()
    let control = AccessControl(protection: "aku", flags: .privateKeyUsage)
    let blob = try #require(Runner.send(.wrapEnclaveKey(SecretBytes(1...32), control)).value)
    let key = SecKey(row: [.tokenID: .text("com.apple.setoken"), .valueData: blob], context: nil)
    #expect(SecItemAdd([kSecValueRef: key] as CFDictionary, nil) == errSecSuccess)
    var result: CFTypeRef?
    var query: [CFString: Any] = [kSecClass: kSecClassKey, kSecReturnData: true]
    #expect(SecItemCopyMatching(query as CFDictionary, &result) == errSecSuccess && result == nil)
    query[kSecReturnRef] = true
    SecItemCopyMatching(query as CFDictionary, &result)
    let attributes = try #require(result as? [CFString: Any])
    #expect(attributes[kSecValueData] == nil && attributes[kSecValueRef] as? SecKey == key)
  }
}
