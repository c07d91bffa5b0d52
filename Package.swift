// swift-tools-version: 6.0
import PackageDescription

/// The folders under Sources/, one for each subject. docs/architecture.md says which may use which.
enum Subject: String {
  case cli = "CLI"
  case check = "Check"
  case code = "Code"
  case engine = "Engine"
  case hosts = "Hosts"
  case guest = "Guest"
  case inputs = "Inputs"
  case outputs = "Outputs"
  case audit = "Audit"
  case support = "Support"

  func path(of module: String) -> String { "Sources/\(rawValue)/\(module)" }

  func module(
    _ name: String, uses dependencies: [Target.Dependency] = [],
    swiftSettings: [SwiftSetting]? = nil, plugins: [Target.PluginUsage]? = nil
  ) -> Target {
    .target(
      name: name, dependencies: dependencies, path: path(of: name), swiftSettings: swiftSettings,
      plugins: plugins)
  }

  func program(_ name: String, uses dependencies: [Target.Dependency] = []) -> Target {
    .executableTarget(name: name, dependencies: dependencies, path: path(of: name))
  }

  func systemLibrary(
    _ name: String, pkgConfig: String? = nil, providers: [SystemPackageProvider]
  ) -> Target {
    .systemLibrary(name: name, path: path(of: name), pkgConfig: pkgConfig, providers: providers)
  }
}

