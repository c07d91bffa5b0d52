import Basics
import DeviceModel
import Discovery
import Foundation
import OSSupport
import Results
import ScenarioFile
import Scenarios
import Snapshots
import Wire

/// The files of a scenario that keydrill writes: the YAML, and a snapshot if its first build needs one.
package struct ScenarioDraft {
  /// The last release's own code that stores the secrets.
  package struct OldBuild: Sendable {
    let tag: String
    let launch: [String]
  }

  package let path: String
  /// Text by path.
  package private(set) var files: [String: String] = [:]
  private let target: SurveyedTarget?

  package init(
    _ migration: FoundMigration, of target: SurveyedTarget, oldBuild: OldBuild? = nil,
    faults: [FaultKind]? = nil, at path: String
  ) throws {
    self.path = path
    self.target = target
    let sighting = migration.sighting
    var lines = [
      "# The places are those that the code was seen to use. Paths start from this folder.",
      "name: " + migration.title.quotedForYAML,
      "tags: [\(migration.secrets.map(\.name.quotedForYAML).joined(separator: ", "))]", "secrets:",
    ]
    for secret in migration.secrets {
      let move = secret.move
      lines += [
        "  \(secret.name):", "    from: " + move.from.notation, "    to: " + move.to.notation,
      ]
      if move.keepsSource { lines.append("    keep: true") }
      if case .keychain(let item) = move.to, item.accessible != nil, migration.findsAnyClass {
        lines.append("    mayKeepClass: true")
      }
      if !sighting.takesAnyValue { lines.append("    value: " + move.sample.quotedForYAML) }
    }
    if !migration.build.unvouched.isEmpty {
      lines.insert(
        "# keydrill chose what is in 'skip'. Trust a pass only if no secret depends on that code.",
        at: 1)
    }
    if migration.start == .unknown {
      lines.append(
        "# Its callers seem to wait for a user or for the unlock. If so, say 'foreground'.")
    }
    if migration.start != .background { lines.append("start: " + migration.start.rawValue) }
    if let faults { lines.append("faults: [\(faults.map(\.rawValue).joined(separator: ", "))]") }
    lines += ["warn: [\(migration.warnings.map(\.rawValue).joined(separator: ", "))]", "builds:"]
    let groups =
      sighting.client == target.client
      ? []
      : ["    groups: [\(sighting.client.groups.map(\.quotedForYAML).joined(separator: ", "))]"]
    if let oldBuild {
      lines +=
        ["  - id: " + oldBuild.tag.quotedForYAML]
        + body(launching: oldBuild.launch, git: oldBuild.tag)
    } else if migration.needsOnlyItsSecrets {
      lines += ["  # With no body, it stores each secret at its 'from'.", "  - id: old"]
    } else {
      let snapshotPath = Self.stem(of: path) + ".snapshot.yaml"
      let placements = migration.secrets.map {
        SecretPlacement(
          name: $0.name, value: SecretBytes(utf8: $0.move.sample), place: $0.move.from)
      }
      files[snapshotPath] = try Snapshot(
        store: sighting.store, secrets: placements, client: sighting.client
      ).yaml
      lines += ["  - id: old", "    snapshot: " + relative(snapshotPath)]
    }
    files[path] = Self.text(
      lines + groups + ["  - id: next"] + groups
        + body(launching: migration.launch, skipping: migration.build.unvouched))
  }

  /// For when nothing was seen to move: what is known, and a `<#blank#>` for the rest.
  package init(
    blanksFor secrets: [(name: String, from: Place?)], of target: SurveyedTarget?, at path: String
  ) {
    self.path = path
    self.target = target
    var lines = [
      "# Fill in each blank, then run 'keydrill run' on this file. Paths start from this folder.",
      "name: stored secrets survive the update", "secrets:",
    ]
    var taken: Set<String> = []
    for (name, from) in secrets.isEmpty ? [("token", nil)] : secrets {
      let base = FoundMigration.identifier(name)
      let unique = taken.insert(base).inserted ? base : "\(base)_\(lines.count)"
      lines += [
        "  \(unique):", "    from: " + (from?.notation ?? "{ defaults: \"<#UserDefaults key#>\" }"),
        "    to: { service: \"<#keychain service#>\", account: \"<#keychain account#>\" }",
      ]
    }
    lines += [
      "builds:", "  # With no body, it stores each secret at its 'from'.", "  - id: old",
      "  - id: next",
    ]
    files[path] = Self.text(lines + body(launching: ["<#Swift that runs the migration#>"]))
  }

  /// The path without `.yaml` or `.yml`.
  package static func stem(of path: String) -> String { path.replacing(/\.ya?ml$/, with: "") }

  private func body(
    launching launch: [String], git: String? = nil, skipping unvouched: [String] = []
  ) -> [String] {
    guard let spec = target?.spec else {
      return [
        "    swift:", "      sources: [\"<#Swift files of the migration#>\"]",
        "      launch: " + launch[0].quotedForYAML,
      ]
    }
    func list(_ words: [String]) -> String? {
      words.isEmpty ? nil : "[" + words.joined(separator: ", ") + "]"
    }
    let entries: KeyValuePairs<String, String?> = [
      "project": spec.project.map { relative($0.value) },
      "target": spec.target?.value.quotedForYAML,
      "configuration": spec.configuration?.value.quotedForYAML,
      "sources": list(spec.sources.map { relative($0.value) }),
      "exclude": list(spec.exclude.map(\.quotedForYAML)), "git": git?.quotedForYAML,
      "checkouts": list(spec.checkouts.map { relative($0.value) }),
      "skip": list(git == nil ? (spec.skip.map(\.value) + unvouched).map(\.quotedForYAML) : []),
    ]
    let code = launch.flatMap { $0.split(whereSeparator: \.isNewline) }
    return ["    swift:"] + entries.compactMap { key, value in value.map { "      \(key): \($0)" } }
      + ["      launch: |"] + code.map { "        " + $0 }
  }

  private func relative(_ file: String) -> String {
    let way = Paths.relative(Paths.absolute(file), to: Paths.absolute(Paths.parent(of: path)))
    return (way.isEmpty ? "." : way).quotedForYAML
  }

  private static func text(_ lines: [String]) -> String { lines.joined(separator: "\n") + "\n" }
}

extension FoundMigration {
  /// Whether the old state is nothing but each secret, as it is, at its `from`.
  var needsOnlyItsSecrets: Bool {
    sighting.plants.allSatisfy { plant in
      plant.isBare && secrets.contains { $0.move.from == plant.place }
    }
  }
}
