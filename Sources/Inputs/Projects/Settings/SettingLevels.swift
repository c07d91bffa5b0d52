import AppleFormats
import Basics
import OSSupport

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
        let base = try ConfigurationFile(file, in: project.tree)
        try settings.apply(base.assignments, configuration: name)
        settings.files += base.files
      }
      try settings.apply(assignments(of: configuration), configuration: name)
    }
    return settings
  }

  private func baseFile(of configuration: ObjectGraph.Object) -> String? {
    let graph = project.graph
    guard let relative = configuration["baseConfigurationReferenceRelativePath"] else {
      return project.path(of: graph[configuration["baseConfigurationReference"]])
    }
    let anchor = project.path(of: graph[configuration["baseConfigurationReferenceAnchor"]])
    return anchor.map { Paths.join($0, relative) }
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

  /// Xcode's own values. Paths start from the project's folder.
  private func defaults(configuration: String) -> [String: String] {
    [
      "TARGET_NAME": target["name"] ?? "", "TARGETNAME": "$(TARGET_NAME)",
      "PROJECT_NAME": project.name, "PROJECT": project.name, "CONFIGURATION": configuration,
      "SRCROOT": ".", "SOURCE_ROOT": ".", "PROJECT_DIR": ".", "PLATFORM_NAME": "iphoneos",
      "EFFECTIVE_PLATFORM_NAME": "-iphoneos", "PRODUCT_NAME": "$(TARGET_NAME)",
      "PRODUCT_MODULE_NAME": "$(PRODUCT_NAME:c99extidentifier)",
      "SWIFT_MODULE_NAME": "$(PRODUCT_MODULE_NAME)", "EXECUTABLE_NAME": "$(PRODUCT_NAME)",
      "DEVELOPMENT_LANGUAGE": project.graph.root["developmentRegion"] ?? "en",
      "DEVELOPMENT_TEAM":
        project.graph.root.fields["attributes"]?["TargetAttributes"]?[target.id]?[
          "DevelopmentTeam"]?
        .string ?? "",
    ]
  }
}
