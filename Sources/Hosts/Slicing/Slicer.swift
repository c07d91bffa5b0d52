import Basics
import Declarations
import Staging
import SyntaxFacts

/// Cuts an app down to what its launches reach, and to what the compiler accepts.
///
/// Its user compiles `slice()`, and hands back the errors until there are none. When a launch then
/// reaches a deferred tripwire, `grow` takes that code in, and the same begins again.
package final class Slicer {
  let catalog: Catalog
  let resolver: Resolver
  let skips: SkipList
  let book: FlawBook
  /// Whether the scenario's code is itself cut, and may use private declarations.
  let cutsEntries: Bool
  private let harmlessness: Harmlessness
  private let relevance: Relevance?
  private var selection: Selection

  /// With `relevance`, code that cannot run is passed over wherever that finds it unrelated.
  package init(
    catalog: Catalog, skip: [String], relevance: Relevance?, cutsEntries: Bool, memory: SliceMemory
  ) {
    self.catalog = catalog
    self.relevance = relevance
    resolver = Resolver(catalog)
    skips = SkipList(skip, resolver: resolver)
    harmlessness = Harmlessness(resolver: resolver, skips: skips)
    book = FlawBook(memory, catalog: catalog, sharedDespite: relevance.map { _ in skip })
    self.cutsEntries = cutsEntries
    selection = Self.select(resolver: resolver, skips: skips, book: book)
  }

  package var memory: SliceMemory { book.memory }

  package func slice() throws -> Slice {
    while true {
      let slice = cut()
      if let failure = catalog.failure { throw failure }
      guard learnRefusals(in: slice) else { return slice }
    }
  }

  /// Compiles the code of these declarations from now on, by the keys in their tripwires.
  /// Says whether any is new.
  package func grow(to keys: [UInt64]) -> Bool {
    let new = Set(keys).subtracting(book.memory.growth.reached)
    for key in new.sorted() { book.noteReached(key) }
    let lookAhead = LookAhead(resolver: resolver, skips: skips)
    let reached = new.compactMap { catalog.byKey[$0] }
    for entity in lookAhead.likely(after: reached, in: selection) { book.noteLikely(entity.key) }
    selection = Self.select(resolver: resolver, skips: skips, book: book)
    return !new.isEmpty
  }

  private static func select(resolver: Resolver, skips: SkipList, book: FlawBook) -> Selection {
    let reached = book.memory.growth.reached.compactMap { resolver.catalog.byKey[$0] }
    let live = LookAhead(resolver: resolver, skips: skips).live(reached: reached)
    let likely = book.memory.growth.likely.compactMap { resolver.catalog.byKey[$0] }
    return Selection(resolver.catalog, live: live.union(likely))
  }

  private func cut() -> Slice {
    var slice = Slice(opened: opened)
    let context = Cutter.Context(
      selection: selection, resolver: resolver, skips: skips, harmlessness: harmlessness,
      relevance: relevance, book: book,
      gaps: Gaps(
        kept: selection.kept, resolver: resolver, book: book, skips: skips,
        dropsUnmade: relevance != nil),
      opened: slice.opened)
    let files = catalog.files.filter { $0.entities.contains(where: selection.kept.contains) }
    let importCutter = ImportCutter(catalog, compiled: Set(files.map(\.file.module)))
    for (file, entities) in files {
      guard let staged = file.staged else { continue }
      let cutter = Cutter(file, entities: entities, context: context)
      let (edits, imports) = importCutter.cut(
        file, isFirst: slice.parts.last?.file.module != file.module)
      slice.tripwires.merge(cutter.tripwires) { first, _ in first }
      slice.parts.append(
        Slice.Part(
          file: file, entities: entities,
          staged: staged.cut(cutter.edits + edits, imports: imports),
          replacements: cutter.replacements))
    }
    return slice
  }

  /// The private declarations that the scenario's code names.
  private var opened: Set<Entity> {
    let named = catalog.entries.flatMap { entry in
      entry.statements.flatMap(\.references).flatMap { resolver.resolve($0, in: entry) }
        .filter { $0.receiver != .unknown }.flatMap(resolver.callees)
    }
    let candidates = named + named.compactMap(\.parent)
    return Set(candidates.filter { $0.has(.isPrivate) && book.flaw(.staysPrivate, of: $0) == nil })
  }
}
