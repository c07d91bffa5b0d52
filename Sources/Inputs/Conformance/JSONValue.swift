import Foundation
import Wire

/// Any JSON, with Booleans kept apart from numbers.
enum JSONValue: Decodable {
  case scalar(StoredValue)
  case string(String)
  case array([JSONValue])
  case object([String: JSONValue])

  init(from decoder: any Decoder) throws {
    let container = try decoder.singleValueContainer()
    if container.decodeNil() {
      self = .scalar(.null)
    } else if let text = try? container.decode(String.self) {
      self = .string(text)
    } else if let flag = try? container.decode(Bool.self) {
      self = .scalar(.bool(flag))
    } else if let number = try? container.decode(Int64.self) {
      self = .scalar(.integer(number))
    } else if (try? decoder.unkeyedContainer()) != nil {
      self = .array(try container.decode([JSONValue].self))
    } else if let number = try? container.decode(Double.self) {
      self = .scalar(.real(number))
    } else {
      self = .object(try container.decode([String: JSONValue].self))
    }
  }
}

/// What is wrong with one part of a cases file.
struct CaseMistake: Error {
  var message: String

  init(_ message: String) {
    self.message = message
  }
}

/// The members of a JSON object, read by name and type.
struct Members {
  let all: [String: JSONValue]

  init(_ value: JSONValue, named name: String) throws(CaseMistake) {
    guard case .object(let all) = value else { throw CaseMistake("\(name) must be an object") }
    self.all = all
  }

  func value(_ key: String) throws(CaseMistake) -> JSONValue {
    guard let value = all[key] else { throw CaseMistake("'\(key)' is missing") }
    return value
  }

  func text(_ key: String) throws(CaseMistake) -> String {
    guard case .string(let text) = try value(key) else {
      throw CaseMistake("'\(key)' must be text")
    }
    return text
  }

  func integer(_ key: String) throws(CaseMistake) -> Int32 {
    guard case .scalar(.integer(let wide)) = try value(key), let number = Int32(exactly: wide)
    else { throw CaseMistake("'\(key)' must be a whole number that fits in 32 bits") }
    return number
  }

  func list(_ key: String) throws(CaseMistake) -> [JSONValue] {
    guard case .array(let list) = try value(key) else {
      throw CaseMistake("'\(key)' must be a list")
    }
    return list
  }

  func texts(_ key: String) throws(CaseMistake) -> [String] {
    try list(key).map { element throws(CaseMistake) in
      guard case .string(let text) = element else { throw CaseMistake("'\(key)' must list text") }
      return text
    }
  }

  func choice<Value>(_ key: String, among choices: [String: Value]) throws(CaseMistake) -> Value {
    try Self.choose(text(key), for: key, among: choices)
  }

  static func choose<Value>(
    _ name: String, for key: String, among choices: [String: Value]
  ) throws(CaseMistake) -> Value {
    if let value = choices[name] { return value }
    let names = choices.keys.sorted().joined(separator: ", ")
    throw CaseMistake("'\(key)' takes one of \(names), not \(name.debugDescription)")
  }
}
