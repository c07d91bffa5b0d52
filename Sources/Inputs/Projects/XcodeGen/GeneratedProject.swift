import AppleFormats
import Basics
import OSSupport
import YAMLTree

/// Makes the objects that XcodeGen would write for a spec, as far as they bear on storage.
///
/// A target has three fields that no project.pbxproj has: `presets`, and the contents of the files
/// that XcodeGen writes, `generatedInfo` and `generatedEntitlements`.
struct GeneratedProject {
  private static let sdks: [String: String] = [
    "macOS": "macosx", "tvOS": "appletvos", "watchOS": "watchos", "visionOS": "xros",
  ]
  private static let usualInfo: [String: PlistValue] = [
    "CFBundleIdentifier": .string("$(PRODUCT_BUNDLE_IDENTIFIER)"),
    "CFBundleExecutable": .string("$(EXECUTABLE_NAME)"), "CFBundleName": .string("$(PRODUCT_NAME)"),
    "CFBundleShortVersionString": .string("1.0"), "CFBundleVersion": .string("1"),
  ]

  let spec: GeneratorSpec
  private(set) var schemes: [SharedSchemes.Scheme] = []
  private var objects: [String: [String: PlistValue]] = [:]
  private var positions: [[String]: SourcePosition] = [:]

  init(_ path: String, in tree: ProjectTree) throws(InputError) {
    spec = try GeneratorSpec(path, in: tree)
    var targets: [PlistValue] = []
    for (name, key, target) in try spec.targets() {
      targets.append(try add(target, name, key: key))
    }
    let packages = addPackages()
    _ = add(
      "PBXProject", as: "project",
      [
        "targets": .array(targets), "packageReferences": .array(packages),
        "buildConfigurationList": try addConfigurations(of: spec.root, id: "project", own: [:]),
      ])
    for scheme in spec.root["schemes"]?.entries ?? [] {
      guard let configuration = scheme.value["archive"]?["config"]?.text else { continue }
      let built = scheme.value["build"]?["targets"]?.entries?.map(\.key) ?? []
      schemes.append(.init(name: scheme.key, configuration: configuration, targets: built))
    }
  }

  var graph: ObjectGraph {
    ObjectGraph(
      file: spec.root.file,
      root: ObjectGraph.Object(id: "project", fields: objects["project"] ?? [:]),
      objects: objects.mapValues(PlistValue.dictionary), positions: positions)
  }

  private mutating func add(_ isa: String, as id: String, _ fields: [String: PlistValue])
    -> PlistValue
  {
    objects[id] = fields.merging(["isa": .string(isa)]) { $1 }
    return .string(id)
  }

  private mutating func addFile(_ path: String) -> PlistValue {
    add("PBXFileReference", as: "file " + path, ["path": .string(path)])
  }

  private mutating func add(_ target: YAMLNode, _ name: String, key: YAMLNode) throws(InputError)
    -> PlistValue
  {
    guard let type = target["type"]?.text else {
      throw InputError("the target '\(name)' has no type", at: key.position)
    }
    let id = "target " + name
    let files = spec.files(of: target)
    let built = files.filter(ProjectTree.isSource).map { file in
      add("PBXBuildFile", as: "built " + file, ["fileRef": addFile(file)])
    }
    var own: [String: PlistValue] = [:]
    own["INFOPLIST_FILE"] = spec.path(target["info"]?["path"]).map(PlistValue.string)
    own["CODE_SIGN_ENTITLEMENTS"] = spec.path(target["entitlements"]?["path"]).map(
      PlistValue.string)
    var fields: [String: PlistValue] = [
      "name": .string(name), "productType": .string("com.apple.product-type." + type),
      "buildPhases": add("PBXSourcesBuildPhase", as: "sources " + name, ["files": .array(built)]),
      "buildConfigurationList": try addConfigurations(of: target, id: id, own: own),
      "presets": .dictionary(presets(of: target, name, files: files).mapValues(PlistValue.string)),
    ]
    fields.merge(addDependencies(of: target)) { $1 }
    if let info = target["info"] {
      let written = info["properties"]?.plist.dictionary ?? [:]
      fields["generatedInfo"] = .dictionary(Self.usualInfo.merging(written) { $1 })
    }
    fields["generatedEntitlements"] = target["entitlements"].map {
      .dictionary($0["properties"]?.plist.dictionary ?? [:])
    }
    positions[["objects", id]] = key.position
    positions[["objects", id, "generatedInfo"]] = target["info"]?.position
    positions[["objects", id, "generatedEntitlements"]] = target["entitlements"]?.position
    return add("PBXNativeTarget", as: id, fields)
  }

