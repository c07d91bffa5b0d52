import Basics
import SourceLexer

package struct StagingOptions: Sendable {
  /// The module whose `assert` and `assertionFailure` do nothing.
  package static let assertsModule: String = "DropInAsserts"

  /// The build's `defines`. They decide which `#if` branches can be refused or import anything.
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

/// Something in the source that keydrill cannot run as a device would.
package struct Refusal: Hashable, Sendable {
  package var position: SourcePosition
  package var message: String
  package var help: String
}

/// Something that compiles, and that a launch passes over.
package struct BlindSpot: Hashable, Sendable {
  /// The module or the notification that it is about.
  package var subject: String
  package var position: SourcePosition
  package var message: String
}

package struct StagedSource: Sendable {
  package var text: String
  package var refusals: [Refusal]
  /// The modules that `text` imports in the branches that are compiled.
  package var imports: Set<String>
  /// Whether the code listens for protected data becoming available or unavailable.
  package var observesLock: Bool
  /// Whether it has assertions that a release build would leave out.
  package var dropsAsserts: Bool
  /// Code that may matter on a device and will not run here.
  package var blindSpots: [BlindSpot]
}

/// Turns an app's source into text that compiles here as it would for an iPhone.
///
/// Replacements are padded to the length of what they replace, so the compiler's lines and columns
/// are the user's own.
package enum Stager {
  private static let lockNotifications: Set<String> = [
    "protectedDataDidBecomeAvailableNotification", "protectedDataWillBecomeUnavailableNotification",
    "UIApplicationProtectedDataDidBecomeAvailable",
    "UIApplicationProtectedDataWillBecomeUnavailable",
    "applicationProtectedDataDidBecomeAvailable", "applicationProtectedDataWillBecomeUnavailable",
  ]

  package static func stage(
    _ source: String, path: String, options: StagingOptions
  ) -> StagedSource {
    var draft = Draft(source: LexedSource(source), path: path, options: options)
    let active = draft.resolveConditions()
    for index in active {
      draft.stageImport(at: index)
      draft.stageAvailability(at: index)
      draft.stageObjectiveC(at: index)
      draft.closeBypass(at: index)
      draft.stageErrorCast(at: index)
      draft.noteLifeCycleObserver(at: index)
    }
    draft.importSplitFoundation(usedBy: active)
    return StagedSource(
      text: "#sourceLocation(file: \(literal(path)), line: 1)\n" + draft.text,
      refusals: draft.refusals, imports: draft.imports,
      observesLock: active.contains { namesLockNotification(draft.source, at: $0) },
      dropsAsserts: active.contains(where: draft.isDroppedAssert), blindSpots: draft.blindSpots)
  }

  private static func namesLockNotification(_ source: LexedSource, at index: Int) -> Bool {
    lockNotifications.contains(source.plainString(at: index) ?? source[index].text)
  }

  private static func literal(_ text: String) -> String {
    let escaped = text.unicodeScalars.map { scalar in
      let isPlain = scalar.value >= 0x20 && scalar.value != 0x7F && scalar != "\"" && scalar != "\\"
      return isPlain ? String(scalar) : "\\u{\(String(scalar.value, radix: 16))}"
    }
    return "\"\(escaped.joined())\""
  }
}
