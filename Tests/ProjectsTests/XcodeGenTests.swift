import Basics
import FormatSupport
import Projects
import Testing

struct XcodeGenTests {
  private static let spec: String = """
    name: Shop
    include: [Kit/kit.yml]
    options: { bundleIdPrefix: com.example, deploymentTarget: { iOS: "16.0" } }
    configs: { Debug: debug, Staging: release, Store Release: release }
    settingGroups: { team: { DEVELOPMENT_TEAM: ABCDE12345 } }
    packages: { Lock: { github: owner/lock-box, exactVersion: 1.2.0 } }
    targets:
      Shop:
        templates: [App]
        templateAttributes: { group: shared }
        sources: [{ path: Code, excludes: ["**/*Mock.swift"] }, { path: Docs, type: folder }]
        dependencies: [{ target: Kit_iOS }, { package: Lock, product: Strongbox }]
        configFiles: { Store Release: Store.xcconfig }
        settings:
          groups: [team]
          configs: { release: { SWIFT_ACTIVE_COMPILATION_CONDITIONS: [$(inherited), SHIPPED] } }
        info: { path: Info.plist, properties: { Service: $(PRODUCT_BUNDLE_IDENTIFIER).auth } }
    targetTemplates:
      App:
        type: application
        platform: iOS
        entitlements:
          path: ${target_name}.entitlements
          properties: { keychain-access-groups: ["$(AppIdentifierPrefix)${group}"] }
    """

  private static func files(_ spec: String = spec) throws -> Files {
    let texts = [
      "project.yml": spec, "Store.xcconfig": "SWIFT_ACTIVE_COMPILATION_CONDITIONS = STORE",
      "Kit/kit.yml": "targets: { Kit: { type: framework, platform: [iOS, macOS], sources: Code } }",
      "Code/A.swift": "", "Code/Deep/AMock.swift": "", "Docs/B.swift": "", "Kit/Code/K.swift": "",
    ]
    return try Files(texts.mapValues(\.utf8Data))
  }

  private func workspace(_ files: Files) throws -> Workspace {
    try Workspace(#require(ProjectPath(files[""], in: ProjectTree())))
  }

  @Test func aSpecIsReadWhereNoProjectIsCommitted() throws {
    let files = try Self.files()
    let workspace = try workspace(files)
    let app = try workspace.target(named: nil)
    #expect(app.configuration == "Store Release")
    #expect(try files.relative(app.sources()) == ["code/a.swift"])
    #expect(try app.swiftSettings().defines == ["STORE", "SHIPPED"])
    #expect(try app.deploymentTarget() == OSVersion(16))
    #expect(try app.info()["Service"]?.string == "com.example.Shop.auth")
    #expect(try app.entitlements().groups == ["ABCDE12345.shared", "ABCDE12345.com.example.Shop"])
    let kit = try #require(workspace.libraries(for: app).first)
    #expect(try kit.moduleName == "Kit" && files.relative(kit.sources()) == ["kit/code/k.swift"])
    let lock = try #require(workspace.dependencies().first)
    #expect(lock.revision == "1.2.0" && lock.modules.contains("Strongbox"))
  }

  @Test(arguments: [
    ("Kit/kit.yml", "none.yml", ":2:", "is not there"), ("[App]", "[Ap]", ":9:", "no such target"),
    ("type: application", "templates: [App]", ":20:", "name each other"),
    ("[team]", "[teem]", ":15:", "not defined"), ("type: application", "", ":8:", "has no type"),
  ])
  func aMistakeHasItsLine(old: String, new: String, line: String, cause: String) throws {
    let files = try Self.files(Self.spec.replacing(old, with: new))
    let message = failure { try workspace(files) }
    #expect(message.contains("project.yml" + line) && message.contains(cause), "\(message)")
  }

  @Test func aDamagedSpecNeverTraps() throws {
    let files = try Self.files()
    let result = Mutator.run("project.yml", inputs: [Self.spec.utf8Data]) { data in
      let workspace = try Workspace(.project(files.write(data, to: "project.yml")))
      let app = try workspace.target(named: nil)
      _ = try (app.sources(), AppIdentity(app), workspace.dependencies())
    }
    #expect(result.accepted > 0 && result.refused > 0)
  }
}
