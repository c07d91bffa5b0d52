import Declarations
import SyntaxFacts

// What the app itself gives a function, and where that leaves its result.
extension StorageCode {
  /// The texts that a view model is given by its form, and that this function of its uses.
  func typedFields(readBy function: Entity) -> [String] {
    let own = function.mentions.map(\.chain).filter { [.name, .enclosingType].contains($0.root) }
    let fields = catalog.members(ofType: function.owner ?? "").filter { field in
      let value = field.detail.values.first.map { field.file.text(of: $0.range) }
      let isSettable =
        field.file.hasText("var", at: field.detail.keywordOffset) && !field.has(.isPrivate)
        && field.detail.modifiers.isEmpty
      let first = own.filter { $0.links.first?.name == field.name }.min { $0.offset < $1.offset }
      let isFilled =
        first?.use == .assigned
        && first?.assignedValue.map { range in
          !function.mentions(in: range).contains { $0.chain.links.first?.name == field.name }
        } != false
      return field.isInstanceStorage && isSettable && value == "\"\"" && !graph.contains(field)
        && first != nil && !isFilled
    }
    return fields.map(\.name)
  }

  /// Whether a statement assigns to a property of one of the app's screens, from outside it.
  package func isAssignedToScreen(_ statement: Statement, in entity: Entity) -> Bool {
    guard statement.form == .assignment, let subject = statement.references.first,
      let owner = resolver.resolve(subject, in: entity).last?.targets.first?.owner
    else { return false }
    return owner != entity.owner && catalog.descendsFromUI(owner)
  }

  /// Such as `sync: true`, where every caller in an app writes `sync: false`.
  func unpassedFlags(of function: Entity) -> [String] {
    guard !isLibrary else { return [] }
    return function.detail.parameters.filter { $0.type.name == "Bool" && $0.label != "_" }
      .compactMap { flag in
        let passed = Set(
          graph.accesses(to: function).map { call in
            zip(call.link?.labels ?? [], call.span?.arguments ?? []).first { $0.0 == flag.label }
              .map { call.caller.file.text(of: $0.1) }.flatMap(Bool.init)
          })
        guard passed.count == 1, case let value?? = passed.first else { return nil }
        return "\(flag.label): \(!value)"
      }
  }

  /// Whether a number tells one item from another, as it does if a reader of the same type takes it.
  func numbersItem(_ parameter: ParameterDetail, of function: Entity) -> Bool {
    guard parameter.type.name == "Int", parameter.defaultValue == nil else { return false }
    return graph.entities.contains { reader in
      reader.owner == function.owner && graph.effects(of: reader) == .readsKeychain
        && reader.detail.parameters.contains { $0.name == parameter.name }
    }
  }

  /// Whether it puts what it reads into its receiver, and returns only whether that worked.
  func isLoader(_ function: Entity) -> Bool {
    function.detail.result?.name == "Bool" && function.detail.parameters.isEmpty
      && !function.has(.isStatic)
      && function.mentions.contains { mention in
        let value = mention.chain.assignedValue.map(function.file.text)
        return mention.chain.root != .local && value != nil && value.flatMap(Bool.init) == nil
      }
  }
}
