import Foundation
import SourceLexer

extension Draft {
  private static let storageSymbols: [String] = [
    "SecItem", "SecKey", "SecAccessControl", "UserDefaults", "CFPreferences", "NSLog",
  ]

  private static let systemLayers: Set<String> = ["Darwin", "ObjectiveC", "CoreFoundation"]

  /// The `CFPreferences` functions that the drop-in has.
  private static let suppliedPreferences: Set<String> = [
    "CopyAppValue", "SetAppValue", "GetAppBooleanValue", "GetAppIntegerValue", "CopyValue",
    "SetValue", "CopyKeyList", "AppSynchronize", "Synchronize",
  ]

  /// Functions and attributes that find a declaration by a name in a string.
  private static let lookupsByName: Set<String> = [
    "dlsym", "CFBundleGetFunctionPointerForName", "NSClassFromString", "classNamed", "_typeByName",
    "_silgen_name", "_extern",
  ]

  /// Makes sure that no spelling reaches storage without passing through the drop-in.
  mutating func closeBypass(at index: Int) {
    guard source[index].isWord else { return }
    let name = source[index].text
    if canQualifyStorage(name) {
      redirectQualifiedName(at: index)
    } else if name == "NSUserDefaults", !isMember(at: index) {
      // The backticks make up the length.
      replace(index...index, with: "`UserDefaults`")
    } else if Self.lookupsByName.contains(name) {
      refuseLookup(at: index)
    } else if name.hasPrefix("CFPreferences"), !isMember(at: index),
      !Self.suppliedPreferences.contains(String(name.trimmingPrefix("CFPreferences")))
    {
      refuse(
        at: index, "'\(name)' reaches preferences without UserDefaults, so keydrill cannot see it",
        help: "use UserDefaults(suiteName:), or supply a stand-in that does")
    } else if name == "URLCredentialStorage" {
      refuse(
        at: index, "'\(name)' uses the keychain in ways that keydrill does not model",
        help: "use the SecItem functions with kSecClassInternetPassword")
    }
  }

  /// Other Apple modules are not imported here, so such a word is a type of the app's own.
  private func canQualifyStorage(_ module: String) -> Bool {
    PlatformModules.shared.contains(module) || options.facades.contains(module)
      || Self.systemLayers.contains(module)
  }

  func isDroppedAssert(at index: Int) -> Bool {
    ["assert", "assertionFailure"].contains(source[index].text)
      && !options.defines.contains("DEBUG")
  }

  /// Points `Module.name` and `Module::name` at the module that has the name here.
  private mutating func redirectQualifiedName(at index: Int) {
    let isSelector = source.matches(":", ":", at: index + 1)
    guard isSelector || source[index + 1].text == ".", source[index - 1].text != "." else { return }
    let module = source[index].text
    let last = index + (isSelector ? 3 : 2)
    let member = source[last].text
    if options.forwarded.contains(member) {
      replace(index...last, with: member)
    } else if isDroppedAssert(at: last) {
      replace(index...index, with: StagingOptions.assertsModule)
    } else if options.shadowed.contains(member) || member == "NSUserDefaults" {
      replace(index...index, with: options.dropInModule)
    } else if Self.systemLayers.contains(module) {
      // Security is imported into every file, and passes on both the drop-in and Foundation.
      replace(index...index, with: "Security")
    }
  }

  private mutating func refuseLookup(at index: Int) {
    let name = source[index].text
    guard source[index - 1].text != "func" else { return }
    let arguments =
      source[index + 1].text == "(" ? index..<source.index(skipping: index + 1) : 0..<0
    let literals = arguments.compactMap(source.plainString)
    let namesStorage = literals.contains { text in
      Self.storageSymbols.contains(where: text.contains)
    }
    // A computed class name is everyday code; a computed symbol could be any function.
    let isOpaque =
      name == "dlsym" && (literals.isEmpty || arguments.contains { source[$0].text == "+" })
    guard namesStorage || isOpaque else { return }
    refuse(
      at: index, "'\(name)' can reach storage by name, where keydrill cannot see the calls",
      help: "call the function or class directly, or put a stand-in in this file's place")
  }
}
