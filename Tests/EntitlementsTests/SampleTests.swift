import AppleFormats
import Entitlements
import FormatSupport
import Testing

@Suite(.enabled(if: Files.hasSamples)) struct EntitlementsSampleTests {
  private static let variables: [String: String] = [
    "BASE_BUNDLE_ID": "base", "BUNDLE_ID_PREFIX": "prefix", "ORGANIZATION_IDENTIFIER": "org",
    "APP_GROUP_ID": "group.id", "BUNDLE_ID_SUFFIX": "-DEBUG",
  ]
  private static let pass: String = "group.me.mssun.passforios"
  private static let valet: String = "T.com.squareup.Valet-macOS-Test-Host-App"

  private static let sources: [String: [String]] = [
    "bitwarden": ["T.base", "T.app", "group.base"],
    "cryptomator-new": ["T.org.cryptomator.ios", "T.app", "group.org.cryptomator.ios"],
    "cryptomator-old": ["T.com.setolabs.Cryptomator", "T.app", "group.com.setolabs.Cryptomator"],
    "icecubes-new": ["T.prefix.IceCubesApp", "T.app", "group.prefix.IceCubesApp"],
    "icecubes-old": ["T.com.thomasricouard.IceCubesApp", "T.app", "group.icecubesapps"],
    "keychainaccess-test-host": [
      "T.com.kishikawakatsumi.KeychainAccess.TestHost", "T.shared", "T.app",
    ],
    "netnewswire-new": ["T.org.NetNewsWire.iOS-DEBUG", "T.app", "group.id"],
    "netnewswire-old": ["T.org.NetNewsWire.iOS", "T.app", "group.org.NetNewsWire.iOS"],
    "netnewswire-widget-extension": ["T.org.NetNewsWire.iOS-DEBUG", "T.app", "group.id"],
    "passforios-autofill-extension": ["T." + pass, "T.app", pass],
    "passforios-new": ["T." + pass, "T.app", pass],
    "passforios-old": ["T.app", pass],
    "valet-macos-test-host": [valet, valet + "2", "T.app", "T.valet.test"],
  ]
  private static let signed: [String: [String]] = [
    "calsmoke-slot5-xml": ["FYD86LA7RE.sh.calaba.CalSmoke"],
    "deviceagent-slot5-xml": ["FYD86LA7RE.*"],
    "deviceagent-slot7-der": ["FYD86LA7RE.*"], "igoat-dict-form": ["TNAJ496RHB.OWASP.iGoat-Swift"],
  ]

  @Test(arguments: [("entitlements", sources), ("codesign", signed)])
  func everyFileGivesTheRightGroups(folder: String, expected: [String: [String]]) throws {
    var found: [String: [String]] = [:]
    for name in try InputFile.names(in: "\(Files.samples)/\(folder)") {
      found[String(name.prefix { $0 != "." })] = try EntitlementsReader.read(
        "\(Files.samples)/\(folder)/\(name)", team: "T", app: "app", variables: Self.variables
      ).groups
    }
    #expect(found == expected)
  }

  @Test func theTwoSlotsOfOneSignatureAgree() throws {
    let slots = try ["slot5-xml", "slot7-der"].map {
      try EntitlementsDocument(
        InputFile.contents("\(Files.samples)/codesign/deviceagent-\($0).blob")
      ).entries
    }
    #expect(slots[0]?.count == 3 && slots[0] == slots[1])
  }
}
