import AppleFormats
import Basics
import OSSupport
import Scenarios

/// The four places that set a target's build settings: the project and the target, each over its
/// xcconfig file.
struct SettingLevels {
  private let target: ObjectGraph.Object
  private let project: XcodeProject
  /// The project's configurations, then the target's.
  private var levels: [[ObjectGraph.Object]] = []
  private var defaultName: String?

  init(of target: ObjectGraph.Object, in project: XcodeProject) throws(InputError) {
    self.target = target
    self.project = project
    for owner in [project.graph.root, target] {
      for list in try project.graph.required("buildConfigurationList", of: owner) {
        levels.append(try project.graph.required("buildConfigurations", of: list))
        defaultName = defaultName ?? list["defaultConfigurationName"]
      }
    }
  }

  var configurations: [String] { Set(levels.joined().compactMap { $0["name"] }).sorted() }

  /// A project that lacks the configuration builds its default, as in Xcode.
  func configuration(for wanted: String?) -> String {
    let names = configurations
    let choices = [wanted, "Release", defaultName].compactMap(\.self)
    return choices.first(where: names.contains) ?? names.first ?? "Release"
  }

  func settings(for name: String) throws(InputError) -> BuildSettings {
    var settings = BuildSettings(defaults: defaults(configuration: name))
    for configuration in levels.compactMap({ level in level.first { $0["name"] == name } }) {
      if let file = baseFile(of: configuration) {
        let base = try ConfigurationFile(file, of: project)
        try settings.apply(base.assignments, configuration: name)
        settings.files += base.files
        settings.absentFiles += base.absentFiles
      }
      try settings.apply(assignments(of: configuration), configuration: name)
    }
    return settings
  }

  /// Every setting that is assigned in any configuration, or under any condition.
  var allNames: Set<String> {
    let all = levels.joined().flatMap { configuration in
      let file = baseFile(of: configuration).flatMap { try? ConfigurationFile($0, of: project) }
      return assignments(of: configuration) + (file?.assignments ?? [])
    }
    return Set(all.map(\.name))
  }

  private func baseFile(of configuration: ObjectGraph.Object) -> Located<String>? {
    let graph = project.graph
    var path = project.path(of: graph[configuration["baseConfigurationReference"]])
    if let relative = configuration["baseConfigurationReferenceRelativePath"] {
      let anchor = project.path(of: graph[configuration["baseConfigurationReferenceAnchor"]])
      path = anchor.map { Paths.join($0, relative) }
    }
    return path.map { Located($0, at: graph.position(of: configuration)) }
  }

  /// Those with more conditions come later, and so win.
  private func assignments(of configuration: ObjectGraph.Object) -> [SettingAssignment] {
    let entries = configuration.fields["buildSettings"]?.dictionary ?? [:]
    return entries.sorted { $0.key < $1.key }.compactMap { key, value in
      let text = value.string ?? value.array?.compactMap(\.string).joined(separator: " ")
      let position = project.graph.position(of: configuration, "buildSettings", key)
      return SettingAssignment(key: key, value: text ?? "", at: position)
    }.sorted { $0.conditions.count < $1.conditions.count }
  }

  private func defaults(configuration: String) -> [String: String] {
    let root = project.graph.root
    let attributes = root.fields["attributes"]?["TargetAttributes"]?[target.id]
    let isExtension = target["productType"]?.contains("extension") == true
    let own = [
      "TARGET_NAME": target["name"] ?? "", "PROJECT_NAME": project.name,
      "CONFIGURATION": configuration, "DEVELOPMENT_LANGUAGE": root["developmentRegion"] ?? "en",
      "DEVELOPMENT_TEAM": attributes?["DevelopmentTeam"]?.string ?? "",
      "WRAPPER_EXTENSION": isExtension ? "appex" : "app",
      "PRODUCT_BUNDLE_PACKAGE_TYPE": isExtension ? "XPC!" : "APPL",
    ]
    let presets = target.fields["presets"]?.dictionary?.compactMapValues(\.string) ?? [:]
    return XcodeDefaults.values.merging(own) { $1 }.merging(presets) { $1 }
  }
}
