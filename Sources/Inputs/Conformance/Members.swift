import Foundation

/// What is wrong with one part of a cases file.
struct CaseMistake: Error {
  var message: String

  init(_ message: String) {
    self.message = message
  }
}

/// The members of a JSON object, read by name and type.
struct Members {
  let all: [String: Any]

  init(_ value: Any, named name: String) throws(CaseMistake) {
    guard let all = value as? [String: Any] else { throw CaseMistake("\(name) must be an object") }
    self.all = all
  }

  func value(_ key: String) throws(CaseMistake) -> Any {
    guard let value = all[key] else { throw CaseMistake("'\(key)' is missing") }
    return value
  }

  func text(_ key: String) throws(CaseMistake) -> String {
    guard let text = try value(key) as? String else {
      throw CaseMistake("'\(key)' must be text")
    }
    return text
  }

  func integer(_ key: String) throws(CaseMistake) -> Int32 {
    guard let wide = try value(key) as? NSNumber, !wide.isBool, let number = Int32(exactly: wide)
    else { throw CaseMistake("'\(key)' must be a whole number that fits in 32 bits") }
    return number
  }

  func list(_ key: String) throws(CaseMistake) -> [Any] {
    guard let list = try value(key) as? [Any] else {
      throw CaseMistake("'\(key)' must be a list")
    }
    return list
  }

  func texts(_ key: String) throws(CaseMistake) -> [String] {
    guard let texts = try list(key) as? [String] else {
      throw CaseMistake("'\(key)' must list text")
    }
    return texts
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

extension NSNumber {
  /// Whether JSON had `true` or `false` here. A cast to `Bool` takes 0 and 1 too.
  var isBool: Bool { String(cString: objCType) == "c" }
}
