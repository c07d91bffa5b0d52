import SourceLexer
import SyntaxFacts

extension Draft {
  private static let runtimeFunctionPrefixes: [String] = [
    "objc_getClass", "objc_getMetaClass", "objc_getProtocol", "objc_msgSend", "objc_allocate",
    "objc_lookUp", "class_get", "class_add", "class_replace", "class_copy", "method_exchange",
    "method_get", "method_set", "object_getClass", "object_setClass", "imp_implementation",
    "sel_register",
  ]

  private static let useStandIn: String = "put a Swift stand-in in this code's place"

  mutating func refuseObjectiveC(at index: Int) {
    let name = source[index].text
    let help: String
    switch name {
    case "#selector", "NSSelectorFromString":
      help = "use the API's closure form, such as addObserver(forName:object:queue:using:)"
    case "#keyPath": help = "use a string literal"
    default:
      guard source[index + 1].text == "(", source[index - 1].text != "func",
        Self.runtimeFunctionPrefixes.contains(where: name.hasPrefix), !isMember(at: index)
      else { return }
      help = Self.useStandIn
    }
    refuse(at: index, Self.needsRuntime("'\(name)'"), help: help)
  }

  /// The system's errors are worded differently here, so such a test could take the wrong branch.
  mutating func refuseTestOfErrorText(at index: Int) {
    guard ["SecCopyErrorMessageString", "localizedDescription"].contains(source[index].text),
      source[index - 1].text != "var"
    else { return }
    for use in [index] + usesOfLocal(givenValueAt: index) where isTestedAsText(at: use) {
      refuse(
        at: use, "it tests the wording of an error, which is not the same here as on iOS",
        help: "test the status or the error's code, which is also the same in every language")
    }
  }

  /// The later uses, in the same block, of a local that is declared on this line.
  private func usesOfLocal(givenValueAt index: Int) -> [Int] {
    let line = (0..<index).reversed().prefix { source[$0].line == source[index].line }
    guard let keyword = line.first(where: { ["let", "var"].contains(source[$0].text) }) else {
      return []
    }
    var (uses, depth) = ([Int](), 0)
    for later in source.tokens.indices.dropFirst(index + 1) {
      depth += source[later].text == "{" ? 1 : source[later].text == "}" ? -1 : 0
      guard depth >= 0 else { break }
      if source[later].text == source[keyword + 1].text, source[later - 1].text != "." {
        uses.append(later)
      }
    }
    return uses
  }

  private func isTestedAsText(at index: Int) -> Bool {
    let tests = [
      "contains", "localizedCaseInsensitiveContains", "hasPrefix", "hasSuffix", "range", "==", "!=",
    ]
    let rest = source.tokens[index...].prefix { $0.line == source[index].line && $0.text != "{" }
    let test = rest.indices.first { tests.contains(source[$0].text) }
    let literal = rest.indices.first {
      source[$0].kind == .stringStart && source[$0 + 1].kind == .stringText
    }
    let isCompared = test.flatMap { test in literal.map { (1...4).contains($0 - test) } } == true
    return isCompared || source[index - 1].text == "switch"
  }

  mutating func refuse(_ refusal: SyntaxRefusal) {
    let (message, help) =
      switch refusal.reason {
      case .malformedCondition:
        ("keydrill cannot tell which branch of this '#if' is compiled", "correct its condition")
      case .optionalRequirement:
        (
          Self.needsRuntime("an optional protocol requirement"),
          "give the requirement a default in a protocol extension"
        )
      case .managedProperty: (Self.needsRuntime("'@NSManaged'"), Self.useStandIn)
      case .guardedErrorPattern:
        (
          "'guard case … as NSError' does not match Swift errors here as it does on iOS",
          "bind the error first, then write 'as NSError'"
        )
      }
    staged.refusals.append(RefusedCode(offset: refusal.offset, message: message, help: help))
  }

  private static func needsRuntime(_ what: String) -> String {
    "\(what) needs the Objective-C runtime, which keydrill cannot run"
  }
}
