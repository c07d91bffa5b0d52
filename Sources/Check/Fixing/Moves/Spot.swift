import Checking
import DeviceModel
import Wire

/// One stored thing, in the terms in which Swift reaches it.
enum Spot: Equatable {
  case item(KeychainItem)
  case defaults(key: String, suite: String?, value: StoredValue)
  case file(FilePath)

  init?(_ slot: Slot, in saved: Diagnosis.Loss.Saved) {
    guard let entry = saved.store[slot] else { return nil }
    let app = saved.client.app
    switch (slot, entry) {
    case (_, .item(let item)): self = .item(item)
    case (.defaults(let domain, let key), .value(let value)):
      let suite = domain.replacing(saved.client.privateDomain(ofSuite: ""), with: "")
      self = .defaults(key: key, suite: domain == app ? nil : suite, value: value)
    case (.file(let container, let path), _):
      self = .file(FilePath(group: container == app ? nil : container, path: path))
    case (.keychain, .value): return nil
    }
  }

  var item: KeychainItem? {
    if case .item(let item) = self { item } else { nil }
  }

  /// The parts of its name that the code chooses.
  var names: [String] {
    switch self {
    case .item(let item): [.service, .server, .account].compactMap(item.name)
    case .defaults(let key, let suite, _): [key] + [suite].compactMap(\.self)
    case .file(let file): file.path.split(separator: "/").suffix(1).map(String.init)
    }
  }
}

extension KeychainItem {
  func name(_ key: AttributeKey) -> String? { attributes[key]?.bytes?.exposedText }
}
