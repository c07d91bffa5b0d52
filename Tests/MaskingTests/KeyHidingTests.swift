import Masking
import Testing

/// Each key is made up, and is put together here so that no scanner takes it for a real one.
@Suite struct KeyHidingTests {
  private let mask: Mask = Mask(secrets: [])

  @Test(arguments: [
    "sk_live_" + "MadeUp5Gt8Yh2Uj6Ik9Ol3Pa7Sd",
    "eyJ" + "hbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2lnbmVk",
    "9f86d081884c7d659a2feaa0c55ad015", "q7Zt2LmX9vKp4RbW8nYc", "XkQpZrTvBnMwLsJdHgFcYtRe",
    "u8Kz-Q2m_Xv9Lp4-Rb7Wn_Yc3Tq", "k3j9x7q2m8z4v6b1n5c0w2e8",
  ])
  func aKeyIsHiddenInALineAndInAMessage(key: String) {
    #expect(mask.hide("save(\"\(key)\", as: name)").text == "save(\"<secret>\", as: name)")
    #expect(mask.hide("Fatal error: bad key \(key)").text == "Fatal error: bad key <secret>")
  }

  @Test(arguments: [
    (#"start("3f2504e0-4f89-11d3-9a0c-0305e82c3301")"#, #"start("<secret>")"#),
    (#"key = "n4bQgYhM/fWWaL+qgxVrQFaO/TxsrC4Is0V1""#, #"key = "<secret>""#),
    (#"login(password: "hunter2!")"#, #"login(password: "<secret>")"#),
    (#""https://example.com/?key=q7Zt2LmX9vKp4RbW""#, #""https://example.com/?key=<secret>""#),
    ("https://ci:letmein@example.com/a.git", "https://ci:<secret>@example.com/a.git"),
    (#"PRIVATE KEY-----\nMIIE\nvQ==\n-----END"#, "PRIVATE KEY-----<secret>-----END"),
  ])
  func whatIsAroundItStays(text: String, shown: String) {
    #expect(mask.hide(text).text == shown)
  }

  @Test(arguments: [
    #"Keychain(service: "com.example.shop.session", accessGroup: "A1B2C3D4E5.com.example.shared")"#,
    #"defaults.set(true, forKey: "didMigrateOAuth2TokenToKeychainV3")"#,
    #"static let token = "authTokenV2"; let secret = "totp_seed_v2""#,
    #"let tag = "ECDSA_P256_SHA256_KEY_2024"; let name = "PBKDF2HMACSHA256Rounds""#,
    "query[kSecAttrAccessible] = kSecAttrAccessibleAfterFirstUnlockThisDeviceOnly",
    "/tmp/keydrill-on-1a2b3c4d-3F2504E0-4F89-11D3-9A0C-0305E82C3301/q7Zt2LmX9vKp4RbW8nYc/A.swift",
    "git fetch origin 70c626333bc9c20b6f1a357e09be3b687eccf27d",
    "com.example.shop/3F2504E0-4F89-11D3-9A0C-0305E82C3301", "\"é\u{301}\" 👍 \"\u{301}a\r\n",
  ])
  func namesStay(text: String) {
    #expect(mask.hide(text).text == text)
  }
}
