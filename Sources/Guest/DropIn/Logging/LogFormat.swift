// swift-format-ignore-file: AlwaysUseLowerCamelCase

public func os_log(
  _ message: StaticString, dso: UnsafeRawPointer? = nil, log: OSLog = .default,
  type: OSLogType = .default, _ args: Any...
) {
  log.write(LogFormat.clearText(message.description, args))
}

public func os_log(
  _ type: OSLogType, dso: UnsafeRawPointer? = nil, log: OSLog = .default, _ message: StaticString,
  _ args: Any...
) {
  log.write(LogFormat.clearText(message.description, args))
}

@_disfavoredOverload
public func os_log(_ type: OSLogType = .default, log: OSLog = .default, _ message: OSLogMessage) {
  log.write(message.clearText)
}

/// The printf-like formats of `os_log`, in which `%{public}@` decides who may read an argument.
enum LogFormat {
  static func clearText(_ format: String, _ arguments: [Any]) -> String {
    var rest = format[...]
    var arguments = arguments[...]
    var text = ""
    while let character = rest.popFirst() {
      guard character == "%" else {
        text.append(character)
        continue
      }
      let privacy = takePrivacy(from: &rest)
      let modifiers = rest.prefix { "0123456789.*-+ #'hlqLztj".contains($0) }
      rest = rest.dropFirst(modifiers.count)
      arguments = arguments.dropFirst(modifiers.filter { $0 == "*" }.count)
      guard let conversion = rest.popFirst() else { break }
      if conversion == "%" {
        text.append("%")
      } else if let argument = arguments.popFirst() {
        text += privacy.text(for: followed(argument), inHex: "xX".contains(conversion))
      }
    }
    return text
  }

  private static func takePrivacy(from rest: inout Substring) -> OSLogPrivacy {
    guard rest.first == "{" else { return .auto }
    let annotation = rest.prefix { $0 != "}" }
    rest = rest.dropFirst(annotation.count + 1)
    let words = annotation.split { "{, ".contains($0) }
    if words.contains("private") || words.contains("sensitive") { return .private }
    return words.contains("public") ? .public : .auto
  }

  /// The text behind a C string, and any other argument as it is.
  private static func followed(_ argument: Any) -> Any {
    (argument as? UnsafePointer<CChar>).map { String(cString: $0) } ?? argument
  }
}
