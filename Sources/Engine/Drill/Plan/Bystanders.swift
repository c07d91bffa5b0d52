import DeviceModel
import Wire

/// Items that belong to some other part of the app, planted so that a broad call hits them.
struct Bystanders: Sendable {
  static let name: String = "keydrill.bystander"

  let entries: [(slot: Slot, entry: Entry)]
  private let slots: Set<Slot>

  /// One default, and in each access group a local and a synchronizable item of each class.
  init(for plan: Plan) {
    var items: [KeychainItem] = []
    for group in Set(plan.programsUnderTest.flatMap(\.client.groups)).sorted() {
      for itemClass in ItemClass.allCases {
        for isSynchronizable in [false, true] {
          var attributes = Self.identity(in: itemClass)
          attributes[.accessGroup] = .text(group)
          attributes[.synchronizable] = .integer(isSynchronizable ? 1 : 0)
          attributes[.accessible] = .text(Accessibility.whenUnlocked.rawValue)
          // Far above the numbers that the keychain gives out.
          let stamp = KeychainItem.Stamp(serial: UInt64(UInt32.max) - UInt64(items.count))
          items.append(
            KeychainItem(
              itemClass: itemClass, attributes: attributes, data: SecretBytes(utf8: "unrelated"),
              stamp: stamp))
        }
      }
    }
    let setting = Slot.defaults(domain: plan.app.client.app, key: Self.name)
    entries = items.map { (.keychain($0.key), .item($0)) } + [(setting, .value(.text("unrelated")))]
    slots = Set(entries.map(\.slot))
  }

  func contains(_ slot: Slot) -> Bool { slots.contains(slot) }

  /// Whether a place's label is that of a bystander.
  static func isNamed(in label: String) -> Bool { label.contains(name) }

  /// Whether it is one of the bystanders beyond the local generic password.
  static func isSpare(_ entry: Entry) -> Bool {
    guard let item = entry.item, item.itemClass != .genericPassword || item.isSynchronizable else {
      return false
    }
    return identity(in: item.itemClass).allSatisfy { item.attributes[$0.key] == $0.value }
  }

  private static func identity(in itemClass: ItemClass) -> Attributes {
    let tag = StoredValue.data(SecretBytes(utf8: name))
    switch itemClass {
    case .genericPassword: return [.service: .text(name), .account: .text("unrelated")]
    case .internetPassword: return [.server: .text(name), .account: .text("unrelated")]
    case .key: return [.applicationTag: tag, .applicationLabel: tag]
    case .certificate: return [.label: .text(name), .issuer: tag, .serialNumber: tag]
    }
  }
}
