import Testing

@Test func entitlementsTakesTheBundleIDFromTheProject() throws {
  func file(_ groups: String) -> String {
    "<plist><dict><key>keychain-access-groups</key><array>\(groups)</array></dict></plist>"
  }
  let project = try Workspace([
    "old.entitlements": file("<string>$(AppIdentifierPrefix)com.acme.shop</string>"),
    "Shop/Shop.entitlements": file(""),
  ])
  let (old, new) = (project.path("old.entitlements"), project.path("Shop/Shop.entitlements"))
  let unknown = project.run("entitlements", old, new)
  #expect(unknown.code == .badInput && unknown.errors.contains("depends on the bundle id"))

  try project.write(
    """
    { rootObject = root; objects = {
      root = { isa = PBXProject; mainGroup = group; buildConfigurationList = list; targets = (app); };
      group = { isa = PBXGroup; children = (); };
      app = { isa = PBXNativeTarget; name = Shop; productType = com.apple.product-type.application;
        buildConfigurationList = list; buildPhases = (); };
      list = { isa = XCConfigurationList; buildConfigurations = (release); };
      release = { isa = XCBuildConfiguration; name = Release; buildSettings = {
        PRODUCT_BUNDLE_IDENTIFIER = com.acme.shop; CODE_SIGN_ENTITLEMENTS = Shop/Shop.entitlements; }; }; }; }
    """, to: "Shop.xcodeproj/project.pbxproj")
  let known = project.run("entitlements", old, new)
  #expect(known.code == .pass && known.output.contains("is that of the target Shop"))
  #expect(project.run("entitlements", old, new, "--app", "com.acme.other").code == .failed)
}
