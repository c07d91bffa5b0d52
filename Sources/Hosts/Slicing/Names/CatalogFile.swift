import Basics
import Staging
import SyntaxFacts

/// A module as the slicer is given it.
package struct ModuleToSlice {
  package let name: String
  package let files: [OutlinedFile]
  package let options: StagingOptions
  /// Parses and stages some of `files`. It is called only for those that the slice touches.
  package let stage: ([OutlinedFile]) throws -> [StagedSource]

  package init(
    name: String, files: [OutlinedFile], options: StagingOptions,
    stage: @escaping ([OutlinedFile]) throws -> [StagedSource]
  ) {
    self.name = name
    self.files = files
    self.options = options
    self.stage = stage
  }

  var declaresOwnName: Bool {
    files.contains {
      $0.outline.declarations.contains { $0.kind != .typeExtension && $0.names == [name] }
    }
  }
}

/// A file whose code is parsed when it is first asked for.
final class CatalogFile {
  let source: OutlinedFile
  let module: String
  let options: StagingOptions
  /// Whether it holds a snippet of the scenario's, from which the slice grows.
  let isEntry: Bool
  let key: UInt64
  /// Why `staged` is nil.
  private(set) var failure: (any Error)?
  private let stage: ([OutlinedFile]) throws -> [StagedSource]

  private var loaded: StagedSource?

  var staged: StagedSource? {
    if loaded == nil { Self.load([self]) }
    return loaded
  }

  var isLoaded: Bool { loaded != nil || failure != nil }

  init(_ source: OutlinedFile, of module: ModuleToSlice, isEntry: Bool) {
    self.source = source
    self.module = module.name
    self.isEntry = isEntry
    options = module.options
    stage = module.stage
    key = StableHash.of((module.name + " " + source.path).utf8)
  }

  /// Parses files together, which is much quicker than one by one.
  static func load(_ files: some Sequence<CatalogFile>) {
    var seen: Set<ObjectIdentifier> = []
    let wanted = files.filter { !$0.isLoaded && seen.insert(ObjectIdentifier($0)).inserted }
    for group in Dictionary(grouping: wanted, by: \.module).values {
      do {
        for (file, staged) in zip(group, try group[0].stage(group.map(\.source))) {
          file.loaded = staged
        }
      } catch {
        for file in group { file.failure = error }
      }
    }
  }

  var imports: [String] { source.outline.imports.map(\.module) }

  func position(at offset: Int) -> SourcePosition {
    staged?.position(at: offset) ?? SourcePosition(file: source.path)
  }

  func hasText(_ text: String, at offset: Int) -> Bool {
    staged?.bytes[offset...].starts(with: text.utf8) == true
  }

  func text(of range: Range<Int>) -> String {
    String(decoding: staged?.bytes[range] ?? [], as: UTF8.self)
  }
}
