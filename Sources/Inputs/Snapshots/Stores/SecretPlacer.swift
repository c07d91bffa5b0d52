import AppleFormats
import Basics
import DeviceModel
import Scenarios
import Wire

/// Decides which placeholder of a snapshot each of a scenario's secrets goes into.
struct SecretPlacer {
  var snapshot: Snapshot
  var filler: Filler = Filler()
  let client: Client

  init(snapshot: Snapshot, client: Client) {
    self.snapshot = snapshot
    self.client = client
  }

  mutating func place(_ secrets: [SecretPlacement]) throws(InputError) {
    for secret in secrets { filler.bound[.secret(secret.name)] = value(of: secret) }
    let named = snapshot.placeholders
    var sites: [(secret: SecretPlacement, site: Site)] = []
    for secret in secrets {
      do {
        sites.append((secret, try site(of: secret)))
      } catch {
        // A snapshot that names the secret says itself where it is, and the run judges that.
        if !named.contains(.secret(secret.name)) { throw error }
      }
    }
    // Where secrets share an envelope, those that a field is named after choose first.
    var waiting: [(secret: SecretPlacement, site: Site)] = []
    for (secret, site) in sites where !put(secret, at: site, onlyByName: true) {
      waiting.append((secret, site))
    }
    for (secret, site) in waiting where !put(secret, at: site, onlyByName: false) {
      let count = snapshot[keyPath: site.value].placeholders.count { $0 == .hidden }
      throw InputError(
        count == 0
          ? "the value at the 'from' of '\(secret.name)' has no placeholder for text or data to hold it"
          : "the value at the 'from' of '\(secret.name)' has several placeholders, and none is named like a secret",
        at: SourcePosition(file: snapshot.file, line: site.line),
        help: "write \"<secret \(secret.name)>\" where it belongs")
    }
  }

  private mutating func put(_ secret: SecretPlacement, at site: Site, onlyByName: Bool) -> Bool {
    let value = snapshot[keyPath: site.value]
    let placeholders = value.placeholders
    if placeholders.contains(.secret(secret.name)) { return true }
    // A Secure Enclave key of the model is kept as it is: no other bytes would work as one.
    if let bytes = value.template?.literal, Store.isEnclaveBlob(SecretBytes(bytes)) { return true }

    var scores: [Int] = []
    _ = LabelledWalk { leaf, labels in
      let count = leaf.template?.placeholders.count { $0 == .hidden } ?? 0
      scores += repeatElement(Self.score(labels, for: secret.name), count: count)
      return leaf
    }.apply(to: value, labels: [])
    let leastWithoutName = scores.count == 1 ? 0 : 1
    if let best = scores.max(), best >= (onlyByName ? Self.namedScore : leastWithoutName) {
      var remaining = scores.firstIndex(of: best) ?? 0
      snapshot[keyPath: site.value] = LabelledWalk { leaf, _ in
        let template = leaf.template?.mapPlaceholders { placeholder in
          guard placeholder == .hidden else { return placeholder }
          remaining -= 1
          return remaining == -1 ? .secret(secret.name) : placeholder
        }
        return template.map(leaf.holding) ?? leaf
      }.apply(to: value, labels: [])
      return true
    }
    // A user name, or a secret that another scenario named otherwise, is bound wherever it occurs.
    let free = Set(placeholders.filter { filler.bound[$0] == nil })
    guard !onlyByName, scores.isEmpty, free.count == 1, let only = free.first else { return false }
    filler.bound[only] = secret.value
    return true
  }

  /// A Secure Enclave key has to be one that the model's device has wrapped.
  private func value(of secret: SecretPlacement) -> SecretBytes {
    guard case .keychain(let place) = secret.place, place.attributes[.tokenID] != nil else {
      return secret.value
    }
    var store = Store()
    store.hardware = snapshot.hardware
    var device = Device(store: store)
    var random = SeededRandom(seed: 0, purpose: secret.name)
    let control = AccessControl(
      protection: (place.accessible ?? .whenUnlockedThisDeviceOnly).rawValue,
      flags: place.accessControl ?? .privateKeyUsage)
    let call = StorageCall.wrapEnclaveKey(SecretBytes(random.lettersAndDigits(count: 32)), control)
    return (try? device.perform(call, as: client))?.reply.value?.bytes ?? secret.value
  }

  private static let namedScore: Int = 4

  /// How likely the field under `labels` is to be the secret called `name`.
  private static func score(_ labels: [String], for name: String) -> Int {
    let meaning = KeyMeaning(labels)
    let wanted = KeyMeaning.words(of: name)
    let isUsual = meaning.words.contains("access") || meaning.words.contains("auth")
    if meaning.words.joined() == wanted.joined() { return namedScore + 3 }
    if !wanted.isEmpty, wanted.allSatisfy(meaning.words.contains),
      meaning.namesSecret || !meaning.isSecret
    {
      return namedScore + (isUsual ? 2 : 1)
    }
    if meaning.namesSecret { return isUsual ? 3 : 2 }
    return meaning.isSecret ? 1 : 0
  }
}
