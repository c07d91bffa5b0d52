import Declarations
import SyntaxFacts

/// Finds the keys of values in defaults or files that are secrets by their use, whatever their names:
/// what is typed into a secure field, authorizes a request, or is passed as a key or a password.
struct CredentialKeys {
  private static let signs: Set<String> = headers.union([
    "SecureField", "isSecureTextEntry", "SymmetricKey",
  ])
  private static let headers: Set<String> = ["Authorization", "Cookie"]
  /// What gives a field's whole text, as `isEmpty` and `count` do not.
  private static let textMembers: Set<String> = ["text", "utf8", "data", "trimmingCharacters"]
  private static let deepestCall: Int = 3
  private static let mostUses: Int = 4

  private let graph: StorageGraph
  private let plain: PlainStorage
  private let namesSecret: (String) -> Bool
  private(set) var keys: Set<String> = []

  init(_ graph: StorageGraph, plain: PlainStorage, namesSecret: @escaping (String) -> Bool) {
    self.graph = graph
    self.plain = plain
    self.namesSecret = namesSecret
    let own = graph.catalog.files.filter { !$0.file.isDependency }
    let words = Set(own.flatMap(\.file.words)).filter(namesSecret).union(Self.signs)
    let files = own.filter { !$0.file.words.isDisjoint(with: words) }
    CatalogFile.load(files.map(\.file))
    for entity in files.flatMap(\.entities).flatMap(\.leaves) {
      for (user, mention) in entity.mentions.flatMap({ uses(shownBy: $0, in: entity) }) {
        follow(mention, in: user, depth: 0)
      }
    }
  }

  /// The chains that may take the value of a credential from storage, or give it to storage.
  private func uses(shownBy mention: Mention, in entity: Entity) -> [(Entity, Mention)] {
    let chain = mention.chain
    if chain.links.last?.name == "isSecureTextEntry", chain.links.count > 1 {
      return saves(ofField: chain.links[chain.links.count - 2].name, in: entity)
    }
    guard let call = chain.links.last, let arguments = chain.spans?.last?.arguments else {
      return []
    }
    if chain.links[0].name == "SecureField" {
      let binding = chain.spans?[0].arguments.dropFirst().first
      return (binding.map(entity.mentions(in:)) ?? []).flatMap { bound in
        let name = bound.chain.links.last?.name.trimmingPrefix("$") ?? ""
        return [(entity, bound)] + saves(ofField: String(name), in: entity)
      }
    }
    let isHeader = arguments.flatMap(entity.file.literals(in:)).contains {
      Self.headers.contains($0) || (call.labels?.last == "forHTTPHeaderField" && namesSecret($0))
    }
    let labelled = zip(call.labels ?? [], arguments).filter { namesSecret($0.0) }.map(\.1)
    let values =
      isHeader || call.name == "SymmetricKey"
      ? arguments + [chain.assignedValue].compactMap(\.self) : labelled
    return values.flatMap { sources(of: $0, in: entity) }.map { (entity, $0) }
  }

  /// The chains in some code, and in the values of the locals that it uses. What the app's own code is
  /// given is not the value that it gives.
  private func sources(of range: Range<Int>, in entity: Entity) -> [Mention] {
    let all = entity.mentions(in: range)
    let own = all.filter {
      !graph.resolver.resolve($0.chain, in: entity).allSatisfy(\.targets.isEmpty)
    }
    let outer = all.filter { inner in
      !own.contains { $0.range.dropFirst().contains(inner.chain.offset) }
    }
    return outer.flatMap { mention -> [Mention] in
      let value = entity.local(startingChain: mention.chain)?.value
      guard let value, value.upperBound <= range.lowerBound else { return [mention] }
      return sources(of: value, in: entity)
    }
  }

  /// What a screen hands a field's text to.
  private func saves(ofField name: String, in entity: Entity) -> [(Entity, Mention)] {
    graph.catalog.members(ofType: entity.owner ?? "").flatMap { member in
      member.mentions.filter { mention in
        let given =
          (mention.chain.spans?.last?.arguments ?? [])
          + [mention.chain.assignedValue].compactMap(\.self)
        // Of a call with more, nothing says which argument goes where.
        let isAlone = given.count == 1 || mention.chain.links.last?.labels?.last == "forKey"
        guard isAlone, let value = given.first, !member.file.hasText("{", at: value.lowerBound)
        else { return false }
        return sources(of: value, in: member).contains { source in
          let names = source.chain.links.map(\.name)
          return names.first == name && Self.textMembers.isSuperset(of: names.dropFirst())
        }
      }.map { (member, $0) }
    }
  }

  private mutating func follow(_ mention: Mention, in entity: Entity, depth: Int) {
    var chain = mention.chain
    for index in chain.links.indices { chain.links[index].name.trimPrefix("$") }
    guard depth <= Self.deepestCall, graph.effects(of: chain, in: entity).isEmpty,
      !plain.effects(of: chain, in: entity).isEmpty
    else { return }
    let own = graph.resolver.resolve(chain, in: entity).last?.targets.filter { !$0.isType } ?? []
    let (labels, arguments) = (chain.links.last?.labels ?? [], chain.spans?.last?.arguments ?? [])
    if own.isEmpty || labels.last == "forKey" {
      let key = labels.last == "forKey" ? arguments.last : arguments.first
      // Of a path's parts, those with a dot name a file, and the others a folder that holds more.
      let texts = key.map { KeyTexts(in: $0, of: entity, graph: graph).texts } ?? []
      let isWhole = labels.last == "forKey" || texts.count == 1
      return keys.formUnion(texts.filter { isWhole || $0.contains(".") })
    }
    for target in own {
      let uses = plain.uses(in: target)
      if uses.contains(where: { $0.mention == nil }) {
        keys.formUnion(
          [target.name] + target.file.literals(in: target.range).prefix(1).filter { !$0.isEmpty })
      }
      let calls = uses.compactMap(\.mention).filter {
        $0.chain.links.last?.name != "createDirectory"
      }
      // One that uses many values may use any of them for something else.
      guard calls.count <= Self.mostUses else { continue }
      for call in calls { follow(call, in: target, depth: depth + 1) }
    }
  }
}
