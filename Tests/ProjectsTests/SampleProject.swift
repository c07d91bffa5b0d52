import FormatSupport
import Foundation
import Projects

/// A workspace with each way in which Xcode says what belongs to a target.
enum SampleProject {
  static let pbxproj = """
    // !$*UTF8*$!
    { rootObject = P; objects = {
    P = { isa = PBXProject; mainGroup = G; buildConfigurationList = PL;
      targets = (APP, KIT, KITMAC, TESTS, WATCH, WIDGET); packageReferences = (REMOTE, LOCAL); };
    G = { isa = PBXGroup; sourceTree = "<group>"; children = (CLASSIC, SYNCED, BASE, OWN, DRAGGED, GONE); };
    CLASSIC = { isa = PBXGroup; path = classic; sourceTree = "<group>"; children = (NAMED, CLASSIC); };
    NAMED = { isa = PBXGroup; name = "No Folder"; sourceTree = "<group>"; children = (A, B, C, D, E); };
    A = { isa = PBXFileReference; path = A.swift; sourceTree = "<group>"; };
    B = { isa = PBXFileReference; path = "Root/B é.m"; sourceTree = SOURCE_ROOT; };
    C = { isa = PBXFileReference; path = Catalyst.swift; sourceTree = "<group>"; };
    D = { isa = PBXFileReference; path = Generated.swift; sourceTree = "<group>"; };
    E = { isa = PBXFileReference; path = MockServer.swift; sourceTree = "<group>"; };
    BASE = { isa = PBXFileReference; path = Config/Base.xcconfig; sourceTree = "<group>"; };
    OWN = { isa = PBXFileReference; path = Config/App.xcconfig; sourceTree = "<group>"; };
    DRAGGED = { isa = PBXFileReference; lastKnownFileType = wrapper; path = Dragged; sourceTree = "<group>"; };
    SYNCED = { isa = PBXFileSystemSynchronizedRootGroup; path = Synced; sourceTree = "<group>";
      exceptions = (X1, X2); explicitFolders = (Templates); };
    X1 = { isa = PBXFileSystemSynchronizedBuildFileExceptionSet; target = APP;
      membershipExceptions = (WidgetOnly.swift); platformFiltersByRelativePath = { Mac.swift = (macos); }; };
    X2 = { isa = PBXFileSystemSynchronizedBuildFileExceptionSet; target = WIDGET;
      membershipExceptions = (WidgetOnly.swift, Deep/Shared.swift); };
    FA = { isa = PBXBuildFile; fileRef = A; }; FB = { isa = PBXBuildFile; fileRef = B; };
    FC = { isa = PBXBuildFile; fileRef = C; platformFilter = maccatalyst; };
    FD = { isa = PBXBuildFile; fileRef = D; }; FE = { isa = PBXBuildFile; fileRef = E; };
    SOURCES = { isa = PBXSourcesBuildPhase; files = (FA, FB, FC, FD, FE, FA); };
    APP = { isa = PBXNativeTarget; name = "My App"; productType = "com.apple.product-type.application";
      buildConfigurationList = AL; buildPhases = (SOURCES); fileSystemSynchronizedGroups = (SYNCED);
      packageProductDependencies = (PRODUCT); };
    KIT = { isa = PBXNativeTarget; name = Kit; productType = "com.apple.product-type.framework"; };
    KITMAC = { isa = PBXNativeTarget; name = "Kit Mac"; buildConfigurationList = ML;
      productType = "com.apple.product-type.framework"; };
    TESTS = { isa = PBXNativeTarget; name = Tests; productType = "com.apple.product-type.bundle.unit-test"; };
    WATCH = { isa = PBXNativeTarget; name = Watch; buildConfigurationList = WL;
      productType = "com.apple.product-type.application"; };
    WIDGET = { isa = PBXNativeTarget; name = Widget; productType = "com.apple.product-type.app-extension"; };
    REMOTE = { isa = XCRemoteSwiftPackageReference; repositoryURL = "https://u:pw@example.com/a/lock-box.git"; };
    LOCAL = { isa = XCLocalSwiftPackageReference; relativePath = Referenced; };
    PRODUCT = { isa = XCSwiftPackageProductDependency; package = REMOTE; productName = Strongbox; };
    PL = { isa = XCConfigurationList; buildConfigurations = (PD, PR); defaultConfigurationName = Debug; };
    AL = { isa = XCConfigurationList; buildConfigurations = (AR); };
    ML = { isa = XCConfigurationList; buildConfigurations = (MR); };
    WL = { isa = XCConfigurationList; buildConfigurations = (WR); };
    PD = { isa = XCBuildConfiguration; name = Debug; baseConfigurationReference = BASE; };
    PR = { isa = XCBuildConfiguration; name = Release; baseConfigurationReference = BASE; buildSettings = {
      SDKROOT = iphoneos; SWIFT_ACTIVE_COMPILATION_CONDITIONS = "$(inherited) PROJECT"; }; };
    AR = { isa = XCBuildConfiguration; name = Release; baseConfigurationReference = OWN; buildSettings = {
      SWIFT_ACTIVE_COMPILATION_CONDITIONS = ("$(inherited)", TARGET); SWIFT_VERSION = 6.0;
      OTHER_SWIFT_FLAGS = "-D SPACED -DJOINED -Xcc -DFOR_C"; EXCLUDED_SOURCE_FILE_NAMES = "Mock*";
      "DEVELOPMENT_TEAM[sdk=iphoneos*]" = TEAM000001; DEVELOPMENT_TEAM = "";
      PRODUCT_BUNDLE_IDENTIFIER = "$(PREFIX_$(CONFIGURATION)).$(PRODUCT_NAME:rfc1034identifier:lower)$(UNSET)";
      INFOPLIST_FILE = "$(SRCROOT)/Info.plist"; CODE_SIGN_ENTITLEMENTS = App.entitlements; }; };
    MR = { isa = XCBuildConfiguration; name = Release; buildSettings = { SDKROOT = macosx; PRODUCT_NAME = Kit; }; };
    WR = { isa = XCBuildConfiguration; name = Release; buildSettings = { SDKROOT = watchos; }; };
    }; }
    """

