import Scenarios
import SyntaxFacts

/// One Swift file of a build's target or of a module that it imports.
package struct TargetSource: Sendable {
  package let path: String
  package let text: String
  /// Nil for the target's own module.
  package let module: String?
  package let isDependency: Bool
  /// The bytes of the functions, properties and cases that an iPhone compiles.
  package let compiled: [Range<Int>]

  /// Reads them all, and compiles none.
  package static func all(of spec: SwiftSpec, options: HostOptions) throws -> [TargetSource] {
    let progress = BuildProgress(write: options.progress)
    defer { progress.finish() }
    let app = try AppBuilder(spec, options: options, progress: progress).parsed
    return app.modules.flatMap { module in
      let isMain = module.source.name == app.main.source.name
      return module.files.dropLast(isMain ? app.snippetCount : 0).map { file in
        TargetSource(
          path: file.path, text: file.text, module: isMain ? nil : module.source.name,
          isDependency: module.source.isDependency, compiled: leaves(of: file.outline.declarations))
      }
    }
  }

  private static func leaves(of declarations: [DeclarationHead]) -> [Range<Int>] {
    declarations.flatMap { head in head.members.map(leaves) ?? [head.range] }
  }
}
