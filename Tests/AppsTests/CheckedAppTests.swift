import Apps
import FormatSupport
import Testing

struct CheckedAppTests {
  private static func scheme(archiving configuration: String, target: String = "Shop") -> String {
    """
    <Scheme><BuildActionEntry buildForArchiving = "YES">
    <BuildableReference BlueprintName = "\(target)"/></BuildActionEntry>
    <ArchiveAction
      buildConfiguration = "\(configuration)"></ArchiveAction></Scheme>
    """
  }

  @Test(arguments: [
    (["Shop": "Store"], "Store"), (["Shop Staging": "Store"], "Release"),
    (["Shop": "Release", "Shop App Store": "Store"], "Store"), ([:], "Release"),
  ])
  func theConfigurationIsTheArchivedOne(schemes: [String: String], expected: String) throws {
    let box = try Sandbox(Sandbox.project(settings: "GROUP = $(CONFIGURATION)"))
    let folder = "Shop.xcodeproj/xcshareddata/xcschemes/"
    try box.write([folder + "A.xcscheme": Self.scheme(archiving: "Store", target: "Another")])
    for (name, configuration) in schemes {
      try box.write([folder + name + ".xcscheme": Self.scheme(archiving: configuration)])
    }
    let app = try box.app()
    #expect(app.configuration == expected && app.spec.configuration?.value == expected)
    #expect(app.client.groups.first == "TEAMID0000." + expected)
  }

  @Test func aPlainFoldersEntitlementsAndInfoCount() throws {
    let box = try Sandbox([
      "App/Vault.swift": "",
      "App/App.entitlements": Sandbox.entitlements("$(AppIdentifierPrefix)a"),
      "Pods/Other.entitlements": Sandbox.entitlements("b"),
      "Info.plist": "{ Service = \"$(PRODUCT_BUNDLE_IDENTIFIER).auth\"; }",
    ])
    let app = try box.app()
    #expect(app.spec.project?.value == app.path && app.hasKnownEntitlements)
    #expect(app.client.groups == ["TEAMID0000.a", "TEAMID0000.com.example.app"])
    #expect(app.spec.info["Service"] == .text("com.example.app.auth"))
  }

  @Test(arguments: [
    (["Examples/Wallet"], true, ["kit"]), (["./KitDemo"], true, ["kit"]),
    (["App/Contest"], true, ["Contest"]), (["./DemoBank"], false, ["DemoBank"]),
    (["a/Shop", "Samples/Cart"], false, ["Shop"]),
  ])
  func aLibraryIsChosenWhereTheAppsAreSamples(apps: [String], hasPackage: Bool, expected: [String])
    throws
  {
    let box = try Sandbox(hasPackage ? ["kit/Package.swift": ""] : [:])
    for parts in apps.map({ $0.split(separator: "/") }) {
      try box.write(Sandbox.project(String(parts[1]), in: "kit/" + parts[0]))
    }
    let found = try CheckedApp.all(box.choice("kit"), environment: box.environment)
    #expect(found.map(\.name) == expected)
  }

  @Test func aTuistProjectGetsTheCommandThatGeneratesIt() throws {
    let box = try Sandbox(["Project.swift": "import ProjectDescription", "Tuist/Package.swift": ""])
    #expect(failure { try box.app() }.contains("help: run: tuist generate"))
  }

  @Test func twoAppsAreBothFound() throws {
    let box = try Sandbox(Sandbox.project(in: "a"))
    try box.write(Sandbox.project("Admin", in: "b", id: "com.example.admin"))
    let apps = try CheckedApp.all(box.choice(), environment: box.environment)
    #expect(apps.map(\.name) == ["Shop", "Admin"])
    #expect(failure { try box.app() }.contains("use one of: Admin, Shop"))
  }
}
