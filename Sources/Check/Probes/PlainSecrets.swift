import Declarations

/// Finds the code that may keep a secret in defaults or a file. Only a name or a key can say that of a value.
struct PlainSecrets {
  /// The uses whose own key, value or declaration is named as a secret.
  private(set) var named: [PlainStorage.Use] = []
  /// Those that are only worth running.
  private(set) var suspected: [PlainStorage.Use] = []
  /// The removals that do not name what they remove, and so may take a secret or the flag that guards one.
  private(set) var sweeps: [PlainStorage.Use] = []

  /// What goes with the one save or read of a file.
  private static let preparations: Set<String> = ["createDirectory", "fileExists"]
  private static let numberReaders: Set<String> = ["bool", "double", "float"]

  private let resolver: Resolver
  private let isSensitive: (String) -> Bool
  /// Those that spell the key of a secret.
  private var constants: Set<Entity> = []

  init(
    _ graph: StorageGraph, plain: PlainStorage, counterparts: Set<String>, keys: Set<String>,
    isSensitive: @escaping (String) -> Bool
  ) {
    resolver = graph.resolver
    self.isSensitive = isSensitive
    let own = graph.catalog.files.filter { !$0.file.isDependency }
    let words = Set(own.flatMap(\.file.words)).filter(isSensitive)
    let near = own.filter { file, entities in
      !file.words.isDisjoint(with: words) || keys.contains(where: file.source.text.contains)
        || entities.flatMap(\.leaves).contains { counterparts.contains($0.path) }
    }
    CatalogFile.load(near.map(\.file))
    constants = Set(
      near.flatMap(\.entities).flatMap(\.leaves).filter { constant in
        (constant.has(.isStored) || constant.kind == .enumCase) && constant.head.names.count == 1
          && constant.file.literals(in: constant.range).contains(where: isKey)
      })
    let files = own.filter { file, _ in
      near.contains { $0.file === file }
        || constants.contains {
          file.words.contains($0.name) && $0.ownerName.map(file.words.contains) != false
        }
    }
    CatalogFile.load(files.map(\.file))
    for entity in files.flatMap(\.entities).flatMap(\.leaves) {
      let isCounterpart = counterparts.contains(entity.path) && !graph.contains(entity)
      let isNamed = ([entity.name] + entity.detail.parameters.map(\.name)).contains(
        where: words.contains)
      guard isCounterpart || isNamed || namesSecret(in: entity.range, of: entity, among: words)
      else {
        continue
      }
      let uses = plain.uses(in: entity).filter {
        !Self.numberReaders.contains($0.mention?.chain.links.last?.name ?? "")
      }
      let carriers = uses.count {
        !Self.preparations.contains($0.mention?.chain.links.last?.name ?? "")
      }
      for use in uses
      where use.mention.map({ graph.effects(of: $0.chain, in: entity).isEmpty }) ?? true {
        let range = use.mention.map {
          $0.range.lowerBound..<($0.chain.assignedValue ?? $0.range).upperBound
        }
        let isOwn = use.isDirect && namesSecret(in: range ?? entity.range, of: entity, among: words)
        // A folder that is already there is made with no call that a launch could show.
        if use.mention?.chain.links.last?.name == "createDirectory" {
          suspected.append(use)
        } else if isOwn || (isNamed && use.isDirect && carriers <= 1) {
          named.append(use)
        } else if isNamed || (isCounterpart && use.mention?.chain.links.last?.name != "integer") {
          suspected.append(use)
        }
      }
    }
    sweeps = findSweeps()
  }

  private func findSweeps() -> [PlainStorage.Use] {
    let wipes: Set<String> = ["removePersistentDomain", "setPersistentDomain"]
    let keepsFile = named.contains {
      $0.mention.map { $0.chain.links.last?.labels?.last != "forKey" } == true
    }
    let removers: Set<String> =
      named.isEmpty ? [] : keepsFile ? ["removeObject", "removeItem"] : ["removeObject"]
    let calls = resolver.catalog.mentions(of: wipes.union(removers)) { !$0.isDependency }
    return calls.filter { entity, mention in
      let isInLoop = (mention.enclosing + [mention.statement]).contains { statement in
        entity.file.hasText("for ", at: statement.range.lowerBound)
          || statement.references.contains { $0.links.last?.name == "forEach" }
      }
      // A file's folder is removed by its own name.
      return isInLoop || mention.chain.links.last?.name != "removeObject"
    }.map { PlainStorage.Use(entity: $0, mention: $1, effects: .changesPlain) }
  }

  /// By a word, a literal, or the literal of a constant that it uses.
  private func namesSecret(in range: Range<Int>, of entity: Entity, among words: Set<String>)
    -> Bool
  {
    let file = entity.file
    if file.lexed.tokens[file.tokens(in: range)].contains(where: { words.contains($0.text) })
      || file.literals(in: range).contains(where: isKey)
    {
      return true
    }
    let names = Set(constants.map(\.name))
    return entity.mentions(in: range).contains { mention in
      mention.chain.links.contains { names.contains($0.name) }
        && resolver.resolve(mention.chain, in: entity).flatMap(\.targets).contains(
          where: constants.contains)
    }
  }

  private func isKey(_ literal: String) -> Bool { !literal.contains(" ") && isSensitive(literal) }
}
