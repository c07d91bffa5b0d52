import Apps
import FormatSupport
import Foundation
import OSSupport
import Testing

/// A folder in which a test makes projects and repositories.
struct Sandbox {
  let files: Files
  var environment: [String: String]

  init(_ texts: [String: String] = [:]) throws {
    files = try Files(texts.mapValues(\.utf8Data))
    environment = [
      "PATH": ProcessInfo.processInfo.environment["PATH"] ?? "", "HOME": files[".home"],
      "GIT_CONFIG_NOSYSTEM": "1",
    ]
  }

  /// A project with one app, whose keychain group and bundle id come from Config/App.xcconfig.
  static func project(
    _ name: String = "Shop", in folder: String = ".", id: String = "com.example.shop",
    settings: String = "GROUP = one"
  ) -> [String: String] {
    let pbxproj = """
      { rootObject = P; objects = {
      P = { isa = PBXProject; mainGroup = G; buildConfigurationList = L; targets = (APP); };
      G = { isa = PBXGroup; children = (CODE, BASE); };
      CODE = { isa = PBXFileSystemSynchronizedRootGroup; path = Code; };
      BASE = { isa = PBXFileReference; path = Config/App.xcconfig; };
      APP = { isa = PBXNativeTarget; name = "\(name)"; fileSystemSynchronizedGroups = (CODE);
        productType = "com.apple.product-type.application"; };
      L = { isa = XCConfigurationList; buildConfigurations = (R, S); };
      R = { isa = XCBuildConfiguration; name = Release; baseConfigurationReference = BASE; };
      S = { isa = XCBuildConfiguration; name = Store; baseConfigurationReference = BASE; };
      }; }
      """
    return [
      "\(folder)/\(name).xcodeproj/project.pbxproj": pbxproj,
      "\(folder)/Code/Vault.swift": "enum Vault {}",
      "\(folder)/App.entitlements": entitlements("$(AppIdentifierPrefix)$(GROUP)"),
      "\(folder)/Config/App.xcconfig": """
      PRODUCT_BUNDLE_IDENTIFIER = \(id)
      CODE_SIGN_ENTITLEMENTS = App.entitlements
      \(settings)
      """,
    ]
  }

  static func entitlements(_ group: String) -> String {
    "<plist><dict><key>keychain-access-groups</key><array><string>\(group)</string></array></dict></plist>"
  }

  func write(_ texts: [String: String]) throws {
    for (path, text) in texts { try files.write(text.utf8Data, to: path) }
  }

  @discardableResult
  func git(_ arguments: String..., in folder: String = ".", day: Int = 1) throws -> String {
    let options = [
      "user.name=Test", "user.email=test@example.com", "init.defaultBranch=main",
      "protocol.file.allow=always",
    ]
    var environment = environment
    environment["GIT_COMMITTER_DATE"] = "\(1_700_000_000 + day * 86_400) +0000"
    let result = try Subprocess.run(
      "git", options.flatMap { ["-c", $0] } + arguments, directory: files[folder],
      environment: environment, timeout: 60)
    try #require(result.status == 0, "\(result.errorText)")
    return result.outputText.trimmingCharacters(in: .newlines)
  }

  @discardableResult
  func commit(tag: String? = nil, in folder: String = ".", day: Int = 1) throws -> String {
    try git("init", in: folder)
    try git("add", "-A", in: folder)
    try git("commit", "--allow-empty", "-m", UUID().uuidString, in: folder, day: day)
    if let tag { try git("tag", tag, in: folder) }
    return try git("rev-parse", "HEAD", in: folder)
  }

  func choice(_ path: String = ".") -> CheckedApp.Choice {
    var choice = CheckedApp.Choice()
    choice.path = Paths.absolute(files[path])
    return choice
  }

  func app(_ path: String = ".") throws -> CheckedApp {
    try CheckedApp(choice(path), environment: environment)
  }

  func search(_ path: String = ".", named: [String] = [], releases: Int = 1) throws
    -> BaselineSearch
  {
    try BaselineSearch(for: app(path), named: named, releases: releases, environment: environment)
  }

  func baselines(_ path: String = ".", named: [String] = [], releases: Int = 1) throws
    -> [ReleaseBaseline]
  {
    let search = try search(path, named: named, releases: releases)
    guard case .found(let baselines) = search else { throw Unexpected(search: search) }
    return baselines
  }

  /// The reason and the help.
  func whyUnreadable(_ path: String = ".") throws -> String {
    let search = try search(path)
    guard case .unreadable(let reason, let help) = search else { throw Unexpected(search: search) }
    return reason + "\n" + help
  }

  func oldApp(_ path: String = ".", named: [String] = []) throws -> CheckedApp {
    try app(path).version(at: baselines(path, named: named)[0], environment: environment)
  }

  private struct Unexpected: Error { let search: BaselineSearch }
}
