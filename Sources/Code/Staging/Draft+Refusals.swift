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
