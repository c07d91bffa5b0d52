import DeviceModel
import Probes
import Scenarios
import Wire

/// What the probes of one version turned out to be when they were run.
struct Roles {
  /// The steps that run here.
  var launch: Script = Script()
  var saves: [Save] = []
  /// The probes that may give a stored value, and run.
  var readers: [Probe] = []
  /// The calls that leave a secret which nothing was seen to give back.
  var unread: [Write] = []

  var secrets: [SavedSecret] { saves.flatMap(\.secrets) }

  func save(of secret: SavedSecret) -> Save? {
    saves.first { $0.secrets.contains { $0.name == secret.name } }
  }
}

/// One call that leaves secrets on the device, which its own version reads back.
struct Save {
  /// Nil when the launch makes the secret.
  var writer: Call?
  var secrets: [SavedSecret]
  /// What a first launch and the call leave.
  var store: Store

  var values: [String: SecretBytes] {
    Dictionary(secrets.map { ($0.name, $0.value) }) { first, _ in first }
  }

  var slots: Set<Slot> { secrets.reduce([]) { $0.union($1.slots) } }

  /// The call with only one of its secrets in it, which is given `input`.
  func writer(of secret: SavedSecret, giving input: Call.Input) -> Call? {
    secrets.reduce(writer) { call, other in
      let filler = Call.Input.fixed("other-" + other.name)
      return call?.replacing(.secret(other.name), with: other.name == secret.name ? input : filler)
    }
  }
}

struct SavedSecret {
  var name: String
  /// The writer's input that it came from. Nil for a value that the app makes.
  let input: String?
  let value: SecretBytes
  /// Where it is, in any form.
  let slots: Set<Slot>
  /// The one of them that names it.
  let place: Place
  /// Every way in which it was got back.
  var readings: [Reading]
  /// Those through which the rest of the app gets it, the likeliest first.
  var topReadings: [Reading] = []
  /// The calls that remove it, the highest first.
  var erasers: [Call] = []
  /// Whether its writer puts another value beside it, and not in its place.
  var isListed: Bool = false

  var isGenerated: Bool { input == nil }
}