  /// What XcodeGen sets where neither the spec nor an xcconfig file does.
  private func presets(of target: YAMLNode, _ name: String, files: [String]) -> [String: String] {
    let platforms = (target["supportedDestinations"] ?? target["platform"])?.list.map(\.text) ?? []
    let other = platforms.contains("iOS") ? nil : platforms.first.flatMap { Self.sdks[$0 ?? ""] }
    var presets = ["SDKROOT": other ?? "iphoneos"]
    let options = spec.root["options"]
    let oldest = [target["deploymentTarget"], options?["deploymentTarget"]].compactMap {
      ($0?["iOS"] ?? $0)?.text
    }
    presets["IPHONEOS_DEPLOYMENT_TARGET"] = oldest.first
    presets["INFOPLIST_FILE"] = files.filter { Paths.components(of: $0).last == "Info.plist" }
      .min { $0.count < $1.count }
    presets["PRODUCT_BUNDLE_IDENTIFIER"] = options?["bundleIdPrefix"]?.text.map { prefix in
      let dashed = name.replacing("_", with: "-")
      return prefix + "." + dashed.filter { $0.isLetter || $0.isNumber || "-.".contains($0) }
    }
    let isForSeveral = target["platform"]?.items != nil && name.hasSuffix("_iOS")
    presets["PRODUCT_NAME"] =
      target["productName"]?.text ?? (isForSeveral ? String(name.dropLast(4)) : nil)
    return presets
  }

  private mutating func addDependencies(of target: YAMLNode) -> [String: PlistValue] {
    var (targets, products): ([PlistValue], [PlistValue]) = ([], [])
    for dependency in target["dependencies"]?.list ?? [] {
      if let name = dependency["target"]?.text {
        let fields: [String: PlistValue] = ["target": .string("target " + name)]
        targets.append(add("PBXTargetDependency", as: "after " + name, fields))
      }
      guard let package = dependency["package"], let name = package.text else { continue }
      for product in (dependency["products"] ?? dependency["product"] ?? package).list {
        let fields = ["package": .string("package " + name), "productName": product.plist]
        products.append(
          add("XCSwiftPackageProductDependency", as: "\(name)/\(product.setting)", fields))
      }
    }
    return ["dependencies": .array(targets), "packageProductDependencies": .array(products)]
  }

  private mutating func addConfigurations(
    of owner: YAMLNode, id: String, own: [String: PlistValue]
  ) throws(InputError) -> PlistValue {
    var list: [PlistValue] = []
    for (name, isDebug) in spec.configurations {
      let key = "\(name) of \(id)"
      var settings = own
      if isDebug, id == "project" {
        settings["SWIFT_ACTIVE_COMPILATION_CONDITIONS"] = .string("$(inherited) DEBUG")
      }
      for entry in try spec.settings(owner["settings"], for: name) {
        settings[entry.key] = .string(entry.value.setting)
        positions[["objects", key, "buildSettings", entry.key]] = entry.keyNode.position
      }
      var fields: [String: PlistValue] = [
        "name": .string(name), "buildSettings": .dictionary(settings),
      ]
      fields["baseConfigurationReference"] = spec.path(owner["configFiles"]?[name]).map {
        addFile($0)
      }
      list.append(add("XCBuildConfiguration", as: key, fields))
    }
    let shipped = spec.configurations.filter { !$0.isDebug }.map(\.name)
    let usual = shipped.first { $0.contains(/(?i)prod|store/) } ?? shipped.first ?? "Release"
    return add(
      "XCConfigurationList", as: "configurations of " + id,
      ["buildConfigurations": .array(list), "defaultConfigurationName": .string(usual)])
  }

  private mutating func addPackages() -> [PlistValue] {
    var references: [(id: String, fields: [String: PlistValue])] = []
    for path in (spec.root["localPackages"]?.list ?? []).compactMap(spec.path) {
      references.append(("package at " + path, ["relativePath": .string(path)]))
    }
    for entry in spec.root["packages"]?.entries ?? [] {
      let package = entry.value
      let url = package["url"]?.text ?? package["github"]?.text.map { "https://github.com/" + $0 }
      var fields = ["requirement": Self.requirement(of: package)]
      fields["relativePath"] = spec.path(package["path"]).map(PlistValue.string)
      fields["repositoryURL"] = url.map(PlistValue.string)
      fields["traits"] = package["traits"]?.plist
      references.append(("package " + entry.key, fields))
    }
    return references.map { add("XCSwiftPackageReference", as: $0.id, $0.fields) }
  }

  private static func requirement(of package: YAMLNode) -> PlistValue {
    let keys = [
      "version": "version", "exactVersion": "version", "revision": "revision", "branch": "branch",
      "from": "minimumVersion", "majorVersion": "minimumVersion", "minorVersion": "minimumVersion",
      "minVersion": "minimumVersion", "maxVersion": "maximumVersion",
    ]
    var requirement: [String: PlistValue] = [:]
    for entry in package.entries ?? [] {
      if let key = keys[entry.key] { requirement[key] = entry.value.text.map(PlistValue.string) }
    }
    if package["minorVersion"] != nil { requirement["kind"] = .string("upToNextMinorVersion") }
    return .dictionary(requirement)
  }
}
