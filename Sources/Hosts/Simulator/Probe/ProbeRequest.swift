import Drill
import Foundation
import Scenarios
import Wire

/// What one launch's probe is asked to do. It holds secrets, so it travels only in the environment.
struct ProbeRequest: Encodable {
  static let variable: String = "KEYDRILL_REQUEST"

  struct Marker: Encodable {
    var key: String
    var suite: String?
    var minimum: Int64 = 1
    var text: String?
  }

  var suffix: String
  /// Comes back in the status file, and so tells it from that of any other launch.
  var launch: String = UUID().uuidString
  var isSeeding: Bool = false
  var values: [String: Data] = [:]
  /// `from` and then `to` of each secret.
  var places: [ProbePlace] = []
  /// What to plant or remove once the places have been looked at.
  var changes: [ProbePlace] = []
  var marker: Marker?

  func json() throws -> String { String(decoding: try JSONEncoder().encode(self), as: UTF8.self) }
}

/// A place with the case's suffix on its name.
struct ProbePlace: Encodable, Equatable {
  var secret: String
  /// A SecItem query. It names no group, so that an item in the wrong one is seen too.
  var item: [AttributeKey: String]?
  var key: String?
  var suite: String?
  var file: String?
  var plant: Data?

  init(_ place: Place, secret: String = "", suffix: String) {
    self.secret = secret
    switch place {
    case .defaults(let key, let suite): (self.key, self.suite) = ("\(key)-\(suffix)", suite)
    case .file(let file): self.file = "\(file.path)-\(suffix)"
    // A scenario with such a place is refused before any launch.
    case .auto: break
    case .keychain(let place):
      var item = place.attributes.filter {
        [.service, .server, .securityDomain, .path, .internetProtocol].contains($0.key)
      }
      .compactMapValues(\.name)
      item[.itemClass] = place.itemClass.rawValue
      item[.account] = "\(place.attributes[.account]?.name ?? "")-\(suffix)"
      self.item = item
    }
  }

  var label: String {
    let keychain = item.map { "\($0[.service] ?? $0[.server] ?? "")/\($0[.account] ?? "")" }
    return keychain ?? key.map { "defaults:" + $0 } ?? "file:\(file ?? "")"
  }
}

/// So that a query is a JSON object, as the probe hands it to the keychain.
extension AttributeKey: Encodable, CodingKeyRepresentable {
  package var codingKey: any CodingKey { rawValue.codingKey }

  package init?(codingKey: some CodingKey) { self.init(codingKey.stringValue) }

  package func encode(to encoder: any Encoder) throws { try rawValue.encode(to: encoder) }
}

extension StoredValue {
  /// The text of an attribute that names an item.
  var name: String? { bytes.map(\.exposedText) }
}

extension Place {
  var keychain: KeychainPlace? { if case .keychain(let place) = self { place } else { nil } }

  /// Without a suffix, so that reports are alike from run to run.
  var label: String { String(ProbePlace(self, suffix: "").label.dropLast()) }
}
