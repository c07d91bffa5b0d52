/// What staging has to know about the build that a file is in.
package struct StagingOptions: Sendable {
  /// The module whose `assert` and `assertionFailure` do nothing.
  package static let assertsModule: String = "DropInAsserts"

  /// The build's `defines`. Without `DEBUG`, assertions do nothing.
  package var defines: Set<String>
  /// The modules that this build supplies itself: libraries, packages and stand-ins.
  package var modules: Set<String>
  /// The Apple modules that the drop-in stands in for.
  package var facades: Set<String> = [
    "Security", "LocalAuthentication", "os", "OSLog", "UIKit", "CryptoKit", "CommonCrypto",
    "CoreGraphics",
  ]
  /// The module that declares the names in `shadowed`.
  package var dropInModule: String = "DropIn"
  /// The names of Apple's that the drop-in redeclares.
  package var shadowed: Set<String> = [
    "UserDefaults", "SecItemAdd", "SecItemCopyMatching", "SecItemUpdate",
    "SecItemDelete", "stdin", "stdout", "stderr",
  ]
  /// Functions of Foundation's that each app module redeclares. They lose their qualifier, since
  /// any qualifier that sees the drop-in's also sees Foundation's.
  package var forwarded: Set<String> = ["NSLog", "NSLogv", "NSSearchPathForDirectoriesInDomains"]

  package init(defines: Set<String> = [], modules: Set<String> = []) {
    self.defines = defines
    self.modules = modules
  }
}
