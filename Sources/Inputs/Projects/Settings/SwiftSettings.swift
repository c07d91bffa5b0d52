import Basics
import Scenarios

/// What a target's settings tell the Swift compiler, as far as it bears on what the code means.
package struct SwiftSettings: Hashable, Sendable {
  package let defines: [String]
  package let language: SwiftSpec.Language
  /// Arguments of `swiftc`.
  package let features: [String]

  /// Each feature, with the setting that turns it on by itself.
  private static let approachableFeatures: [(feature: String, setting: String)] = [
    ("InferIsolatedConformances", "INFER_ISOLATED_CONFORMANCES"),
    ("NonisolatedNonsendingByDefault", "NONISOLATED_NONSENDING_BY_DEFAULT"),
  ]

  init(_ settings: BuildSettings) throws(InputError) {
    let flags = try settings.words("OTHER_SWIFT_FLAGS")
    let flagged = zip([""] + flags, flags).compactMap { previous, flag -> String? in
      if previous == "-D" { return flag }
      return flag.hasPrefix("-D") && previous != "-Xcc" ? String(flag.dropFirst(2)) : nil
    }
    var seen: Set<String> = []
    defines = try (settings.words("SWIFT_ACTIVE_COMPILATION_CONDITIONS") + flagged).filter {
      $0 == $0.moduleIdentifier && !$0.isEmpty && seen.insert($0).inserted
    }
    let major = try settings.value("SWIFT_VERSION").flatMap { Int($0.prefix(while: \.isNumber)) }
    language = (major ?? 5) >= 6 ? .v6 : .v5

    var features: [String] = []
    if language == .v5, try settings.value("SWIFT_ENABLE_BARE_SLASH_REGEX") != "NO" {
      features.append("-enable-bare-slash-regex")
    }
    if try settings.value("SWIFT_DEFAULT_ACTOR_ISOLATION") == "MainActor" {
      features += ["-default-isolation", "MainActor"]
    }
    let isApproachable = try settings.isOn("SWIFT_APPROACHABLE_CONCURRENCY")
    for (feature, setting) in Self.approachableFeatures {
      let own = try settings.value("SWIFT_UPCOMING_FEATURE_" + setting)
      if own.map({ $0 == "YES" }) ?? isApproachable {
        features += ["-enable-upcoming-feature", feature]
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
