import Basics
import Declarations
import Probes
import SyntaxFacts

// Stores whose source is absent, and whose names do not say that they use the keychain.
extension UnseenCode {
  private struct StoreCall {
    let use: PlainStorage.Use
    let method: String
    /// The secret's key, or the type of a store that needs none.
    let store: String
  }

  private static let systemPrefixes: [String] = ["NS", "URL", "UserDefaults", "HTTP"]

  /// A library that is given one secret's name in two different calls saves it and reads it.
  static func absentStores(in code: AppCode) -> [Part] {
    func modules(of file: CatalogFile) -> [String] {
      file.imports.filter { code.storage.catalog.isAbsent($0) && !KnownNames.isLoggingLibrary($0) }
    }
    let files = code.storage.catalog.files.filter { file, _ in
      !file.isDependency && !modules(of: file).isEmpty
        && file.words.contains { code.storage.isSensitive($0) || isNamedAsStore($0) }
    }
    CatalogFile.load(files.map(\.file))
    let calls = files.flatMap(\.entities).flatMap(\.leaves).flatMap { entity in
      entity.mentions.flatMap { storeCalls(at: $0, in: entity, of: code.storage) }
    }
    let stores = Dictionary(grouping: calls, by: \.store).filter { Set($1.map(\.method)).count > 1 }
    return stores.sorted { $0.key < $1.key }.map { _, calls in
      let entity = calls[0].use.entity
      let absent = code.sources.missing.filter {
        $0.modules.contains(where: modules(of: entity.file).contains)
      }
      let pins = absent.map { $0.name + ($0.revision ?? "") }.sorted().joined()
      let doubt = """
        it keeps a secret through a library that is absent, and that code or the library has changed
        help: name the library's folder in 'checkouts' or 'modules'
        """
      let hash = code.storage.fingerprints.hash(of: calls.map(\.use)) &+ StableHash.of(pins.utf8)
      return Part(subject: entity.title, position: entity.position, hash: hash, doubt: doubt)
    }
  }

  private static func storeCalls(at mention: Mention, in entity: Entity, of storage: StorageCode)
    -> [StoreCall]
  {
    let chain = mention.chain
    guard let step = storage.resolver.resolve(chain, in: entity).last, step.targets.isEmpty,
      !isOfSystem(step, in: chain), storage.graph.effects(of: chain, in: entity).isEmpty
    else { return [] }
    var stores = (chain.spans?.last?.arguments ?? []).filter { range in
      !entity.mentions(in: range).contains { $0.chain.root == .local }
        && KeyTexts(in: range, of: entity, graph: storage.graph).texts.contains(
          where: storage.isSensitive)
    }.map(entity.file.text)
    if case .foreign(let type) = step.receiver, isNamedAsStore(type) { stores = [type] }
    let use = PlainStorage.Use(entity: entity, mention: mention, effects: [])
    return stores.map {
      StoreCall(use: use, method: "\(step.link.name) \(chain.use == .assigned)", store: $0)
    }
  }

  private static func isNamedAsStore(_ type: String) -> Bool {
    let holders = ["Manager", "Store", "Storage"]
    return type.hasSuffix("Vault")
      || (holders.contains(where: type.hasSuffix)
        && ["Credential", "Secure", "Secret", "Token"].contains(where: type.contains))
  }

  private static func isOfSystem(_ step: ResolvedLink, in chain: NameChain) -> Bool {
    let name = step.link.name
    let isCoding = name.hasPrefix("encode") || name.hasPrefix("decode")
    if isCoding || step.link.labels?.last == "forHTTPHeaderField" { return true }
    switch step.receiver {
    case .foreign(let type):
      return KnownNames.standard.contains(type) || KnownNames.isUserInterface(type)
        || systemPrefixes.contains(where: type.hasPrefix)
    case .scope: return true
    case .own, .unknown: return chain.root == .local && name == "subscript"
    }
  }
}
