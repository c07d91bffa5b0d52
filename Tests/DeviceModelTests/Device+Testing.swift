import DeviceModel
import Wire

let app = Client(app: "com.example.app", groups: ["T.com.example.app", "T.shared"])

func data(_ text: String) -> StoredValue { .data(SecretBytes(utf8: text)) }

func control(_ flags: AccessControl.Flags, _ protection: String = "aku") -> AccessControl {
  AccessControl(protection: protection, flags: flags)
}

/// A generic password's dictionary. With no account, it matches them all.
func password(_ account: String?, _ more: Attributes = [:]) -> Attributes {
  var all = more.merging([.itemClass: .text("genp"), .service: .text("s")]) { own, _ in own }
  all[.account] = account.map(StoredValue.text)
  return all
}

extension Device {
  init() { self.init(store: Store()) }

  @discardableResult mutating func run(_ call: StorageCall) throws -> CallOutcome {
    try perform(call, as: app)
  }

  mutating func status(_ call: StorageCall) throws -> Status { try run(call).reply.status }
  mutating func value(_ call: StorageCall) throws -> StoredValue? { try run(call).reply.value }

  mutating func add(_ account: String, _ more: Attributes = [:]) throws {
    try run(.add(password(account, more.merging([.valueData: data(account)]) { own, _ in own })))
  }
}