  static let texts: [String: String] = [
    "App/App.xcodeproj/project.pbxproj": pbxproj,
    "All.xcworkspace/contents.xcworkspacedata": """
    <?xml version="1.0"?>
    <Workspace version = "1.0">
      <!-- <FileRef location = "group:Old.xcodeproj"></FileRef> -->
      <Group location = "group:App" name = "Apps"><FileRef location = "group:App.xcodeproj"/></Group>
      <FileRef location = "group:Pods/Pods.xcodeproj"></FileRef>
      <FileRef location = "container:R&amp;D"></FileRef>
    </Workspace>
    """,
    "All.xcworkspace/xcshareddata/swiftpm/Package.resolved": """
    {"pins": [{"identity": "lock-box", "location": "https://u:pw@example.com/a/lock-box.git",
      "state": {"revision": "abc123", "version": "1.0.0"}}], "version": 2}
    """,
    "Podfile.lock": """
    PODS:
      - Safe/Core (2.1.0):
        - Tin (~> 1)
      - Tin (1.4)
    COCOAPODS: 1.15.2
    """,
    "Cartfile.resolved":
      "github \"owner/Crate\" \"v3 ; x\"\nbinary \"https://example.com/B.json\" \"1\"",
    "App/Config/Base.xcconfig": """
    #include "Shared/Names.xcconfig"
    #include? "Developer.xcconfig"
    SWIFT_ACTIVE_COMPILATION_CONDITIONS = BASE // a comment
    SWIFT_ACTIVE_COMPILATION_CONDITIONS[config=Debug] = $(inherited) DEBUG
    SWIFT_ACTIVE_COMPILATION_CONDITIONS[sdk=macosx*][arch=*] = MAC
    IPHONEOS_DEPLOYMENT_TARGET = 15.2;
    """,
    "App/Config/Shared/Names.xcconfig":
      "PREFIX_Release = com.example\nGROUP = $(NONE:default=shared)",
    "App/Config/App.xcconfig": "SWIFT_ACTIVE_COMPILATION_CONDITIONS = ${inherited} \\\n  OWN",
    "App/Info.plist": """
    <plist><dict><key>CFBundleIdentifier</key><string>$(PRODUCT_BUNDLE_IDENTIFIER)</string>
    <key>Group</key><string>$(AppIdentifierPrefix)$(GROUP)</string></dict></plist>
    """,
    "App/App.entitlements": """
    <plist><dict><key>keychain-access-groups</key>
    <array><string>$(AppIdentifierPrefix)$(GROUP)</string></array></dict></plist>
    """,
  ]

  private static let emptyFiles = [
    "App/Classic/A.swift", "App/Classic/Catalyst.swift", "App/Classic/MockServer.swift",
    "App/Classic/Unlisted.swift", "App/Root/B é.m", "App/Synced/Deep/Shared.swift",
    "App/Synced/WidgetOnly.swift", "App/Synced/Mac.swift", "App/Synced/Templates/T.swift",
    "App/Synced/Notes.md", "App/Synced/Inner/Package.swift", "App/Synced/Inner/Sources/I.swift",
    "App/Dragged/Package.swift", "App/Referenced/Package.swift", "R&D/Package.swift",
  ]

  static func files(changing change: (String, String) -> String = { $1 }) throws -> Files {
    try Files(
      Dictionary(uniqueKeysWithValues: texts.map { ($0, change($0, $1).utf8Data) }),
      Dictionary(uniqueKeysWithValues: emptyFiles.map { ($0, Data()) }))
  }
}

extension Files {
  func workspace(configuration: String? = nil) throws -> Workspace {
    try Workspace(
      .workspace(self["All.xcworkspace"]), overrides: .init(configuration: configuration))
  }

  func relative(_ paths: [String]) -> [String] {
    paths.map { String($0.dropFirst(self[""].count)).lowercased() }.sorted()
  }
}
