import AppleFormats

/// Replaces the secret values and personal names of freshly imported state by placeholders.
final class Redactor {
  private enum Pass {
    /// Learns the private values.
    case learning
    /// Numbers the names that hold them.
    case numbering
    /// Gives a value that is also a name the same number. Only this one's result is kept.
    case writing
  }

  private var names: PersonalNames = PersonalNames()
  private var pass: Pass = .learning
  /// The name of each default, as the numbering pass left it.
  private var defaultsNames: [Template] = []

  static func redact(_ snapshot: Snapshot) -> Snapshot {
    let redactor = Redactor()
    _ = redactor.make(.learning, over: snapshot)
    redactor.names.restartNumbering()
    _ = redactor.make(.numbering, over: snapshot)
    return redactor.make(.writing, over: snapshot)
  }

  private func make(_ pass: Pass, over snapshot: Snapshot) -> Snapshot {
    self.pass = pass
    let walk = LabelledWalk(leaf: redact, key: redact)
    var result = snapshot
    result.defaults = snapshot.defaults.enumerated().map { index, record in
      let owner = record.owner.map { redact(key: $0, labels: []) }
      let name = pass == .writing ? defaultsNames[index] : redact(key: record.name, labels: [])
      return Snapshot.Record(
        owner: owner, name: name,
        value: walk.apply(to: record.value, labels: [record.name.notation]))
    }
    defaultsNames = result.defaults.map(\.name)
    result.files = snapshot.files.map { record in
      let path = record.name.literalText ?? ""
      let stem = path.split(separator: "/").last?.prefix { $0 != "." } ?? ""
      return Snapshot.Record(
        owner: record.owner, name: names.redact(path: path),
        value: walk.apply(to: record.value, labels: [String(stem)]))
    }
    result.items = snapshot.items.map { redact($0, walk) }
    return result
  }

  private func redact(_ item: Snapshot.Item, _ walk: LabelledWalk) -> Snapshot.Item {
    var result = item
    let account = item.attributes[.account]?.template?.literalText ?? ""
    let service = item.attributes[.service]?.template?.literalText ?? ""
    // Whatever its name, what is in the keychain is taken to be secret.
    let labels = ["secret", account.isEmpty ? service : account]
    result.data = item.data.map { walk.apply(to: $0, labels: labels) }
    for (key, value) in item.attributes.sorted(by: { $0.key < $1.key })
    where key != .accessGroup && key != .accessible {
      guard let text = value.template?.literalText else {
        if key != .synchronizable {
          result.attributes[key] = walk.apply(to: value, labels: ["secret"])
        }
        continue
      }
      // Wrappers copy the account or the service into the label and the generic attribute.
      var role = key
      if text == account { role = .account }
      if text == service { role = .service }
      switch role {
      case .service, .server, .applicationTag:
        result.attributes[key] = value.holding(names.redact(text))
      case .account, .label: result.attributes[key] = value.holding(names.redact(account: text))
      default: result.attributes[key] = walk.apply(to: value, labels: ["secret"])
      }
    }
    return result
  }

  private func redact(key: Template, labels: [String]) -> Template {
    if labels.isEmpty, pass == .learning { return key }
    let text = key.literalText ?? ""
    guard !labels.isEmpty else { return names.redact(text) }
    // The keys of `accounts` or `passwords` are people, unless they read like fields.
    let parent = KeyMeaning(labels.suffix(1))
    let isByPerson =
      parent.words.last.map(Self.collections.contains) == true
      || parent.words.dropLast().last == "by"
    return isByPerson && !text.hasPrefix("$") && !text.hasPrefix("NS.")
      ? names.redact(account: text) : names.redact(text)
  }

  private func redact(leaf: SnapshotValue, labels: [String]) -> SnapshotValue {
    if case .scalar(.bool) = leaf { return leaf }
    let canTeach = pass == .learning && leaf.template != nil && names.canLearn
    guard pass == .writing || canTeach else { return leaf }
    let meaning = KeyMeaning(labels)
    switch leaf {
    case .text(let template), .data(let template):
      guard let bytes = template.literal, !Harmless.isHarmless(data: bytes, meaning) else {
        return leaf
      }
      guard let text = template.literalText else { return leaf.holding(Template(.hidden)) }
      if meaning.namesSecret || meaning.namesPerson || labels.first == "secret" {
        names.learn(text)
      }
      let name = meaning.namesSecret ? nil : names.placeholder(for: text)
      return leaf.holding(Template(name ?? .hidden))
    case .scalar(.integer(let number)):
      return Harmless.isHarmless(number: Double(number), meaning) ? leaf : .hiddenNumber(.integer)
    case .scalar(.real(let number)):
      return Harmless.isHarmless(number: number, meaning) ? leaf : .hiddenNumber(.real)
    case .scalar(.date): return meaning.isBirthday ? .hiddenNumber(.date) : leaf
    default: return leaf
    }
  }

  private static let collections: Set<String> = [
    "users", "accounts", "logins", "passwords", "profiles", "contacts", "members", "tokens",
    "sessions",
  ]
}
