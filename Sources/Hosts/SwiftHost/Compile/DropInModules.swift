import OSSupport
import Staging

/// The embedded sources as the modules that an app imports. Only those that it uses are compiled.
struct DropInModules {
  /// The module that declares the `SecKey` functions, which on iOS are part of Security.
  static let keys: String = "DropInKeys"

  private static let flags: [String] = ["-package-name", "keydrill", "-enable-testing"]
  /// For the code that every launch runs. A call's site is found through the frame pointers.
  private static let optimising: [String] = ["-Osize", "-Xcc", "-fno-omit-frame-pointer"]
  /// Each optional module's folder in the drop-in, and the other optional ones that it builds on.
  private static let optional: [String: (folder: String?, needs: [String])] = [
    "Security": (nil, []), "LocalAuthentication": (nil, []), "CoreGraphics": (nil, []),
    "os": ("Logging", []), "OSLog": (nil, ["os"]), "UIKit": ("UIKit", []),
    "CryptoKit": ("Crypto", []), "CommonCrypto": ("CommonCrypto", ["CryptoKit"]),
    keys: ("Keys", ["CryptoKit"]), "Combine": ("Combine", []),
    "WidgetKit": ("WidgetKit", []), StagingOptions.assertsModule: ("Asserts", []),
    "SwiftUI": ("SwiftUI", ["Combine", "UIKit"]), "SQLite3": ("SQLite", []),
    "notify": (nil, []),
  ]

  /// The modules of the toolchain or the system that an optional module passes on.
  private static let systemModules: [String: [String]] = [
    "SwiftUI": ["Observation"], "SQLite3": ["CSQLite"],
  ]

  /// Changes with any of the embedded sources.
  static let sourceHash: String = Unit.key(
    of: embeddedSources.sorted { $0.key < $1.key }.map(\.value))

  static var names: Set<String> { Set(optional.keys) }

  /// The declarations that every module of the app sees.
  let core: Unit
  /// The code behind them.
  let objects: [Unit]

  init(isPortable: Bool) {
    let wire = Unit(
      .swiftModule, name: "KeydrillWire", files: Self.files(in: ["Engine/Wire"]),
      flags: ["-package-name", "keydrill", "-Osize"])
    let coreFolders = ["Runtime", "Security", "LocalAuthentication", "Defaults", "Foundation"]
    var files = Self.files(in: coreFolders.map { "Guest/DropIn/" + $0 } + ["Guest/Launcher/Swift"])
    var needs = [wire.interface]
    if isPortable {
      files.merge(Self.files(in: ["Guest/Launcher/Portable"])) { $1 }
    } else {
      files["CLauncher.swift"] = "@_exported import CLauncher\n"
      let flags = ["-O1", "-w", "-fno-omit-frame-pointer", "-fblocks"]
      needs.append(
        Unit(
          .cLibrary, name: "CLauncher", files: Self.files(in: ["Guest/Launcher/C"]), flags: flags))
    }
    #if canImport(Darwin)
      // Apple's own constants have the same values, and two of each would be ambiguous.
      let constants = ["AttributeValues", "RequestKeys", "StatusCodes"].map {
        "DropIn-Security-" + $0
      }
      files = files.filter { !constants.contains(where: $0.key.hasPrefix) }
    #endif
    let code = Unit(
      .swiftModule, name: "DropIn", files: files, flags: Self.flags + Self.optimising, needs: needs)
    core = code.interface
    objects = [code, wire]
  }

  /// The declarations that each of the app's modules needs a copy of, to win over Foundation's.
  static var shadows: [String: String] { files(in: ["Guest/Launcher/Shadows"]) }

  /// The unit behind an import, or nil when the drop-in has no such module.
  func module(named name: String) -> Unit? {
    guard let (folder, needed) = Self.optional[name] else { return nil }
    #if canImport(Darwin)
      // Apple's Foundation imports these, so they cannot be replaced. The shadows cover them.
      if ["Security", "CoreGraphics", "os", "OSLog", Self.keys].contains(name) { return nil }
      if ["Combine", "SQLite3", "notify"].contains(name) { return nil }
    #endif
    let own = Self.files(in: folder.map { ["Guest/DropIn/" + $0] } ?? [])
    let supplied = needed.compactMap(module)
    let internals = (["DropIn"] + supplied.map(\.name)).map { "@testable import \($0); " }.joined()
    var files = own.mapValues { internals + $0 }
    let system = Self.systemModules[name] ?? []
    let exported = ["DropIn", "Foundation"] + system + needed.filter { $0 != "CryptoKit" }
    files["Exports.swift"] = exported.map { "@_exported import \($0)\n" }.joined()
    if name == "CryptoKit" {
      files["Exports.swift"]? +=
        "@_cdecl(\"keydrill_warm_crypto\") public func _warm() { LibCrypto.warm() }\n"
    }
    return Unit(
      .swiftModule, name: name, files: files, flags: Self.flags,
      needs: [core] + supplied + (name == "SQLite3" ? [Self.sqlite] : []))
  }

  /// The system's SQLite. A unit needs a source file, though this one has only headers.
  private static var sqlite: Unit {
    let files = files(in: ["Support/CSQLite"]).merging(["empty.c": ""]) { $1 }
    return Unit(.cLibrary, name: "CSQLite", files: files)
  }

  static func files(in folders: [String]) -> [String: String] {
    var files: [String: String] = [:]
    for (path, text) in embeddedSources where folders.contains(where: { path.hasPrefix($0 + "/") })
    {
      let parts = Paths.components(of: path)
      let name = path.hasSuffix(".swift") ? parts.dropFirst().joined(separator: "-") : parts.last
      // An app may have a module named Wire of its own.
      files[name ?? path] = text.replacingOccurrences(
        of: "import Wire\n", with: "import KeydrillWire\n")
    }
    return files
  }
}
