import Scenarios
import SwiftHost

/// A build that was compiled before its scenario was written.
package struct CompiledBuild {
  let whole: SwiftBuild
  let launched: any Build

  /// `launched` starts `whole` at the code that the scenario names.
  package init(_ whole: SwiftBuild, launching launched: any Build) {
    self.whole = whole
    self.launched = launched
  }
}
