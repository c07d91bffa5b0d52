import Wire

/// The status file that the probe writes at the end of a launch. It has no field for a value.
struct ProbeStatus: Codable {
  static let path: String = "Library/Caches/keydrill-status.json"

  struct Item: Codable, Hashable {
    var holds: Bool
    var group: String?
    var accessible: String?
    var isSynchronizable: Bool
  }

  struct Sighting: Codable {
    var status: Int32
    var items: [Item]

    /// Any other status says nothing about whether an item is there.
    var isConclusive: Bool { status == 0 || status == Status.itemNotFound.code }
  }

  var format: Int
  var `case`: String
  var launch: String
  var places: [Sighting]
  /// Whether the app's own getter returned the secret, for those that it was asked about.
  var reads: [String: Bool]
  /// The marker's number.
  var version: Int?
  var isMarked: Bool?
  var changes: [Int32]

  func answers(_ request: ProbeRequest) -> Bool {
    format == 1 && launch == request.launch && self.case == request.suffix
      && places.count == request.places.count && changes.count == request.changes.count
  }
}

extension Status {
  var label: String { "\(code)\(name.map { " " + $0 } ?? "")" }
}