let modules: [Target] = [
  Subject.cli.module("Arguments", uses: ["Basics"]),
  Subject.cli.module(
    "Commands",
    uses: [
      "Apps", "Archive", "Arguments", "Audit", "Basics", "Checking", "Conformance",
      "ContainerRoute", "Drill",
      "Entitlements", "Fixing", "Gate", "Masking", "OSSupport", "Projects", "Reports", "Results",
      "ScenarioFile", "Simulator", "Snapshots", "Scenarios", "SwiftHost",
    ]),
  Subject.cli.module("ContainerRoute", uses: ["Basics", "OSSupport", "YAMLTree"]),
  Subject.cli.program("keydrill", uses: ["Arguments", "Commands", "OSSupport"]),

  Subject.check.module(
    "Apps",
    uses: [
      "Basics", "DeviceModel", "Entitlements", "OSSupport", "Projects", "Scenarios", "SwiftHost",
      "Wire",
    ]),
  Subject.check.module(
    "Checking",
    uses: [
      "AppleFormats", "Apps", "Archive", "Basics", "Declarations", "DeviceModel", "Drill",
      "Entitlements", "Gate", "Masking", "OSSupport", "Probes", "Projects", "Results",
      "ScenarioFile", "Scenarios", "Snapshots", "SourceLexer", "StoredPlists", "SwiftHost",
      "SyntaxFacts", "Wire",
      "YAMLTree",
    ]),
  Subject.check.module(
    "Fixing",
    uses: [
      "Apps", "Archive", "Basics", "Checking", "Declarations", "DeviceModel", "Drill",
      "Entitlements", "Gate",
      "Masking", "OSSupport", "Probes", "Projects", "Results", "Scenarios", "SourceLexer",
      "SyntaxFacts", "Wire",
    ]),
  Subject.check.module("Probes", uses: ["Basics", "Declarations", "SourceLexer", "SyntaxFacts"]),
  Subject.check.module(
    "Gate",
    uses: [
      "Archive", "Basics", "Drill", "Entitlements", "Masking", "OSSupport", "Reports", "Results",
      "ScenarioFile", "Scenarios", "Simulator", "Snapshots", "SwiftHost",
    ]),

  Subject.audit.module(
    "Audit",
    uses: [
      "AppleFormats", "Basics", "Masking", "OSSupport", "Projects", "Reports", "Snapshots",
      "SourceIndex", "SourceLexer", "YAMLTree",
    ]),
  Subject.audit.module("SourceIndex", uses: ["SourceLexer"]),

  Subject.hosts.module(
    "KeydrillTesting",
    uses: [
      "Basics", "Conformance", "DeviceModel", "Drill", "Reports", "Results", "Scenarios", "Wire",
    ]),
  Subject.hosts.module(
    "Simulator",
    uses: [
      "Basics", "DeviceModel", "Drill", "Entitlements", "Masking", "OSSupport", "Reports",
      "Results", "Scenarios", "Wire",
    ]),
  Subject.hosts.module("Slicing", uses: ["Basics", "Declarations", "Staging", "SyntaxFacts"]),
  Subject.hosts.module(
    "SwiftHost",
    uses: [
      "AppleFormats", "Basics", "Declarations", "OSSupport", "Projects", "Scenarios", "Slicing",
      "SourceLexer", "Staging",
      "StoredPlists", "SyntaxFacts", "Wire",
    ],
    plugins: ["EmbedSources"]),

  Subject.code.module("Declarations", uses: ["Basics", "SourceLexer", "Staging", "SyntaxFacts"]),
  Subject.code.module("Staging", uses: ["Basics", "SourceLexer", "SyntaxFacts"]),
  Subject.code.module("SyntaxFacts"),

  Subject.inputs.module("Conformance", uses: ["Basics", "DeviceModel", "Wire"]),
  Subject.inputs.module("Entitlements", uses: ["AppleFormats", "Basics", "OSSupport"]),
  Subject.inputs.module(
    "Projects",
    uses: [
      "AppleFormats", "Basics", "Entitlements", "OSSupport", "Scenarios", "Snapshots",
      "StoredPlists", "Wire", "YAMLTree",
    ]),
  Subject.inputs.module(
    "ScenarioFile",
    uses: [
      "Basics", "DeviceModel", "Drill", "Entitlements", "Masking", "OSSupport", "Projects",
      "Results", "Scenarios", "Wire", "YAMLTree",
    ]),
  Subject.inputs.module(
    "Snapshots",
    uses: [
      "AppleFormats", "Basics", "DeviceModel", "Masking", "OSSupport", "Scenarios", "StoredPlists",
      "Wire", "YAMLTree",
    ]),
  Subject.inputs.module("StoredPlists", uses: ["AppleFormats", "Wire"]),

  Subject.outputs.module(
    "Archive", uses: ["Basics", "CSQLite", "Masking", "OSSupport", "Reports", "Results"]),
  Subject.outputs.module("Reports", uses: ["Basics", "Drill", "Masking", "Results"]),

  // In mode 5, because apps in either mode read its constants, which are not `Sendable`.
  Subject.guest.module(
    "DropIn", uses: ["CSQLite", "Wire"], swiftSettings: [.swiftLanguageMode(.v5)]),

  Subject.engine.module("DeviceModel", uses: ["Basics", "Wire"]),
  Subject.engine.module(
    "Drill", uses: ["Basics", "DeviceModel", "Masking", "Results", "Scenarios", "Wire"]),
  Subject.engine.module("Masking", uses: ["Wire"]),
  Subject.engine.module("Results", uses: ["Masking"]),
  Subject.engine.module(
    "Scenarios", uses: ["Basics", "DeviceModel", "Masking", "Results", "Wire"]),
  Subject.engine.module("Wire"),

  Subject.support.module("AppleFormats", uses: ["Basics", "CZlib", "OSSupport"]),
  Subject.support.module("Basics"),
  Subject.support.module("OSSupport", uses: ["Basics", "CCrypto", "CSandbox"]),
  Subject.support.program("SourceEmbedder"),
  Subject.support.module("SourceLexer"),
  Subject.support.module("YAMLTree", uses: ["Basics", "CYAML"]),

  Subject.support.systemLibrary(
    "CCrypto", pkgConfig: "libcrypto", providers: [.apt(["libssl-dev"]), .brew(["openssl@3"])]),
  Subject.support.systemLibrary("CSandbox", providers: []),
  Subject.support.systemLibrary("CSQLite", providers: [.apt(["libsqlite3-dev"])]),
  Subject.support.systemLibrary(
    "CYAML", pkgConfig: "yaml-0.1", providers: [.apt(["libyaml-dev"]), .brew(["libyaml"])]),
  Subject.support.systemLibrary("CZlib", providers: [.apt(["zlib1g-dev"])]),
]

let tools: [Target] = [
  // A file added to Guest/Launcher, which is no target, is noticed once this file is touched.
  .plugin(name: "EmbedSources", capability: .buildTool(), dependencies: ["SourceEmbedder"]),
  .executableTarget(
    name: "KeydrillBenchmark", dependencies: ["Basics", "OSSupport", "Results"],
    path: "Benchmarks/KeydrillBenchmark"),
]

