import DeviceModel
import Wire

/// What an app had stored, with placeholders where the secrets were.
package struct Snapshot: Sendable {
  /// The version of the YAML that this keydrill writes, and the newest that it reads.
  package static let format: Int = 1

  /// A defaults value or a file.
  struct Record: Sendable {
    /// The suite or app group. Nil for the app's own defaults or container.
    var owner: Template?
    var name: Template
    var value: SnapshotValue
    var line: Int?
  }

  /// A keychain item. An attribute that is absent is one that the source could not tell.
  struct Item: Sendable {
    var itemClass: ItemClass
    var attributes: [AttributeKey: SnapshotValue] = [:]
    var accessControl: AccessControl.Flags?
    var data: SnapshotValue?
    var stamp: KeychainItem.Stamp?
    var line: Int?
  }

  /// Where it was read from, for errors.
  var file: String = "snapshot"
  /// The bundle id that the state came from, if known.
  var app: String?
  /// The kinds of input, never their paths.
  var sources: [String] = []
  /// What the sources could not tell.
  package internal(set) var unknown: [String] = []
  var defaults: [Record] = []
  var files: [Record] = []
  var items: [Item] = []
  var hardware: Hardware = Hardware()
  var clock: UInt64 = 0

  /// What a run from this snapshot cannot judge, if anything.
  package var limit: String? {
    guard !files.isEmpty else { return nil }
    return
      "a snapshot records no protection class or backup exclusion, so its files were judged with neither"
  }

  /// Every placeholder in a value or an attribute.
  var placeholders: Set<Placeholder> {
    let itemValues = items.flatMap { $0.attributes.values + [$0.data].compactMap { $0 } }
    return Set(((defaults + files).map(\.value) + itemValues).flatMap(\.placeholders))
  }

  /// Each defaults key, and whether any part of its value was taken out.
  package var defaultsEntries: [(suite: String?, key: String, line: Int?, holdsPlaceholder: Bool)] {
    defaults.map {
      ($0.owner?.notation, $0.name.notation, $0.line, !$0.value.placeholders.isEmpty)
    }
  }
}
