// swift-tools-version: 6.0
import PackageDescription

let package: Package = Package(
  name: "keydrill",
  platforms: [.macOS(.v15), .iOS(.v18)],
  products: [
    .executable(name: "keydrill", targets: ["keydrill"]),
    .library(name: "KeydrillTesting", targets: ["KeydrillTesting"]),
  ],
  targets: [
    // The layers of docs/architecture.md, from the top. Each imports only those beneath it.
    .executableTarget(name: "keydrill", dependencies: ["Arguments", "Commands", "OSSupport"]),
    .target(
      name: "Commands",
      dependencies: [
        "Archive", "Arguments", "Audit", "Basics", "Conformance", "Entitlements", "Gate", "Masking",
        "OSSupport", "Reports", "Results", "ScenarioFile", "Simulator", "Snapshots", "Starter",
      ]),

    // Front ends
    .target(
      name: "Gate",
      dependencies: [
        "Archive", "Basics", "BuildSpecs", "Drill", "Entitlements", "Masking", "OSSupport",
        "Reports", "Results", "ScenarioFile", "Simulator", "Snapshots", "SwiftHost",
      ]),
    .target(
      name: "Starter",
      dependencies: ["AppleFormats", "Audit", "Basics", "OSSupport", "SourceIndex"]),
    .target(
      name: "KeydrillTesting",
      dependencies: ["Basics", "Conformance", "DeviceModel", "Drill", "Reports", "Results", "Wire"]),
    .target(
      name: "Audit",
      dependencies: [
        "AppleFormats", "Basics", "OSSupport", "Reports", "Snapshots", "SourceIndex", "SourceLexer",
        "YAMLTree",
      ]),

    // Adapters
    .target(
      name: "ScenarioFile",
      dependencies: [
        "Basics", "BuildSpecs", "DeviceModel", "Drill", "Entitlements", "Masking", "OSSupport",
        "Results", "Wire", "YAMLTree",
      ]),
    .target(
      name: "SwiftHost",
      dependencies: [
        "Basics", "BuildSpecs", "Drill", "OSSupport", "SourceLexer", "Staging", "Wire",
      ], plugins: ["EmbedSources"]),
    .target(
      name: "Simulator",
      dependencies: [
        "Basics", "BuildSpecs", "DeviceModel", "Drill", "Entitlements", "Masking", "OSSupport",
        "Reports", "Results", "Wire",
      ]),
    .target(
      name: "Snapshots",
      dependencies: [
        "AppleFormats", "Basics", "DeviceModel", "Drill", "Masking", "OSSupport", "Wire",
        "YAMLTree",
      ]),
    .target(name: "Archive", dependencies: ["Basics", "CSQLite", "Masking", "Reports", "Results"]),

    // Pure work
    .target(name: "Drill", dependencies: ["Basics", "DeviceModel", "Masking", "Results", "Wire"]),
    .target(name: "Reports", dependencies: ["Basics", "Masking", "Results"]),
    .target(name: "Conformance", dependencies: ["Basics", "DeviceModel", "Wire"]),
    .target(name: "Staging", dependencies: ["Basics", "SourceLexer"]),
    .target(name: "SourceIndex", dependencies: ["SourceLexer"]),
    .target(name: "Entitlements", dependencies: ["AppleFormats", "Basics"]),
    .target(name: "Results", dependencies: ["Masking"]),

    // Core types
    .target(name: "DeviceModel", dependencies: ["Basics", "Wire"]),
    .target(name: "Masking", dependencies: ["Wire"]),
    .target(name: "BuildSpecs", dependencies: ["Basics", "Wire"]),
    .target(name: "Arguments", dependencies: ["Basics"]),
    .target(name: "OSSupport", dependencies: ["Basics", "CCrypto"]),
    .target(name: "YAMLTree", dependencies: ["Basics", "CYAML"]),
    .target(name: "AppleFormats", dependencies: ["Basics", "CZlib"]),
    .target(name: "SourceLexer"),
    // In mode 5, because apps in either mode read its constants, which are not `Sendable`.
    .target(name: "DropIn", dependencies: ["Wire"], swiftSettings: [.swiftLanguageMode(.v5)]),

    // Base
    .target(name: "Wire"),
    .target(name: "Basics"),
    .systemLibrary(
      name: "CCrypto", pkgConfig: "libcrypto",
      providers: [.apt(["libssl-dev"]), .brew(["openssl@3"])]),
    .systemLibrary(name: "CSQLite", providers: [.apt(["libsqlite3-dev"])]),
    .systemLibrary(
      name: "CYAML", pkgConfig: "yaml-0.1", providers: [.apt(["libyaml-dev"]), .brew(["libyaml"])]),
    .systemLibrary(name: "CZlib", providers: [.apt(["zlib1g-dev"])]),

    // Tools
    .plugin(name: "EmbedSources", capability: .buildTool(), dependencies: ["SourceEmbedder"]),
    .executableTarget(name: "SourceEmbedder"),
    .executableTarget(
      name: "KeydrillBenchmark", dependencies: ["Basics", "OSSupport", "Results"],
      path: "Benchmarks/KeydrillBenchmark"),

    // Tests, and what they share
    .target(
      name: "FormatSupport", dependencies: ["AppleFormats", "Basics", "CZlib", "OSSupport"],
      path: "Tests/FormatSupport"),
    .target(
      name: "SampleResults", dependencies: ["Masking", "Results"], path: "Tests/SampleResults"),
    .testTarget(name: "AppleAPITests", dependencies: ["Basics", "DeviceModel", "DropIn", "Wire"]),
    .testTarget(name: "AppleFormatsTests", dependencies: ["AppleFormats", "FormatSupport"]),
    .testTarget(
      name: "ArchiveTests",
      dependencies: ["Archive", "Basics", "OSSupport", "Reports", "Results", "SampleResults"]),
    .testTarget(
      name: "AuditCommandTests",
      dependencies: [
        "Arguments", "Audit", "Basics", "Commands", "OSSupport", "ScenarioFile", "Starter",
      ]),
    .testTarget(
      name: "AuditTests",
      dependencies: ["AppleFormats", "Audit", "Basics", "OSSupport", "Reports", "SourceIndex"]),
    .testTarget(
      name: "CommandTests", dependencies: ["Masking", "OSSupport", "Results", "Wire", "keydrill"]),
    .testTarget(name: "ConformanceTests", dependencies: ["Basics", "Conformance"]),
    .testTarget(name: "DeviceModelTests", dependencies: ["DeviceModel", "Wire"]),
    .testTarget(
      name: "DrillTests",
      dependencies: ["Basics", "DeviceModel", "Drill", "Results", "ScenarioFile", "Wire"]),
    .testTarget(
      name: "EntitlementsTests", dependencies: ["AppleFormats", "Entitlements", "FormatSupport"]),
    .testTarget(name: "KeydrillTestingTests", dependencies: ["KeydrillTesting"]),
    .testTarget(name: "MaskingTests", dependencies: ["Basics", "Masking", "Wire"]),
    .testTarget(name: "OSSupportTests", dependencies: ["Basics", "OSSupport"]),
    .testTarget(name: "ReportsTests", dependencies: ["Reports", "Results", "SampleResults"]),
    .testTarget(
      name: "ScenarioFileTests",
      dependencies: ["Basics", "DeviceModel", "Drill", "ScenarioFile", "Wire"]),
    .testTarget(
      name: "ScenarioLibraryTests",
      dependencies: ["Drill", "Gate", "OSSupport", "Results", "ScenarioFile", "Wire"]),
    .testTarget(name: "SecurityDropInTests", dependencies: ["Conformance", "DropIn", "Wire"]),
    .testTarget(
      name: "SimulatorTests",
      dependencies: [
        "Basics", "BuildSpecs", "DeviceModel", "Drill", "Masking", "OSSupport", "Results",
        "Simulator", "Wire",
      ]),
    .testTarget(
      name: "SnapshotsTests",
      dependencies: [
        "AppleFormats", "Basics", "DeviceModel", "Drill", "FormatSupport", "OSSupport", "Snapshots",
        "Wire",
      ]),
    .testTarget(
      name: "SourceLexerTests", dependencies: ["Basics", "FormatSupport", "SourceLexer"]),
    .testTarget(name: "StagingTests", dependencies: ["Basics", "OSSupport", "Staging"]),
    .testTarget(
      name: "SwiftHostTests",
      dependencies: [
        "Basics", "BuildSpecs", "Conformance", "DeviceModel", "Drill", "OSSupport", "SwiftHost",
        "Wire",
      ]),
    .testTarget(name: "WireTests", dependencies: ["Basics", "FormatSupport", "Wire"]),
    .testTarget(name: "YAMLTreeTests", dependencies: ["Basics", "YAMLTree"]),
  ]
)
