import DeviceModel
import Scenarios
import Wire

/// The calls that steps make on one place, prepared once.
struct StepTarget: Sendable {
  private static let unplaced: StorageCall = .unsupported("a step on a place that is `auto`")

  private let place: Place
  /// Finds the item.
  private var query: Attributes = [:]
  /// What `add` and `set` give the item.
  private var attributes: Attributes = [:]

  /// A mapping, sent exactly as written.
  init(_ place: Place) {
    self.place = place
    guard case .keychain(let item) = place else { return }
    attributes = item.attributes.merging(item.protection) { $1 }
    query = attributes.merging([.itemClass: .text(item.itemClass.rawValue)]) { $1 }
  }

  /// A named place. `inherited` lends its protection class when the place declares none.
  init(_ place: Place, at address: Address, inheriting inherited: Accessibility? = nil) {
    self.place = place
    guard let address = address.item else { return }
    var item = address.place
    item.accessible = item.accessible ?? inherited
    attributes = item.attributes.merging(address.identity) { $1 }.merging(item.protection) { $1 }
    query = address.identity.merging([.itemClass: .text(item.itemClass.rawValue)]) { $1 }
  }

  var read: StorageCall {
    switch place {
    case .defaults(let key, let suite): .readDefault(suite: suite, key: key)
    case .file(let file): .readFile(file)
    case .auto: Self.unplaced
    case .keychain: .copy(query.merging([.returnData: .bool(true)]) { $1 })
    }
  }

  var delete: StorageCall {
    switch place {
    case .defaults(let key, let suite): .writeDefault(suite: suite, key: key, value: nil)
    case .file(let file): .writeFile(file, contents: nil)
    case .auto: Self.unplaced
    case .keychain: .delete(query)
    }
  }

  func add(_ value: StoredValue) -> StorageCall {
    switch place {
    case .defaults(let key, let suite):
      return .writeDefault(suite: suite, key: key, value: value.preferringText)
    case .file(let file): return .writeFile(file, contents: value.flattened)
    case .auto: return Self.unplaced
    case .keychain:
      var request = attributes
      request[.itemClass] = query[.itemClass]
      request[.valueData] = .data(value.flattened)
      return .add(request)
    }
  }

  func update(_ value: StoredValue?, set other: StepTarget?) -> StorageCall {
    guard case .keychain = place else {
      guard case .file(let file) = place, case .file(let destination) = other?.place else {
        return value.map(add) ?? .unsupported("`update` with `set` outside the keychain")
      }
      return .moveFile(file, to: destination)
    }
    var changes = other?.attributes ?? [:]
    changes[.valueData] = value.map { .data($0.flattened) }
    return .update(query, changes: changes)
  }
}

extension StoredValue {
  /// The value as a keychain item or a file would hold it.
  var flattened: SecretBytes {
    switch self {
    case .string(let bytes), .data(let bytes): bytes
    case .bool(let flag): SecretBytes(utf8: String(flag))
    case .integer(let number): SecretBytes(utf8: String(number))
    case .real(let number), .date(let number): SecretBytes(utf8: String(number))
    case .array(let elements): SecretBytes(elements.flatMap { $0.flattened.exposed + [0x0A] })
    case .dictionary(let entries):
      StoredValue.array(entries.sorted { $0.key < $1.key }.flatMap { [.text($0.key), $0.value] })
        .flattened
    case .accessControl, .authenticationContext, .null, .foreign: SecretBytes([])
    }
  }

  /// Apps keep text in UserDefaults as a string, and anything else as data.
  var preferringText: StoredValue {
    guard case .data(let bytes) = self, String(validating: bytes.exposed, as: UTF8.self) != nil
    else { return self }
    return .string(bytes)
  }
}
