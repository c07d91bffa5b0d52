import Declarations
import SyntaxFacts

/// Finds the keys of values in defaults or files that are secrets by their use, whatever their names:
/// what is typed into a secure field, or sent to authorize a request.
struct CredentialKeys {
  private static let signs: Set<String> = [
    "SecureField", "Authorization", "Bearer", "URLCredential",
  ]
  private static let deepestCall: Int = 3

  private let graph: StorageGraph
  private let plain: PlainStorage
  private(set) var keys: Set<String> = []

  init(_ graph: StorageGraph, plain: PlainStorage) {
    self.graph = graph
    self.plain = plain
    let files = graph.catalog.files.filter {
      !$0.file.isDependency && !$0.file.words.isDisjoint(with: Self.signs)
    }
    CatalogFile.load(files.map(\.file))
    for entity in files.flatMap(\.entities).flatMap(\.leaves) {
      for (user, mention) in entity.mentions.flatMap({ uses(shownBy: $0, in: entity) }) {
        follow(mention, in: user, depth: 0)
      }
    }
  }

  /// The chains that may take the value of a credential from storage, or give it to storage.
  private func uses(shownBy mention: Mention, in entity: Entity) -> [(Entity, Mention)] {
    guard let call = mention.chain.spans?.first, let last = mention.chain.spans?.last else {
      return []
    }
    if mention.chain.links[0].name == "SecureField" {
      return call.arguments.dropFirst().prefix(1).flatMap(entity.mentions(in:)).flatMap {
        saves(of: $0, in: entity)
      }
    }
    let name = last.arguments.first { entity.file.literals(in: $0) == ["Authorization"] }
    let isCredential = mention.chain.links[0].name == "URLCredential"
    guard name != nil || isCredential else { return [] }
    let values =
      isCredential
      ? Array(call.arguments.dropFirst().prefix(1))
      : last.arguments + [mention.chain.assignedValue].compactMap(\.self)
    return values.flatMap { sources(of: $0, in: entity) }.map { (entity, $0) }
  }

  /// The chains in some code, and in the values of the locals that it uses.
  private func sources(of range: Range<Int>, in entity: Entity) -> [Mention] {
    entity.mentions(in: range).flatMap { mention -> [Mention] in
      let value = entity.local(startingChain: mention.chain)?.value
      guard let value, value.upperBound <= range.lowerBound else { return [mention] }
      return sources(of: value, in: entity)
    }
  }

  /// A field's own binding, and what its screen hands the field's text to.
  private func saves(of binding: Mention, in entity: Entity) -> [(Entity, Mention)] {
    let name = binding.chain.links.last.map { String($0.name.trimmingPrefix("$")) }
    let members = graph.catalog.members(ofType: entity.owner ?? "")
    return [(entity, binding)]
      + members.flatMap { member in
        member.mentions.filter { mention in
          let given =
            (mention.chain.spans?.last?.arguments ?? [])
            + [mention.chain.assignedValue].compactMap(\.self)
          // Of a call with more, nothing says which argument goes where.
          let isAlone = given.count == 1 || mention.chain.links.last?.labels?.last == "forKey"
          return isAlone && member.file.text(of: given[0]) == name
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
    if own.isEmpty || chain.links.last?.labels?.last == "forKey",
      let key = chain.spans?.last?.arguments.last(where: {
        !entity.file.text(of: $0).hasPrefix(".") || !own.isEmpty
      })
    {
      return keys.formUnion(KeyTexts(in: key, of: entity, graph: graph).texts)
    }
    for target in own {
      let uses = plain.uses(in: target)
      if uses.contains(where: { $0.mention == nil }) {
        keys.formUnion(
          [target.name] + target.file.literals(in: target.range).prefix(1).filter { !$0.isEmpty })
      }
      let calls = uses.compactMap(\.mention)
      // One that uses many values may use any of them for something else.
      guard calls.count <= 2 else { continue }
      for call in calls { follow(call, in: target, depth: depth + 1) }
    }
  }
}