let tests: [Target] = [
  .target(
    name: "FormatSupport", dependencies: ["AppleFormats", "Basics", "CZlib", "OSSupport"],
    path: "Tests/FormatSupport"),
  .target(
    name: "SampleResults", dependencies: ["Drill", "Masking", "Results"],
    path: "Tests/SampleResults"),
  .testTarget(name: "AppleAPITests", dependencies: ["Basics", "DeviceModel", "DropIn", "Wire"]),
  .testTarget(name: "AppleFormatsTests", dependencies: ["AppleFormats", "FormatSupport"]),
  .testTarget(
    name: "AppsTests",
    dependencies: [
      "Apps", "Basics", "FormatSupport", "OSSupport", "Projects", "ScenarioFile", "Scenarios",
      "SwiftHost",
    ]),
  .testTarget(
    name: "ArchiveTests",
    dependencies: [
      "Archive", "Basics", "Drill", "OSSupport", "Reports", "Results", "SampleResults",
    ]),
  .testTarget(
    name: "AuditCommandTests",
    dependencies: [
      "Arguments", "Audit", "Basics", "Commands", "OSSupport", "ScenarioFile",
    ]),
  .testTarget(
    name: "AuditTests",
    dependencies: ["AppleFormats", "Audit", "Basics", "OSSupport", "Reports", "SourceIndex"]),
  .testTarget(
    name: "CommandTests",
    dependencies: [
      "Basics", "Drill", "Masking", "OSSupport", "Results", "SourceLexer", "Wire", "keydrill",
    ]),
  .testTarget(name: "ConformanceTests", dependencies: ["Basics", "Conformance"]),
  .testTarget(name: "DeviceModelTests", dependencies: ["DeviceModel", "Wire"]),
  .testTarget(
    name: "PlantingTests",
    dependencies: [
      "Basics", "Checking", "DeviceModel", "FormatSupport", "Scenarios", "Wire",
    ]),
  .testTarget(
    name: "DrillTests",
    dependencies: [
      "Basics", "DeviceModel", "Drill", "Results", "ScenarioFile", "Scenarios", "Wire",
    ]),
  .testTarget(
    name: "EntitlementsTests",
    dependencies: ["AppleFormats", "Basics", "Entitlements", "FormatSupport"]),
  .testTarget(
    name: "ExplainTests",
    dependencies: [
      "Basics", "Drill", "OSSupport", "Results", "ScenarioFile", "Scenarios", "SwiftHost", "Wire",
    ]),
  .testTarget(name: "KeydrillTestingTests", dependencies: ["KeydrillTesting"]),
  .testTarget(name: "MaskingTests", dependencies: ["Basics", "Masking", "Wire"]),
  .testTarget(name: "OSSupportTests", dependencies: ["Basics", "FormatSupport", "OSSupport"]),
  .testTarget(
    name: "ProjectsTests",
    dependencies: ["Basics", "FormatSupport", "OSSupport", "Projects", "ScenarioFile", "Scenarios"]),
  .testTarget(
    name: "ReportsTests", dependencies: ["Drill", "Reports", "Results", "SampleResults"]),
  .testTarget(
    name: "ScenarioFileTests",
    dependencies: ["Basics", "DeviceModel", "ScenarioFile", "Scenarios", "Wire"]),
  .testTarget(
    name: "ScenarioLibraryTests",
    dependencies: ["Drill", "Gate", "OSSupport", "Results", "ScenarioFile", "Scenarios", "Wire"]),
  .testTarget(name: "SecurityDropInTests", dependencies: ["Conformance", "DropIn", "Wire"]),
  .testTarget(
    name: "SimulatorTests",
    dependencies: [
      "Basics", "DeviceModel", "Drill", "Masking", "OSSupport", "Results", "Scenarios", "Simulator",
      "Wire",
    ]),
  .testTarget(
    name: "SnapshotsTests",
    dependencies: [
      "AppleFormats", "Basics", "DeviceModel", "FormatSupport", "OSSupport", "Scenarios",
      "Snapshots", "Wire", "YAMLTree",
    ]),
  .testTarget(name: "SourceLexerTests", dependencies: ["Basics", "FormatSupport", "SourceLexer"]),
  .testTarget(
    name: "StagingTests",
    dependencies: ["Basics", "OSSupport", "Staging", "SwiftHost", "SyntaxFacts"]),
  .testTarget(
    name: "SwiftHostTests",
    dependencies: [
      "Basics", "Conformance", "DeviceModel", "FormatSupport", "OSSupport", "Scenarios",
      "SwiftHost", "Wire",
    ]),
  .testTarget(name: "WireTests", dependencies: ["Basics", "FormatSupport", "Wire"]),
  .testTarget(name: "YAMLTreeTests", dependencies: ["Basics", "YAMLTree"]),
]

// On a Mac, Foundation brings in Apple's Security, and each name of the drop-in would be ambiguous
// in these. There it is tested only through the apps that keydrill compiles.
#if os(Linux)
  let leftOut: Set<String> = []
#else
  let leftOut: Set<String> = ["DropIn", "AppleAPITests", "SecurityDropInTests"]
#endif

let package: Package = Package(
  name: "keydrill",
  platforms: [.macOS(.v15), .iOS(.v18)],
  products: [
    .executable(name: "keydrill", targets: ["keydrill"]),
    .library(name: "KeydrillTesting", targets: ["KeydrillTesting"]),
  ],
  targets: (modules + tools + tests).filter { !leftOut.contains($0.name) }
)
