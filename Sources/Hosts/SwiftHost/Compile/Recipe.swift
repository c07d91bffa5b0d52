import AppleFormats
import Basics
import Foundation
import OSSupport
import Scenarios
import Staging
import StoredPlists
import Wire

/// The units that make one build's executable.
struct Recipe {
  static let executableName: String = "App"

  let executable: Unit

  init(_ app: StagedApp, spec: SwiftSpec, isPortable: Bool) throws {
    let dropIn = DropInModules(isPortable: isPortable)
    var units: [String: Unit] = [:]
    for module in app.modules {
      let name = module.source.name
      guard !["DropIn", "Security", "Foundation", "Swift"].contains(name) else {
        throw InputError(
          "a module cannot be named '\(name)': keydrill supplies it", at: spec.position)
      }
      var implicit = ["Security"] + (Self.usesKeys(module) ? [DropInModules.keys] : [])
      if module.files.contains(where: \.dropsAsserts) {
        implicit.append(StagingOptions.assertsModule)
      }
      let supplied = implicit.compactMap(dropIn.module)
      let needs = module.imports.sorted().compactMap { units[$0] ?? dropIn.module(named: $0) }
      var files = Self.files(of: module)
      if name == app.main.source.name {
        files["Keydrill.swift"] = EntryPoint(spec).main(observesLock: app.observesLock)
      }
      let imported = ["Security", "DropIn"] + supplied.map(\.name).filter { $0 != "Security" }
      units[name] = Unit(
        .swiftModule, name: name, files: files,
        flags: Self.flags(for: module.source)
          + imported.flatMap { ["-Xfrontend", "-import-module", "-Xfrontend", $0] },
        needs: [dropIn.core] + supplied + needs)
    }
    executable = Unit(
      .executable(bundleSuffix: spec.isExtension ? ".appex" : ".app"), name: Self.executableName,
      // The launcher's libcurl takes the place of the real one only if it is exported.
      files: ["Info.plist": Self.infoPlist(spec), "exports": "{ curl_*; };"],
      flags: isPortable ? [] : ["-Xlinker", "--dynamic-list=exports"],
      needs: dropIn.objects + app.modules.compactMap { units[$0.source.name] })
  }

  /// Numbered, since two of the user's files may have one name.
  static func fileName(at index: Int) -> String { "\(100_000 + index).swift" }

  private static func files(of module: StagedModule) -> [String: String] {
    var files = DropInModules.shadows
    for (index, file) in module.files.enumerated() { files[fileName(at: index)] = file.text }
    if module.source.hasResources {
      files["Resources.swift"] =
        "extension Foundation.Bundle { static var module: Bundle { .main } }\n"
    }
    return files
  }

  private static func flags(for module: SourceModule) -> [String] {
    [
      "-Onone", "-gline-tables-only", "-file-compilation-dir", ".", "-swift-version",
      "\(module.language.rawValue)", "-package-name", module.packageName, "-enable-testing",
      // The app's own `@main` must not take the place of the launcher's.
      "-Xfrontend", "-entry-point-function-name", "-Xfrontend", "unused_main_of_" + module.name,
    ] + module.defines.map { "-D" + $0 } + module.features
  }

  private static func usesKeys(_ module: StagedModule) -> Bool {
    module.files.contains { file in
      file.text.components(separatedBy: "SecKey").dropFirst()
        .contains { $0.first?.isUppercase == true }
    }
  }

  private static func infoPlist(_ spec: SwiftSpec) -> String {
    var standard: [String: StoredValue] = [
      "CFBundleIdentifier": .text(spec.bundleID), "CFBundleExecutable": .text(executableName),
      "CFBundleName": .text(executableName), "CFBundleShortVersionString": .text(spec.version),
      "CFBundleVersion": .text(String(spec.buildNumber)),
    ]
    if spec.isExtension { standard["NSExtension"] = .dictionary([:]) }
    let values = standard.merging(spec.info.filter(\.value.isPropertyList)) { $1 }
    return String(decoding: StoredValue.dictionary(values).plist.xmlPlist, as: UTF8.self)
  }
}
