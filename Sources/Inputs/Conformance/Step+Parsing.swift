import DeviceModel
import Foundation
import Wire

extension ConformanceCase.Step {
  private static let keys: [String: [String]] = [
    "add": ["attrs", "status", "data", "count"],
    "copy": ["query", "status", "data", "count", "attrs"],
    "update": ["query", "attrs", "status"], "delete": ["query", "status"], "device": ["state"],
    "event": ["name"], "prompt": ["answer"], "groups": ["groups"],
  ]
  private static let remarks: [String] = ["note", "comment", "description", "why", "evidence"]
  private static let states: [String: LockState] = [
    "unlocked": .unlocked, "locked": .locked, "before-first-unlock": .beforeFirstUnlock,
  ]
  private static let events: [String: DeviceEvent] = [
    "reinstall": .reinstall, "restore-to-same-device": .restoreToSameDevice,
    "restore-to-new-device": .restoreToNewDevice, "biometry-reenrolled": .biometryReenrolled,
    "passcode-removed": .passcodeRemoved, "purge": .purge,
  ]
  private static let answers: [String: PromptAnswer] = [
    "approve": .approve, "cancel": .cancel, "fail": .fail, "locked-out": .lockedOut,
    "not-enrolled": .notEnrolled,
  ]

  init(_ step: Members) throws(CaseMistake) {
    let operation = try step.text("op")
    let known = try step.choice("op", among: Self.keys)
    // A mistyped key would switch its check off.
    if let stray = Set(step.all.keys).subtracting(known + Self.remarks + ["op"]).min() {
      let names = known.joined(separator: ", ")
      throw CaseMistake("'\(operation)' takes \(names), not \(stray.debugDescription)")
    }
    switch operation {
    case "device": self = .arrange(.lockState(try step.choice("state", among: Self.states)))
    case "event": self = .arrange(.event(try step.choice("name", among: Self.events)))
    case "prompt": self = .arrange(.prompt(try step.choice("answer", among: Self.answers)))
    case "groups": self = .arrange(.groups(try step.texts("groups")))
    default: self = .call(try step.call(operation), try step.expectation(operation))
    }
  }
}

extension Members {
  fileprivate func call(_ operation: String) throws(CaseMistake) -> StorageCall {
    switch operation {
    case "add": .add(try dictionary("attrs"))
    case "copy": .copy(try dictionary("query"))
    case "update": .update(try dictionary("query"), changes: try dictionary("attrs"))
    default: .delete(try dictionary("query"))
    }
  }

  fileprivate func expectation(_ operation: String) throws(CaseMistake) -> Expectation {
    var expectation = Expectation(status: Status(try integer("status")))
    if let data = all["data"] { expectation.data = try StoredValue(json: data, under: "data") }
    if all["count"] != nil { expectation.count = Int(try integer("count")) }
    if operation == "copy", all["attrs"] != nil {
      for item in try list("attrs") {
        expectation.items.append(try Members(item, named: "each entry of 'attrs'").attributes())
      }
    }
    return expectation
  }

  private func dictionary(_ key: String) throws(CaseMistake) -> Attributes {
    try Members(value(key), named: "'\(key)'").attributes()
  }

  private func attributes() throws(CaseMistake) -> Attributes {
    var attributes: Attributes = [:]
    for key in all.keys.sorted() {
      attributes[AttributeKey(key)] = try StoredValue(json: value(key), under: key)
    }
    return attributes
  }
}

extension StoredValue {
  fileprivate init(json: Any, under key: String) throws(CaseMistake) {
    switch json {
    case let text as String: self = .text(text)
    case let flag as NSNumber where flag.isBool: self = .bool(flag.boolValue)
    case let number as NSNumber:
      self = Int64(exactly: number).map(Self.integer) ?? .real(number.doubleValue)
    case let all as [Any]:
      self = .array(try all.map { each throws(CaseMistake) in try Self(json: each, under: key) })
    case is NSNull: self = .null
    default: try self.init(Members(json, named: key), under: key)
    }
  }

  private init(_ object: Members, under key: String) throws(CaseMistake) {
    switch object.all.keys.sorted() {
    case ["utf8"]: self = .data(SecretBytes(utf8: try object.text("utf8")))
    case ["base64"]:
      guard let data = Data(base64Encoded: try object.text("base64")) else {
        throw CaseMistake("\(key.debugDescription) is not valid Base64")
      }
      self = .data(SecretBytes(data))
    case ["flags", "protection"]:
      let named = Dictionary(uniqueKeysWithValues: AccessControl.Flags.named.map { ($0, $1) })
      var flags: AccessControl.Flags = []
      for name in try object.texts("flags") {
        flags.insert(try Members.choose(name, for: "flags", among: named))
      }
      self = .accessControl(AccessControl(protection: try object.text("protection"), flags: flags))
    default:
      throw CaseMistake(
        "an object under \(key.debugDescription) needs utf8, base64, or protection and flags")
    }
  }
}
