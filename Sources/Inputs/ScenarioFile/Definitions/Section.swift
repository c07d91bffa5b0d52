/// One kind of mapping in a scenario or the settings. The reader and the JSON Schema share these definitions.
struct Section: Sendable {
  /// Its name in the schema's definitions.
  var id: String
  /// How a message names it, such as "a build".
  var noun: String
  var keys: [Key]

  static let all: [Section] = [
    .scenario, .secret, .bytes, .wildcard, .place, .marker, .allowance, .build, .process, .swift,
    .simulator,
    .step,
  ]

  /// The sections of the same kind of file, the top level first.
  var family: [Section] { Self.ofSettings.contains { $0.id == id } ? Self.ofSettings : Self.all }

  var isTopLevel: Bool { family[0].id == id }

  func key(spelled name: String) -> Key? {
    keys.first { $0.name == name } ?? keys.first { $0.otherSpellings.contains(name) }
  }
}

struct Key: Sendable {
  var name: String
  var shape: Shape
  var summary: String
  var isRequired: Bool
  /// Such as Apple's `kSecAttrService`.
  var otherSpellings: [String]

  init(
    _ name: String, _ shape: Shape, _ summary: String, isRequired: Bool = false,
    otherSpellings: [String] = []
  ) {
    self.name = name
    self.shape = shape
    self.summary = summary
    self.isRequired = isRequired
    self.otherSpellings = otherSpellings
  }
}

/// What may be written under a key.
indirect enum Shape: Sendable {
  /// Any scalar; `1.10` and `true` are taken as written.
  case text
  case flag
  case integer
  case choice([String])
  /// A list, or a single item in its place.
  case list(Shape)
  /// A mapping whose keys the user chooses.
  case named(Shape)
  /// By id, because sections refer to one another.
  case section(String)
  case either([Shape])
  case anything

  static let place: Shape = .section("place")
  static let bytes: Shape = .either([.text, .section("bytes")])
  static let steps: Shape = .list(.either([.section("step"), .choice(["stop", "continue"])]))
}
