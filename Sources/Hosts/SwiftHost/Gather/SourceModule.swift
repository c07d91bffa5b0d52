import Scenarios

/// A module of the user's, before staging.
struct SourceModule {
  var name: String
  var files: [SourceFile]
  var defines: [String]
  var language: SwiftSpec.Language
  /// Modules with the same one see each other's `package` declarations.
  var packageName: String = "App"
  var features: [String] = []
  /// Whether SwiftPM would give it a `Bundle.module`.
  var hasResources: Bool = false
  var isLibraryProduct: Bool = false
  /// Whether it is someone else's library, read from a checkout.
  var isDependency: Bool = false
}
