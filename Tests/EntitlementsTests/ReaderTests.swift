import AppleFormats
import Entitlements
import FormatSupport
import Foundation
import Testing

func entitlementsFile(_ groups: String..., appGroups: [String] = []) -> Data {
  PlistValue.dictionary([
    "keychain-access-groups": .array(groups.map(PlistValue.string)),
    "com.apple.security.application-groups": .array(appGroups.map(PlistValue.string)),
  ]).xmlPlist
}

@Suite struct EntitlementsReaderTests {
  private func read(
    _ data: Data, named name: String = "A.entitlements", app: String? = "com.a",
    _ variables: [String: String] = [:]
  ) throws -> AppEntitlements {
    let files = try Files([name: data])
    return try withExtendedLifetime(files) {
      try EntitlementsReader.read(files[name], team: "T", app: app, variables: variables)
    }
  }

  @Test func ordersGroupsAsIOSDoes() throws {
    let entries: PlistValue = [
      "com.apple.security.application-groups": ["group.a"],
      "keychain-access-groups": ["T.z", "T.b", "T.z"],
      "com.apple.developer.associated-application-identifier": ["T.mac"],
    ]
    #expect(try read(entries.xmlPlist).groups == ["T.z", "T.b", "T.mac", "T.com.a", "group.a"])
  }

  @Test func appliesTheDaemonsExceptions() throws {
    let mixed = try read((["keychain-access-groups": ["T.a", 1]] as PlistValue).xmlPlist)
    #expect(mixed.groups == ["T.com.a"] && mixed.notes.count == 1)
    let clip: PlistValue = [
      "com.apple.application-identifier": "S.clip",
      "com.apple.security.application-groups": ["group.a"],
      "com.apple.developer.on-demand-install-capable": true,
    ]
    #expect(try read(clip.xmlPlist).groups == ["S.clip"])
  }

  @Test(arguments: [
    ("$(AppIdentifierPrefix)$(CFBundleIdentifier)", "T.com.a"),
    ("${TeamIdentifierPrefix}$KIND.x", "T.Beta.x"),
    ("$(DEVELOPMENT_TEAM).$(ID_$(KIND))", "T.com.a.beta"),
    ("$(NAME:rfc1034identifier:lower)", "my-app"),
    ("a$(EMPTY)$(EMPTY:default=b)", "ab"),
  ])
  func expandsBuildVariables(text: String, expected: String) throws {
    let variables = [
      "KIND": "Beta", "ID_Beta": "$(PRODUCT_BUNDLE_IDENTIFIER).beta", "NAME": "My App", "EMPTY": "",
    ]
    #expect(try read(entitlementsFile(text), variables).groups.first == expected)
  }

  @Test func namesEveryUnknownVariableThatMatters() {
    let entries: PlistValue = [
      "keychain-access-groups": ["$(A)$(ID_$(B))"], "aps-environment": "$(UNUSED)",
    ]
    let message = failure { try read(entries.xmlPlist) }
    #expect(message.contains("A.entitlements:2: error: unknown build variables $(A), $(B)\n"))
    #expect(message.contains("-D A=VALUE -D B=VALUE"))
    #expect(
      failure { try read(entitlementsFile("$(CFBundleIdentifier)"), app: nil) }.contains("--app"))
    #expect(
      failure { try read(entitlementsFile("$(A)"), ["A": "$(B)", "B": "$(A)"]) }.contains(
        "by itself"))
  }

  @Test func refusesFilesThatWouldSeemToLoseNothing() {
    let profile: PlistValue = [
      "Entitlements": [:], "TeamIdentifier": ["T"], "TeamName": "A Person",
    ]
    for data in [profile.xmlPlist, Data([0x30, 0x82, 0x10]) + profile.xmlPlist] {
      let message = failure { try read(data) }
      #expect(message.contains("provisioning profile") && !message.contains("A Person"))
    }
    #expect(
      failure { try read((["CFBundleIdentifier": "a"] as PlistValue).xmlPlist) }.contains(
        "no entitlement"))
    #expect(failure { try read(Data(), named: "codesign.txt") }.contains("empty"))
    #expect(failure { try read(Executables.thin(), named: "A") }.contains("unsigned"))
  }

  @Test func readsEveryKindOfBundle() throws {
    func app(_ folder: String) -> [String: Data] {
      Executables.bundle(folder, id: "com.b", groups: ["shared"])
        .merging(Executables.bundle(folder + "/PlugIns/W.appex", id: "com.b.w")) { $1 }
        .merging(Executables.bundle(folder + "/Watch/X.app", id: "com.b.x")) { $1 }
        .merging(Executables.bundle(folder + "/Watch/X.app/Extensions/Y.appex", id: "com.b.x.y")) {
          $1
        }
    }
    let info: PlistValue = ["ApplicationProperties": ["ApplicationPath": "Applications/B.app"]]
    let files = try Files(
      app("B.app"), app("B.xcarchive/Products/Applications/B.app"),
      [
        "B.xcarchive/Info.plist": info.xmlPlist, "B.ipa": Zips.archive(app("Payload/B.app")),
        "B.zip": Zips.archive(app("B.app")),
      ])
    for name in ["B.app", "B.app/", "B.xcarchive", "B.ipa", "B.zip"] {
      let result = try EntitlementsReader.read(
        files[name], team: "IGNORED", app: "ignored", variables: [:])
      #expect(result.groups == ["TEAM000001.shared", "TEAM000001.com.b"])
      #expect(
        result.extensions?.map(\.path) == [
          "PlugIns/W.appex", "Watch/X.app", "Watch/X.app/Extensions/Y.appex",
        ])
    }
    let widget = try EntitlementsReader.read(
      files["B.app/PlugIns/W.appex"], team: nil, app: nil, variables: [:])
    #expect(widget.groups == ["TEAM000001.com.b.w"])

    try files.write(Data([1]), to: "B.app/PlugIns/W.appex/Main Code")
    let message = failure {
      try EntitlementsReader.read(files["B.app"], team: nil, app: nil, variables: [:])
    }
    #expect(message.hasSuffix("PlugIns/W.appex/Main Code: this is not a Mach-O executable"))
  }

  @Test func survivesMutationOfVariables() throws {
    let files = try Files()
    let inputs = ["$(AppIdentifierPrefix)${A:lower}.$A.$(B_$(A):default=x)".utf8Data]
    let (accepted, refused) = Mutator.run("variables", inputs: inputs) { data in
      let path = try files.write(entitlementsFile(String(decoding: data, as: UTF8.self)), to: "A")
      _ = try EntitlementsReader.read(
        path, team: "T", app: "a", variables: ["A": "a", "B_a": "$(A)$(A)"])
    }
    #expect(accepted > 0 && refused > 0)
  }
}
