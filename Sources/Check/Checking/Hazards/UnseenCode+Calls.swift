import Basics
import Declarations
import Probes
import SyntaxFacts

// Calls of storage code that no name and written type leads to.
extension UnseenCode {
  private static let senders: Set<String> = ["post"]
  private static let receivers: Set<String> = ["addObserver", "publisher", "notifications"]

  /// Those that may lead to a removal.
  static func unclearCalls(in code: AppCode) -> [Part] {
    let erasers = code.storage.sites.filter { $0.effects.contains(.deletesFromKeychain) }
      .map(\.holder).filter { !code.graph.effects(of: $0).contains(.writesKeychain) }
    let removals = code.graph.entities.filter { !$0.file.isDependency }.flatMap(
      code.graph.accesses(in:)
    )
    .filter {
      !code.graph.descendants(of: $0.callees).isDisjoint(with: erasers)
        || (erasers.contains($0.holder) && $0.effects.contains(.deletesFromKeychain))
    }
    let ways = [
      (untypedCalls(of: erasers, in: code), "has no written type for its receiver"),
      (notifications(leadingTo: code.unsentEvents.handlers, in: code), "posts a notification"),
      (dispatches(of: removals, in: code), "runs a stored closure"),
    ]
    return ways.flatMap { calls, way in
      calls.filter { !$0.entity.isPreview(in: code.storage.catalog) }.map { entity, mention in
        let doubt = """
          one more call here \(way), and so may lead to code that removes a secret
          help: waive it if it does not, or if that is meant
          """
        return Part(
          subject: entity.title, position: entity.file.position(at: mention.chain.offset),
          hash: StableHash.of((entity.title + way).utf8), doubt: doubt)
      }
    }
  }

  /// The storage code that the app may call by a name which it builds from text.
  static func selectors(in code: AppCode) -> [Part] {
    let files = code.storage.catalog.files.map(\.file).filter { !$0.isDependency }
    guard files.contains(where: { $0.words.contains("NSSelectorFromString") }) else { return [] }
    let exposed = code.calledSites.map(\.holder).distinct.filter { $0.hasAttribute("objc") }
    return exposed.map { method in
      let doubt = """
        it is gone or renamed, and the app makes selectors from text, which may still name it
        help: waive it if none does
        """
      return Part(
        subject: method.title, position: method.position, hash: StableHash.of(method.title.utf8),
        doubt: doubt)
    }
  }

  private typealias Calls = [(entity: Entity, mention: Mention)]

  private static func untypedCalls(of erasers: [Entity], in code: AppCode) -> Calls {
    let names = Set(erasers.filter { $0.kind == .function }.map(\.name)).subtracting(
      KnownNames.standardMethods)
    return code.storage.catalog.mentions(of: names) { !$0.isDependency }.filter { entity, mention in
      let isFollowed = code.graph.accesses(in: entity).contains {
        $0.mention?.chain.offset == mention.chain.offset
      }
      let steps = code.storage.resolver.resolve(mention.chain, in: entity)
      return !isFollowed
        && steps.contains {
          $0.receiver == .unknown && $0.targets.contains(where: erasers.contains)
        }
    }
  }

  /// The posts of a notification that is named where such a handler is registered.
  private static func notifications(leadingTo handlers: [UnsentEvents.Handler], in code: AppCode)
    -> Calls
  {
    func names(in mention: Mention, of entity: Entity) -> [String] {
      let chain = mention.chain
      return zip(chain.links, chain.spans ?? []).flatMap { link, span in
        zip(link.labels ?? [], span.arguments).filter {
          ["name", "forName", "for", "named"].contains($0.0)
        }
      }.flatMap { _, range in
        let literals = entity.file.literals(in: range)
        return literals.isEmpty
          ? entity.mentions(in: range).compactMap(\.chain.links.last?.name) : literals
      }
    }
    let removers = handlers.filter(\.removes)
    let observed = Set(
      removers.flatMap { handler in
        let own = handler.access.caller
        return ([own] + code.storage.catalog.members(ofType: own.owner ?? "")).flatMap { member in
          member.mentions.filter { mention in
            mention.chain.links.contains { receivers.contains($0.name) }
              && handler.isRegistered(by: mention, in: member)
          }.flatMap { names(in: $0, of: member) }
        }
      })
    guard !observed.isEmpty else { return [] }
    return code.storage.catalog.mentions(of: senders) {
      !$0.isDependency && !$0.words.isDisjoint(with: observed)
    }
    .filter { !observed.isDisjoint(with: names(in: $1, of: $0)) }
  }

  /// The calls of code that reads a property in which a removal has been stored, uncalled.
  private static func dispatches(of removals: [Access], in code: AppCode) -> Calls {
    let resolver = code.storage.resolver
    let tables = removals.filter(\.isHandedOver).flatMap(resolver.properties(keeping:))
    let mentions = code.storage.catalog.mentions(of: Set(tables.map(\.name)))
    let dispatchers = mentions.filter { entity, mention in
      let isAddition = mention.chain.use == .assigned || mention.chain.links.last?.name == "append"
      let named = resolver.resolve(mention.chain, in: entity).flatMap(\.targets)
      return !isAddition && named.contains(where: tables.contains)
    }
    return dispatchers + dispatchers.map(\.entity).distinct.flatMap(resolver.calls(of:))
  }
}

extension UnsentEvents.Handler {
  /// Whether a statement hands it over, as a closure or by its selector.
  fileprivate func isRegistered(by mention: Mention, in entity: Entity) -> Bool {
    let range = mention.statement.range
    guard entity != access.caller else { return range.contains(access.range.lowerBound) }
    return entity.file.lexed.tokens[entity.file.tokens(in: mention.range)].contains {
      $0.text == access.caller.name
    }
  }
}
