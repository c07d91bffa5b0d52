import Declarations
import SyntaxFacts

// Where code ends up that is handed over to be run later.
extension Resolver {
  /// The properties to which it is assigned, or in which a function that it is passed to keeps it.
  func properties(keeping access: Access) -> [Entity] {
    let (entity, offset) = (access.caller, access.range.lowerBound)
    let assigned = properties(changedIn: entity) { $0.assignedValue?.contains(offset) == true }
    let takers = entity.mentions.filter { mention in
      mention.chain.spans?.last?.arguments.contains { $0.contains(offset) } == true
    }
    let functions = takers.flatMap { resolve($0.chain, in: entity).last?.targets ?? [] }
    let own = functions.filter { $0.kind == .function && !$0.file.isDependency }
    return assigned + own.flatMap(properties(keepingClosuresOf:))
  }

  private func properties(keepingClosuresOf function: Entity) -> [Entity] {
    let closures = function.detail.parameters.filter(\.type.isFunction).map(\.offset)
    let uncalled = function.mentions.map(\.chain).filter {
      $0.declaredAt.map(closures.contains) == true && $0.links.first?.labels == nil
    }
    return properties(changedIn: function) { chain in
      let values = [chain.assignedValue].compactMap(\.self) + (chain.spans?.last?.arguments ?? [])
      return uncalled.contains { use in values.contains { $0.contains(use.offset) } }
    }
  }

  private func properties(changedIn entity: Entity, by isWanted: (NameChain) -> Bool) -> [Entity] {
    let changes = entity.mentions.map(\.chain).filter {
      $0.use == .assigned || $0.use == .performed
    }
    return changes.filter(isWanted).compactMap { chain in
      resolve(chain, in: entity).flatMap(\.targets).last { $0.has(.isStored) }
    }
  }
}
