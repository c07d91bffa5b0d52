import Basics
import Foundation
import SourceLexer
import Staging
import SyntaxFacts

/// One module, with its files outlined.
package struct OutlinedModule {
  package let name: String
  package let files: [OutlinedFile]
  package let options: StagingOptions
  /// Whether it is someone else's library.
  package var isDependency: Bool = false
  /// Parses and stages some of `files`. It is called only for those whose code is asked for.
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

  package var declaresOwnName: Bool {
    files.contains {
      $0.outline.declarations.contains { $0.kind != .typeExtension && $0.names == [name] }
    }
  }
}

/// A file whose code is parsed when it is first asked for.
package final class CatalogFile {
  package let source: OutlinedFile
  package let module: String
  package let options: StagingOptions
  /// Whether it holds a snippet of the scenario's, from which the slice grows.
  package let isEntry: Bool
  package let isDependency: Bool
  package let key: UInt64
  /// Why `staged` is nil.
  package private(set) var failure: (any Error)?
  private let stage: ([OutlinedFile]) throws -> [StagedSource]

  private var loaded: StagedSource?

  package var staged: StagedSource? {
    if loaded == nil { Self.load([self]) }
    return loaded
  }

  package var isLoaded: Bool { loaded != nil || failure != nil }

  package init(_ source: OutlinedFile, of module: OutlinedModule, isEntry: Bool) {
    self.source = source
    self.module = module.name
    self.isEntry = isEntry
    isDependency = module.isDependency
    options = module.options
    stage = module.stage
    key = StableHash.of((module.name + " " + source.path).utf8)
  }

  /// Parses files together, which is much quicker than one by one.
  package static func load(_ files: some Sequence<CatalogFile>) {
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

  /// Every name in its text, comments and strings included. It takes no parser to find.
  package private(set) lazy var words: Set<String> = {
    let runs = source.text.utf8.split {
      $0 < 0x80 && $0 != UInt8(ascii: "_") && isalnum(Int32($0)) == 0
    }
    let names = Set(runs.map { String(Substring($0)) })
    // A subscript has no name in the text.
    return names.union(["subscript", "init"])
  }()

  private(set) lazy var namesKeychain: Bool = words.contains(
    where: ForeignKeychainCode.isKeychainName)

  /// The tokens of the code that an iPhone compiles.
  package private(set) lazy var lexed: LexedSource = LexedSource(
    text(of: 0..<(staged?.bytes.count ?? 0)))

  /// The indices of the tokens in a range of its bytes.
  package func tokens(in range: Range<Int>) -> Range<Int> {
    func first(from offset: Int) -> Int {
      var (low, high) = (0, lexed.tokens.count)
      while low < high {
        let middle = (low + high) / 2
        if lexed[middle].bytes.lowerBound < offset { low = middle + 1 } else { high = middle }
      }
      return low
    }
    return first(from: range.lowerBound)..<first(from: range.upperBound)
  }

  /// The text of the string literals in a range, in the pieces between their interpolations.
  package func literals(in range: Range<Int>) -> [String] {
    lexed.tokens[tokens(in: range)].filter { $0.kind == .stringText }.map(lexed.spelling)
  }

  package func lines(of range: Range<Int>) -> ClosedRange<Int> {
    let first = staged?.lines.line(at: range.lowerBound) ?? 1
    return first...(staged?.lines.line(at: range.upperBound) ?? first)
  }

  package var imports: [String] { source.outline.imports.map(\.module) }

  package func position(at offset: Int) -> SourcePosition {
    staged?.position(at: offset) ?? SourcePosition(file: source.path)
  }

  package func hasText(_ text: String, at offset: Int) -> Bool {
    staged?.bytes.dropFirst(offset).starts(with: text.utf8) == true
  }

  package func text(of range: Range<Int>) -> String {
    String(decoding: staged?.bytes[range] ?? [], as: UTF8.self)
  }
}
