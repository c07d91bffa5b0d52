import Basics
import Declarations
import Masking
import Probes
import SyntaxFacts

/// Code that may use a secret where no call of the keychain can be followed from it.
struct UnseenCode {
  struct Part {
    let subject: String
    let position: SourcePosition
    let hash: UInt64
    let doubt: String
  }

  private struct KeyedCall {
    let use: PlainStorage.Use
    let method: String
    let key: String
  }

  private static let scriptHosts: [String: String] = [
    "Flutter": "Dart", "React": "JavaScript", "Expo": "JavaScript", "Capacitor": "JavaScript",
    "Cordova": "JavaScript",
  ]
  private static let systemPrefixes: [String] = ["NS", "URL", "UserDefaults", "HTTP"]

  /// The stores whose source is absent. Any change to one is in doubt.
  private let absentStores: [Part]
  /// Only one more of these is.
  private let unclearCalls: [Part]
  /// Nothing shows whether these have changed.
  private let scripts: [Part]

  var hashes: [UInt64] { (absentStores + unclearCalls + scripts).map(\.hash) }

  init(_ code: AppCode) {
    absentStores = Self.absentStores(in: code)
    unclearCalls = Self.unclearCalls(in: code)
    scripts = Self.scripts(in: code)
  }

  func doubts(since old: UnseenCode) -> [SiteReview.Unrun] {
    let changed = old.absentStores.filter { !absentStores.map(\.hash).contains($0.hash) }
      .map { earlier in absentStores.first { $0.subject == earlier.subject } ?? earlier }
    let added = unclearCalls.filter { !old.hashes.contains($0.hash) }
    let calls = unclearCalls.count > old.unclearCalls.count ? added : []
    return (changed + calls + scripts).map {
      SiteReview.Unrun(
        subject: $0.subject, position: $0.position, doubt: $0.doubt, fingerprint: $0.hash)
    }
  }

  private static func scripts(in code: AppCode) -> [Part] {
    guard !code.storage.isLibrary else { return [] }
    let own = code.storage.catalog.files.map(\.file).filter { !$0.isDependency }
    let found = own.flatMap { file in file.imports.compactMap { scriptHosts[$0] }.map { ($0, file) }
    }
    return found.distinct(by: \.0).map { language, file in
      let doubt = """
        the app runs \(language), which can keep secrets too, and which keydrill does not read
        help: waive it to have the Swift alone judged
        """
      return Part(
        subject: language, position: SourcePosition(file: file.source.path), hash: 0, doubt: doubt)
    }
  }

  /// A library that is given one secret's name in two different calls saves it and reads it.
  private static func absentStores(in code: AppCode) -> [Part] {
    let missing = code.sources.missing
    let files = code.storage.catalog.files.filter { file, _ in
      !file.isDependency && missing.contains { !Set($0.modules).isDisjoint(with: file.imports) }
        && file.words.contains(where: code.storage.isSensitive)
    }
    CatalogFile.load(files.map(\.file))
    let calls = files.flatMap(\.entities).flatMap(\.leaves).flatMap {
      keyedCalls(in: $0, of: code.storage)
    }
    let stores = Dictionary(grouping: calls, by: \.key).filter { Set($1.map(\.method)).count > 1 }
    return stores.sorted { $0.key < $1.key }.map { _, calls in
      let entity = calls[0].use.entity
      let libraries = missing.filter { !Set($0.modules).isDisjoint(with: entity.file.imports) }
      let pins = libraries.map { $0.name + ($0.revision ?? "") }.sorted().joined()
      let doubt = """
        it names a secret to a library that is absent, and that code or the library has changed
        help: \(libraries.first?.command ?? "")
        """
      return Part(
        subject: entity.title, position: entity.position,
        hash: code.storage.fingerprints.hash(of: calls.map(\.use)) &+ StableHash.of(pins.utf8),
        doubt: doubt)
    }
  }

  private static func keyedCalls(in entity: Entity, of storage: StorageCode) -> [KeyedCall] {
    entity.mentions.flatMap { mention -> [KeyedCall] in
      let chain = mention.chain
      guard let step = storage.resolver.resolve(chain, in: entity).last, step.targets.isEmpty,
        !isOfSystem(step, in: chain), storage.graph.effects(of: chain, in: entity).isEmpty
      else { return [] }
      let keys = (chain.spans?.last?.arguments ?? []).filter { range in
        !entity.mentions(in: range).contains { $0.chain.root == .local }
          && KeyTexts(in: range, of: entity, graph: storage.graph).texts.contains(
            where: storage.isSensitive)
      }
      return keys.map {
        KeyedCall(
          use: PlainStorage.Use(entity: entity, mention: mention, effects: []),
          method: "\(step.link.name) \(chain.use == .assigned)", key: entity.file.text(of: $0))
      }
    }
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

  /// A use of the name of a function that removes a secret, on a receiver whose type is not known.
  private static func unclearCalls(in code: AppCode) -> [Part] {
    let erasers = code.storage.sites.filter { $0.effects.contains(.deletesFromKeychain) }.map(
      \.holder
    )
    .filter { $0.kind == .function && !code.graph.effects(of: $0).contains(.writesKeychain) }
    let names = Set(erasers.map(\.name)).subtracting(KnownNames.standardMethods)
    return code.storage.catalog.mentions(of: names) { !$0.isDependency }.compactMap {
      entity, mention in
      let isFollowed = code.graph.accesses(in: entity).contains {
        $0.mention?.chain.offset == mention.chain.offset
      }
      let unclear = code.storage.resolver.resolve(mention.chain, in: entity).filter {
        $0.receiver == .unknown
      }
      guard !isFollowed, !entity.isPreview(in: code.storage.catalog),
        let eraser = unclear.flatMap(\.targets).first(where: erasers.contains)
      else { return nil }
      let doubt = """
        it may now call \(eraser.title), which removes a secret, but its receiver has no written type
        help: write that type out, or waive it
        """
      return Part(
        subject: entity.title, position: entity.file.position(at: mention.chain.offset),
        hash: StableHash.of((entity.title + eraser.title).utf8), doubt: doubt)
    }
  }
}
