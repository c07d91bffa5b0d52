import Basics
import DeviceModel
import Scenarios
import StoredPlists
import Wire

extension SecretPlacer {
  /// A value in the snapshot.
  struct Site {
    var value: WritableKeyPath<Snapshot, SnapshotValue>
    var line: Int?
  }

  /// What the `<name N>` placeholders must be for a name in the snapshot to be a scenario's.
  private typealias Bindings = [Placeholder: SecretBytes]

  mutating func site(of secret: SecretPlacement) throws(InputError) -> Site {
    switch secret.place {
    case .defaults(let key, let suite):
      // A lone preference file is taken for the standard defaults, but may have been a suite's.
      if let suite, suite == snapshot.app, suite != client.app {
        for index in snapshot.defaults.indices where snapshot.defaults[index].owner == nil {
          snapshot.defaults[index].owner = Template(suite)
        }
      }
      return try site(in: \.defaults, owner: suite, name: key, for: secret)
    case .file(let file):
      return try site(in: \.files, owner: file.group, name: file.path, for: secret)
    case .keychain(let place): return try site(at: place, for: secret)
    case .auto: throw InputError("a snapshot needs a declared `from` for '\(secret.name)'")
    }
  }

  private mutating func site(
    in list: WritableKeyPath<Snapshot, [Snapshot.Record]>, owner: String?, name: String,
    for secret: SecretPlacement
  ) throws(InputError) -> Site {
    let records = snapshot[keyPath: list]
    let candidates = records.map { record in
      match([
        (record.owner ?? Template(client.app), SecretBytes(utf8: owner ?? client.app)),
        (record.name, SecretBytes(utf8: name)),
      ])
    }
    guard let index = try choose(among: candidates, for: secret) else {
      let noun = list == \.defaults ? "defaults key" : "file"
      let elsewhere = records.first { $0.name == Template(name) }
      let nearest = Spelling.nearest(to: name, in: records.map(\.name.notation))
      throw nothing(
        "no \(noun) '\(name)'" + (owner.map { " in \($0)" } ?? ""), for: secret,
        help: elsewhere.map { "it has one in \($0.owner?.notation ?? "the app's own")" }
          ?? nearest.map { "did you mean '\($0)'?" })
    }
    return Site(value: list.appending(path: \.[index].value), line: records[index].line)
  }

  private mutating func site(at place: KeychainPlace, for secret: SecretPlacement)
    throws(InputError) -> Site
  {
    let defaults = place.itemClass.defaults.filter {
      [.service, .account, .synchronizable].contains($0.key)
    }
    let wanted = defaults.merging(place.attributes) { $1 }
    let candidates = snapshot.items.map {
      $0.itemClass == place.itemClass ? match($0, wanted) : nil
    }
    guard let index = try choose(among: candidates, for: secret) else {
      throw nothing("no such keychain item", for: secret, help: nearMiss(place.itemClass, wanted))
    }
    // What the dump could not tell, the scenario does.
    var item = snapshot.items[index]
    for (key, value) in wanted where item.attributes[key] == nil {
      let template = value.bytes.map { Template(pieces: [.literal($0.exposed)]) }
      item.attributes[key] =
        template.map { value.plist.string == nil ? .data($0) : .text($0) } ?? .scalar(value.plist)
    }
    item.attributes[.accessible] =
      item.attributes[.accessible] ?? place.accessible.map { .text(Template($0.rawValue)) }
    item.accessControl = item.accessControl ?? place.accessControl
    if place.attributes[.tokenID] != nil {
      // An enclave key's protection is inside its blob, whatever a dump shows for the row.
      item.attributes[.accessible] = .text(Template(Accessibility.always.rawValue))
      item.accessControl = []
    }
    snapshot.items[index] = item
    let isInGeneric =
      item.data?.placeholders.isEmpty != false
      && item.attributes[.generic]?.placeholders.isEmpty == false
    return Site(
      value: isInGeneric ? \.items[index].generic : \.items[index].contents, line: item.line)
  }

  private func match(_ item: Snapshot.Item, _ wanted: Attributes) -> Bindings? {
    var names: [(Template, SecretBytes)] = []
    for (key, value) in wanted.sorted(by: { $0.key < $1.key }) {
      guard let stored = item.attributes[key] else { continue }
      if let template = stored.template, let bytes = value.bytes {
        names.append((template, bytes))
      } else if case .scalar(let scalar) = stored, !StoredValue(scalar).matches(value) {
        return nil
      }
    }
    return match(names)
  }

  /// Nil when the names differ. A lone `<name N>` that is still free matches any text.
  private func match(_ names: [(Template, SecretBytes)]) -> Bindings? {
    var bindings: Bindings = [:]
    for (template, wanted) in names {
      var trial = filler
      trial.bound.merge(bindings) { $1 }
      if trial.bytes(template) == wanted.exposed { continue }
      let free = template.placeholders.filter { filler.bound[$0] == nil && bindings[$0] == nil }
      guard free.count == 1, case .name = free[0],
        let index = template.pieces.firstIndex(of: .placeholder(free[0]))
      else { return nil }
      let before = trial.bytes(Template(pieces: Array(template.pieces[..<index])))
      let after = trial.bytes(Template(pieces: Array(template.pieces[(index + 1)...])))
      let bytes = wanted.exposed
      guard bytes.count > before.count + after.count, bytes.starts(with: before),
        bytes.suffix(after.count).elementsEqual(after)
      else { return nil }
      bindings[free[0]] = SecretBytes(bytes.dropFirst(before.count).dropLast(after.count))
    }
    return bindings
  }

  /// The candidate that leaves least to the placeholders, whose bindings are then kept.
  private mutating func choose(among candidates: [Bindings?], for secret: SecretPlacement)
    throws(InputError) -> Int?
  {
    let costs = candidates.map { $0?.values.map(\.exposed.count).reduce(0, +) }
    guard let least = costs.compactMap({ $0 }).min(), let index = costs.firstIndex(of: least) else {
      return nil
    }
    guard least == 0 || costs.count(where: { $0 == least }) == 1 else {
      throw InputError(
        "the 'from' of '\(secret.name)' fits several names that the snapshot hides",
        at: SourcePosition(file: snapshot.file),
        help: "in the scenario, write name1 for the snapshot's <name 1>, and so on")
    }
    filler.bound.merge(candidates[index] ?? [:]) { $1 }
    return index
  }

  private func nearMiss(_ itemClass: ItemClass, _ wanted: Attributes) -> String? {
    if snapshot.items.isEmpty { return "it has no keychain items; import a keychain dump with it" }
    for key: AttributeKey in [
      .accessGroup, .synchronizable, .account, .service, .server, .applicationTag,
    ] {
      let others = wanted.filter { $0.key != key }
      guard
        let item = snapshot.items.first(where: {
          $0.itemClass == itemClass && match($0, others) != nil
        })
      else { continue }
      let value = item.attributes[key]?.template.map { ", which is '\($0.notation)'" } ?? ""
      let advice = key == .accessGroup ? "; set the scenario's team, app or groups to match" : ""
      return "an item differs only in '\(ItemFields.name(of: key))'\(value)\(advice)"
    }
    return nil
  }

  private func nothing(_ what: String, for secret: SecretPlacement, help: String?) -> InputError {
    InputError(
      "the snapshot has nothing at the 'from' of '\(secret.name)': \(what)",
      at: SourcePosition(file: snapshot.file), help: help)
  }
}

extension Snapshot.Item {
  fileprivate var contents: SnapshotValue {
    get { data ?? .data(Template("")) }
    set { data = newValue }
  }

  fileprivate var generic: SnapshotValue {
    get { attributes[.generic] ?? .data(Template("")) }
    set { attributes[.generic] = newValue }
  }
}
