import Basics
import DeviceModel
import Foundation
import OSSupport
import Probes
import Results
import ScenarioFile
import Scenarios
import YAMLTree

extension Story {
  /// The scenario that says what the story does, and the snapshot that it needs, if it does.
  ///
  /// `inherited` are the findings that the baseline has too. `followsReleases` names the baseline as
  /// `last-release` where it is that, so that the file stays right after the next one.
  func draft(
    at path: String, snapshotAt file: String, inherited: [Finding] = [],
    followsReleases: Bool = false
  ) throws -> ScenarioDraft {
    var draft = ScenarioDraft(path: path)
    let names = secrets.map { YAMLValue.text($0.name) }
    var entries: YAMLValue.Entries = [
      ("name", .text(title)), ("tags", .flow(.sequence(names))),
      ("secrets", .mapping(secrets.map { ($0.name, $0.yaml) })),
    ]
    if start != .background { entries.append(("start", .plain(start.rawValue))) }
    if faults != Set(FaultKind.allCases) {
      entries.append(("faults", .words(FaultKind.allCases.filter(faults.contains).map(\.rawValue))))
    }
    entries.append(("warn", .words(Check.allCases.filter(warnings.contains).map(\.rawValue))))
    let allowed = inherited.distinct { [$0.check.rawValue, $0.secret?.text] }.map(\.allowance)
    if !allowed.isEmpty { entries.append(("allow", .sequence(allowed))) }
    let first: YAMLValue
    switch past {
    case .release(let part):
      first = .mapping(part.entries(in: draft, followsReleases: followsReleases))
    case .planted(let sighting):
      var old: YAMLValue.Entries = [("id", .text("old"))] + update.identity
      if !isBare(sighting) {
        draft.files[file] = try snapshot(of: sighting).yaml
        old.append(("snapshot", draft.relative(file)))
      }
      first = .mapping(old)
    }
    var last = update.entries(in: draft, followsReleases: false)
    if let process {
      let body = process.update.entries(in: draft, followsReleases: false).filter { $0.key != "id" }
      last.append(("processes", .mapping([(process.name, .mapping(body))])))
    }
    entries.append(("builds", .sequence([first, .mapping(last)])))
    draft.files[path] = YAMLValue.mapping(entries)
      .document(
        comment: "keydrill found these calls by running them. Paths start from this folder.")
    return draft
  }
}

extension Story.Part {
  /// Who it runs as, where the project does not say all of that.
  fileprivate var identity: YAMLValue.Entries {
    guard version.client != version.code.app.client else { return [] }
    return [("groups", .flow(.sequence(version.client.groups.map(YAMLValue.text))))]
  }

  fileprivate func entries(in draft: ScenarioDraft, followsReleases: Bool) -> YAMLValue.Entries {
    var spec = version.spec
    if followsReleases, version.code.isLastRelease { spec.git?.value = "last-release" }
    var swift = draft.entries(of: spec) + [("skipUnrelated", .plain("true"))]
    let info = version.code.raisedVersions.sorted { $0.key < $1.key }.map {
      ($0.key, YAMLValue.text($0.value))
    }
    if !info.isEmpty { swift.append(("info", .flow(.mapping(info)))) }
    let imports = spec.probeImports.map { "@testable import " + $0 }
    swift.append(("launch", .literal((imports + script.launchCode).joined(separator: "\n") + "\n")))
    let accessors: [(key: String, code: [String: [String]])] = [
      ("read", script.reads.filter { !$0.value.takesCandidate }.mapValues(\.code)),
      ("accepts", script.reads.filter(\.value.takesCandidate).mapValues(\.code)),
      ("write", script.writes.mapValues(\.statements)),
      ("erase", script.erases.mapValues(\.statements)),
    ]
    let given = accessors.filter { !$0.code.isEmpty }.map { key, code in
      let snippets = code.sorted { $0.key < $1.key }.map {
        ($0.key, YAMLValue.literal($0.value.joined(separator: "\n") + "\n"))
      }
      return (key, YAMLValue.mapping(snippets))
    }
    return [("id", .text(version.code.id))] + identity + [("swift", .mapping(swift))] + given
  }
}

extension Secret {
  fileprivate var yaml: YAMLValue {
    let flags = [
      ("generated", isGenerated), ("keep", keepsSource), ("mayKeepClass", mayKeepClass),
      ("readInBackground", isReadInBackground),
    ]
    let given: YAMLValue.Entries = value.map { [("value", .text($0.exposedText))] } ?? []
    return .mapping(
      [("from", from.yaml), ("to", (to ?? from).yaml)]
        + flags.filter(\.1).map { ($0.0, .plain("true")) } + given)
  }
}

extension Finding {
  fileprivate var allowance: YAMLValue {
    let about: YAMLValue.Entries = secret.map { [("secret", .text($0.text))] } ?? []
    let reason = YAMLValue.text("already in \(alreadyIn ?? "the last release")")
    return .flow(.mapping([("check", .plain(check.rawValue))] + about + [("reason", reason)]))
  }
}

extension YAMLValue {
  fileprivate static func words(_ words: [String]) -> YAMLValue {
    .flow(.sequence(words.map(plain)))
  }
}
