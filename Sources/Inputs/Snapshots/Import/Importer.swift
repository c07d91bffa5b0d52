import AppleFormats
import Basics
import Foundation

extension Snapshot {
  /// Reads preference files, containers and keychain dumps, and takes out what is secret or personal.
  /// `app` says which defaults domain, and which of a simulator's containers, is the app's own.
  package init(importing paths: [String], app: String?) throws(InputErrors) {
    var importer = Importer(app: app)
    var errors: [InputError] = []
    var seen: Set<String> = []
    // Folders first, since a container can name the app.
    for path in paths.filter(InputFile.isFolder) + paths.filter({ !InputFile.isFolder($0) })
    where seen.insert(path).inserted {
      do {
        try importer.read(path)
      } catch {
        errors.append(error)
      }
    }
    guard errors.isEmpty else { throw InputErrors(errors) }
    do {
      self = Redactor.redact(try importer.finish())
    } catch {
      throw InputErrors([error])
    }
  }
}

/// Gathers state from several inputs, values and all.
struct Importer {
  var snapshot: Snapshot = Snapshot()
  var opener: ValueOpener = ValueOpener()
  /// Each preference file. A nil domain is a file whose name gives none.
  var domains: [(domain: String?, path: String, values: [SnapshotValue.Member])] = []
  private var hasKeychain: Bool = false

  init(app: String?) {
    snapshot.app = app
  }

  mutating func read(_ path: String) throws(InputError) {
    if InputFile.isFolder(path) { return try read(folder: path) }
    try Malformed.blaming(path) { try read(InputFile.contents(path), path: path) }
  }

  mutating func read(_ data: Data, path: String) throws(Malformed) {
    if PropertyList.format(of: data) != nil, !Self.isJSONObject(data) {
      let name = URL(fileURLWithPath: path).deletingPathExtension().lastPathComponent
      let isDomain =
        name.hasPrefix("group.") || name == snapshot.app
        || PersonalNames.reverseDNS.matches(name + ".")
      return try add(PropertyList(data), domain: isDomain ? name : nil, path: path)
    }
    if let refusal = Self.refusal(of: data) { throw refusal }
    guard let dump = try KeychainDump.read(data.decodedText()) else {
      throw Malformed(
        "the format is not recognised: it is not a property list, or the output of objection or Keychain-Dumper",
        help: Self.isJSONObject(data)
          ? "for UserDefaults, use 'defaults export DOMAIN -' and not JSON" : nil)
    }
    let own = dump.items.filter { item in
      let group = item.attributes[.accessGroup]?.template?.literalText ?? ""
      return group != "apple" && !group.hasPrefix("com.apple.")
    }
    if own.count < dump.items.count { note("Items in Apple's own access groups were left out.") }
    snapshot.items += own
    hasKeychain = true
    note(source: dump.source)
    for gap in dump.unknown { note(gap) }
  }

  mutating func add(_ list: PropertyList, domain: String?, path: String) throws(Malformed) {
    guard list.root.dictionary != nil else {
      throw Malformed("this property list is not a dictionary, so it is not a defaults domain")
    }
    let isText = list.format == .oldStyle
    note(source: isText ? "defaults read" : "preference file")
    if isText {
      note(
        "'defaults read' prints no types and shortens data: digits were taken as integers (so a Bool is 0 or 1) and the rest as text. 'defaults export' keeps both."
      )
    }
    domains.append(
      (domain, path, try opener.open(isText ? Self.typed(list.root) : list.root).members))
  }

  mutating func note(_ gap: String) {
    if !snapshot.unknown.contains(gap) { snapshot.unknown.append(gap) }
  }

  mutating func note(source: String) {
    if !snapshot.sources.contains(source) { snapshot.sources.append(source) }
  }

  mutating func finish() throws(InputError) -> Snapshot {
    let own = domains.filter { $0.domain?.hasPrefix("group.") != true }
    if snapshot.app == nil, own.count == 1 { snapshot.app = own[0].domain }
    var paths: [String?: String] = [:]
    for (domain, path, values) in domains {
      let suite = domain == snapshot.app ? nil : domain
      if let other = paths.updateValue(path, forKey: suite) {
        throw InputError(
          "this and \(other) would both be \(suite.map { "the suite \($0)" } ?? "the standard defaults")",
          at: SourcePosition(file: path),
          help:
            "name each file after its domain, as in com.example.app.plist and group.com.example.plist"
        )
      }
      snapshot.defaults += values.map {
        Snapshot.Record(owner: suite.map { Template($0) }, name: $0.key, value: $0.value)
      }
    }
    if !hasKeychain {
      note(
        "The keychain: preferences and containers do not include it. Import a keychain dump with them."
      )
    }
    if snapshot.app == nil, own.count > 1, own.allSatisfy({ $0.domain != nil }) {
      note("Which domain is the standard defaults: it is the suite named like the scenario's app.")
    }
    if domains.isEmpty { note("UserDefaults: no preference file was among the inputs.") }
    return snapshot
  }

  private static func typed(_ value: PlistValue) -> PlistValue {
    switch value {
    case .string(let text):
      Int64(text).flatMap { String($0) == text ? .integer(Int128($0)) : nil } ?? value
    case .array(let elements): .array(elements.map(typed))
    case .dictionary(let entries): .dictionary(entries.mapValues(typed))
    default: value
    }
  }

  private static func isJSONObject(_ data: Data) -> Bool {
    (try? PlistValue(json: Data(data.decodedText().utf8)))?.dictionary?.isEmpty == false
  }

  /// Why a file of a kind that people mistake for an input is none.
  private static func refusal(of data: Data) -> Malformed? {
    let dumpHelp = "dump the keychain with objection or Keychain-Dumper"
    if data.allSatisfy({ $0 <= 0x20 }) { return Malformed("the file is empty") }
    if data.starts(with: "SQLite format 3".utf8) {
      return Malformed(
        "this is a SQLite database; a keychain's holds only hashed names and encrypted values",
        help: dumpHelp)
    }
    if data.starts(with: "keychain: ".utf8) {
      return Malformed(
        "this is a macOS keychain listing, which has no access groups or accessibility",
        help: dumpHelp)
    }
    if ZipArchive.matches(data) {
      return Malformed("this is a zip archive", help: "unpack it first")
    }
    if Snapshot.isSnapshot(String(decoding: data, as: UTF8.self)) {
      return Malformed("this is already a snapshot")
    }
    return nil
  }
}
