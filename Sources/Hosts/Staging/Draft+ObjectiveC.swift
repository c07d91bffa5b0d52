import SourceLexer

extension Draft {
  /// Attributes that only matter to callers outside Swift. The runner is the entry point.
  private static let inertAttributes: Set<String> = [
    "objc", "objcMembers", "nonobjc", "IBAction", "IBOutlet", "IBInspectable", "IBDesignable",
    "IBSegueAction", "GKInspectable", "main", "UIApplicationMain",
  ]

  private static let modifiers: Set<String> = [
    "public", "open", "package", "internal", "fileprivate", "private", "static", "class", "final",
    "override", "weak", "lazy", "required", "convenience", "nonisolated",
  ]

  private static let memberKeywords: Set<String> = ["var", "let", "func", "init", "subscript"]

  private static let runtimeFunctionPrefixes: [String] = [
    "objc_get", "objc_set", "objc_msgSend", "objc_allocate", "objc_lookUp", "class_get",
    "class_add", "class_replace", "class_copy", "method_exchange", "method_get", "method_set",
    "object_getClass", "object_setClass", "imp_implementation", "sel_register",
  ]

  private static let moveOut: String =
    "move this code to a file that is left out of 'sources', or put a stand-in in its place"

  mutating func stageObjectiveC(at index: Int) {
    let name = source[index].text
    switch name {
    case "@": stageAttribute(at: index)
    case "dynamic" where modifiesMember(at: index): replace(index...index, with: "")
    case "optional" where modifiesMember(at: index):
      refuseRuntime(
        "an optional protocol requirement", at: index,
        help: "give the requirement a default in a protocol extension, or " + Self.moveOut)
    case "#selector", "NSSelectorFromString":
      refuseRuntime(
        "'\(name)'", at: index,
        help: "use the API's closure form, such as addObserver(forName:object:queue:using:), or "
          + Self.moveOut)
    case "#keyPath":
      refuseRuntime("'#keyPath'", at: index, help: "use a string literal, or " + Self.moveOut)
    default:
      guard source[index + 1].text == "(", source[index - 1].text != "func", !isMember(at: index),
        Self.runtimeFunctionPrefixes.contains(where: name.hasPrefix)
      else { return }
      refuseRuntime("'\(name)'", at: index, help: Self.moveOut)
    }
  }

  private mutating func stageAttribute(at index: Int) {
    let name = source[index + 1].text
    if name == "NSManaged" { refuseRuntime("'@NSManaged'", at: index, help: Self.moveOut) }
    guard Self.inertAttributes.contains(name) else { return }
    let hasArguments = source[index + 2].text == "(" && !source[index + 2].startsLine
    let last = hasArguments ? source.partner(of: index + 2) : index + 1
    replace(index...last, with: "")
    guard name == "objc" else { return }
    let declared = declarationKeyword(from: last + 1)
    if source[declared].text == "protocol" { keepClassBound(protocolAt: declared) }
    if hasArguments, source[declared].text == "class" {
      keepArchiveName(source[index + 3].text, ofClassAt: declared)
    }
  }

  /// The first word from `start` on that is neither an attribute nor a modifier.
  private func declarationKeyword(from start: Int) -> Int {
    var index = start
    while source[index].text == "@" || Self.modifiers.contains(source[index].text) {
      if source[index].text == "class", !modifiesMember(at: index) { break }
      index += source[index].text == "@" ? 2 : 1
      if source[index].text == "(" { index = source.index(skipping: index) }
    }
    return index
  }

  /// A keyed archive records the name in `@objc(Name)`, which lets an app rename the class.
  private mutating func keepArchiveName(_ name: String, ofClassAt index: Int) {
    var topLevel = 0
    while topLevel < index { topLevel = source.index(skipping: topLevel) }
    let attributes = (max(0, index - 24)..<index).reversed().prefix { source[$0].text != "}" }
    guard topLevel == index, !attributes.contains(where: { source[$0].text == "unavailable" })
    else { return }
    #if os(Linux)
      guard let body = source.tokens[index...].firstIndex(where: { $0.text == "{" }) else { return }
      let type = source[index + 1].text + ".self"
      // On the line of the closing brace, so that it is inside the same `#if` as the class.
      insert(
        "; @section(\".init_array\") @used private let keydrillName\(index): @convention(c) () -> Void"
          + " = { NSKeyedArchiver.setClassName(\"\(name)\", for: \(type));"
          + " NSKeyedUnarchiver.setClass(\(type), forClassName: \"\(name)\") }",
        after: source.partner(of: body))
    #endif
  }

  /// `@objc protocol` implies `AnyObject`, which `weak` properties of that type rely on.
  private mutating func keepClassBound(protocolAt index: Int) {
    guard source[index + 2].text == ":" else { return insert(": AnyObject", after: index + 1) }
    let inherited = source.tokens[(index + 2)...].prefix { $0.text != "{" }
    if !inherited.contains(where: { $0.text == "AnyObject" || $0.text == "class" }) {
      insert(" AnyObject,", after: index + 2)
    }
  }

  /// Whether the word at `index` is a modifier, and not a variable of the same name.
  private func modifiesMember(at index: Int) -> Bool {
    let next = source[index + 1]
    return !next.startsLine
      && (Self.modifiers.contains(next.text) || Self.memberKeywords.contains(next.text))
  }

  private mutating func refuseRuntime(_ what: String, at index: Int, help: String) {
    refuse(
      at: index, "\(what) needs the Objective-C runtime, which keydrill cannot run", help: help)
  }
}
