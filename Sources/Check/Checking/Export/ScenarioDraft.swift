import Apps
import Basics
import OSSupport
import ScenarioFile
import Scenarios
import YAMLTree

/// The files of a scenario that keydrill writes: the YAML, and a snapshot if its first build needs one.
package struct ScenarioDraft {
  package let path: String
  /// Text by path.
  package internal(set) var files: [String: String] = [:]

  init(path: String) {
    self.path = path
  }

  /// For when no secret was seen: what is known, and a `<#blank#>` for the rest.
  package init(
    blanksFor secrets: [(name: String, from: Place?)], of app: CheckedApp?, at path: String
  ) {
    self.path = path
    var namer = SecretNamer()
    let destination = YAMLValue.flow(
      .mapping([
        ("service", .text("<#keychain service#>")), ("account", .text("<#keychain account#>")),
      ]))
    let declared = (secrets.isEmpty ? [("token", nil)] : secrets).map { name, from in
      let source = from ?? .defaults(key: "<#UserDefaults key#>", suite: nil)
      return (
        namer.name(among: [name]), YAMLValue.mapping([("from", source.yaml), ("to", destination)])
      )
    }
    let sources: YAMLValue.Entries = [
      ("sources", .flow(.sequence([.text("<#Swift files of the migration#>")])))
    ]
    let swift =
      (app.map { entries(of: $0.spec) } ?? sources) + [
        ("launch", .text("<#Swift that runs the migration#>"))
      ]
    let builds: [YAMLValue] = [
      .mapping([("id", .plain("old"))]),
      .mapping([("id", .plain("next")), ("swift", .mapping(swift))]),
    ]
    let comment = """
      Fill in each blank, then run 'keydrill run' on this file. Paths start from this folder.
      The first build has no body, so it stores each secret at its 'from'.
      """
    files[path] = YAMLValue.mapping([
      ("name", .plain("stored secrets survive the update")), ("secrets", .mapping(declared)),
      ("builds", .sequence(builds)),
    ]).document(comment: comment)
  }

  /// The path without `.yaml` or `.yml`.
  package static func stem(of path: String) -> String { path.replacing(/\.ya?ml$/, with: "") }

  /// The keys of a `swift` body that say which code it is.
  func entries(of spec: SwiftSpec) -> YAMLValue.Entries {
    func list(_ values: [YAMLValue]) -> YAMLValue? {
      values.isEmpty ? nil : .flow(.sequence(values))
    }
    let entries: KeyValuePairs<String, YAMLValue?> = [
      "project": spec.project.map { relative($0.value) },
      "target": spec.target.map { .text($0.value) },
      "configuration": spec.configuration.map { .text($0.value) },
      "git": spec.git.map { .text($0.value) },
      "checkouts": list(spec.checkouts.map { relative($0.value) }),
      "skip": list(spec.skip.map { .text($0.value) }),
    ]
    return entries.compactMap { key, value in value.map { (key, $0) } }
  }

  func relative(_ file: String) -> YAMLValue {
    let way = Paths.relative(Paths.absolute(file), to: Paths.absolute(Paths.parent(of: path)))
    return .text(way.isEmpty ? "." : way)
  }
}
