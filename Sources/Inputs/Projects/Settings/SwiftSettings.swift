import Basics
import Scenarios

/// What a target's settings tell the Swift compiler, as far as it bears on what the code means.
package struct SwiftSettings: Hashable, Sendable {
  package let defines: [String]
  package let language: SwiftSpec.Language
  /// Arguments of `swiftc`.
  package let features: [String]

  /// An upcoming feature that changes what code means. Those that only refuse code are left off.
  private struct Feature {
    let name: String
    /// After `SWIFT_UPCOMING_FEATURE_`.
    let setting: String
    var isApproachable: Bool = false
    var isInSwift6: Bool = true
  }

  private static let upcoming: [Feature] = [
    Feature(name: "ConciseMagicFile", setting: "CONCISE_MAGIC_FILE"),
    Feature(name: "ForwardTrailingClosures", setting: "FORWARD_TRAILING_CLOSURES"),
    Feature(name: "IsolatedDefaultValues", setting: "ISOLATED_DEFAULT_VALUES"),
    Feature(name: "ImplicitOpenExistentials", setting: "IMPLICIT_OPEN_EXISTENTIALS"),
    Feature(name: "DynamicActorIsolation", setting: "DYNAMIC_ACTOR_ISOLATION"),
    Feature(
      name: "DisableOutwardActorInference", setting: "DISABLE_OUTWARD_ACTOR_ISOLATION",
      isApproachable: true),
    Feature(
      name: "InferSendableFromCaptures", setting: "INFER_SENDABLE_FROM_CAPTURES",
      isApproachable: true),
    Feature(
      name: "GlobalActorIsolatedTypesUsability", setting: "GLOBAL_ACTOR_ISOLATED_TYPES_USABILITY",
      isApproachable: true),
    Feature(
      name: "InferIsolatedConformances", setting: "INFER_ISOLATED_CONFORMANCES",
      isApproachable: true, isInSwift6: false),
    Feature(
      name: "NonisolatedNonsendingByDefault", setting: "NONISOLATED_NONSENDING_BY_DEFAULT",
      isApproachable: true, isInSwift6: false),
  ]

  init(_ settings: BuildSettings) throws(InputError) {
    let flags = try settings.knownWords("OTHER_SWIFT_FLAGS")
    let flagged = zip([""] + flags, flags).compactMap { previous, flag -> String? in
      if previous == "-D" { return flag }
      return flag.hasPrefix("-D") && previous != "-Xcc" ? String(flag.dropFirst(2)) : nil
    }
    var seen: Set<String> = []
    defines = try (settings.knownWords("SWIFT_ACTIVE_COMPILATION_CONDITIONS") + flagged).filter {
      $0 == $0.moduleIdentifier && !$0.isEmpty && seen.insert($0).inserted
    }
    let major = try settings.value("SWIFT_VERSION").flatMap { Int($0.prefix(while: \.isNumber)) }
    language = (major ?? 5) >= 6 ? .v6 : .v5

    var features: [String] = []
    if language == .v5, try settings.isOn("SWIFT_ENABLE_BARE_SLASH_REGEX") {
      features.append("-enable-bare-slash-regex")
    }
    if try settings.value("SWIFT_DEFAULT_ACTOR_ISOLATION") == "MainActor" {
      features += ["-default-isolation", "MainActor"]
    }
    let isApproachable = try settings.isOn("SWIFT_APPROACHABLE_CONCURRENCY")
    let asked = zip(flags, flags.dropFirst()).filter { $0.0 == "-enable-upcoming-feature" }.map(\.1)
    for feature in Self.upcoming where language == .v5 || !feature.isInSwift6 {
      let setting = "SWIFT_UPCOMING_FEATURE_" + feature.setting
      let isSet = try settings.value(setting) != nil
      let isOn = try isSet ? settings.isOn(setting) : isApproachable && feature.isApproachable
      if isOn || asked.contains(feature.name) {
        features += ["-enable-upcoming-feature", feature.name]
      }
    }
    self.features = features
  }
}

extension String {
  /// A target's name as Swift spells its module's.
  package var moduleIdentifier: String {
    let name = String(map { $0.isLetter || $0.isNumber ? $0 : "_" })
    return name.first?.isNumber == true ? "_" + name.dropFirst() : name
  }
}
