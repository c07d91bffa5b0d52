import Basics
import Checking
import DeviceModel
import Masking
import Results
import Wire

/// What a check says of one tree, in the terms in which two trees are compared.
struct Review {
  /// What makes a keychain item the one that the update meant to have.
  struct Destination: Hashable {
    /// Whether a save puts it there, or else the launch. One does not stand for the other.
    let isOfSave: Bool
    let itemClass: ItemClass
    let names: [StoredValue?]
    let accessibility: Accessibility
    let accessControl: AccessControl.Flags

    var label: String {
      let name = names.prefix(3).compactMap { $0?.bytes?.exposedText }.joined(separator: "/")
      return Mask(secrets: []).hide("\(name) (\(accessibility.name))").text
    }

    init(_ item: KeychainItem, isOfSave: Bool) {
      self.isOfSave = isOfSave
      let keys: [AttributeKey] = [.service, .server, .account, .accessGroup, .synchronizable]
      itemClass = item.itemClass
      names = keys.map { item.attributes[$0] }
      accessibility = item.accessibility
      accessControl = item.accessControl
    }
  }

  /// Those that fail the gate, the worst first.
  let errors: [Finding]
  /// Why a tree with no error would have no verdict.
  let doubts: [NoVerdict]
  let storage: [StorageRecord]
  /// Where the saves put their secrets, and where the launch leaves those of the release.
  let destinations: Set<Destination>

  init(_ check: UpdateCheck) throws {
    errors = check.results.flatMap(\.errors)
    let open = check.results.filter { $0.verdict != .pass }
    doubts = open.flatMap(\.problems).map { NoVerdict($0.message.text, at: $0.location?.position) }
    storage = check.storage
    let diagnosis = Diagnosis(check)
    let saved = (diagnosis?.savedItems ?? []).map { Destination($0, isOfSave: true) }
    let left = try (diagnosis?.itemsAfterUpdate() ?? []).map { Destination($0, isOfSave: false) }
    destinations = Set(saved + left)
  }

  /// Whether it leaves the same thing unjudged, for that reason or another.
  func has(_ doubt: NoVerdict) -> Bool {
    let subjects = storage.filter { $0.status == .notJudged }.map { "'\($0.secret)' " }
    return subjects.contains(where: doubt.message.hasPrefix)
      || doubts.contains { $0.message.firstLine == doubt.message.firstLine }
  }

  /// One for each thing that keeps the tree from passing.
  var lines: [String] {
    errors.distinct(by: \.cause).map { "\($0.location.position): \($0.message)" }
      + doubts.map(\.message.firstLine)
  }
}

extension ScenarioResult {
  /// Those that fail the gate, the worst first.
  var errors: [Finding] { findings.filter(\.failsGate).sorted { $0.rank ?? 0 < $1.rank ?? 0 } }
}

extension Finding {
  var failsGate: Bool { severity == .error && allowed == nil && knownIn == nil }

  /// What it is, whichever line a patch has moved it to.
  var kind: [String?] { [check.rawValue, secret?.text, defect] }
}

extension Location {
  var position: SourcePosition { SourcePosition(file: file.text, line: line) }
}
