import Declarations
import SyntaxFacts

// What stands for a local or a parameter in code that is lifted out of its declaration.
extension ExpressionWriter {
  func local(starting chain: NameChain, in scope: Scope) -> String? {
    let entity = scope.entity
    guard let local = entity.local(startingChain: chain) else {
      guard entity.kind == .property, chain.links[0].name == "newValue" else { return nil }
      return type(ofProperty: entity).flatMap {
        madeUp($0, named: entity.name, in: entity, for: scope)
      }
    }
    if let range = local.value, scope.mayRead || isRepeatable(range, in: entity),
      let value = lift(range, in: scope.entering(entity, at: range))
    {
      let made =
        local.unwraps
        ? "(try KeydrillProbe.unwrap(\(value)))" : typed(value, as: local.type, in: entity)
      return configuring(made, as: local, before: chain, in: scope)
    }
    if let given = givenValue(of: local, in: scope) { return given }
    return local.type.flatMap { madeUp($0, named: local.name, in: entity, for: scope) }
  }

  /// A constant that holds an object, such as a formatter, has its properties set before its use.
  private func configuring(
    _ value: String, as local: LocalDetail, before use: NameChain, in scope: Scope
  ) -> String {
    let entity = scope.entity
    let blocks = entity.detail.bodies + entity.statements.flatMap(\.blocks)
    let settings = blocks.filter { $0.range.contains(use.offset) }.flatMap(\.statements).filter {
      $0.form == .assignment && $0.references.first?.declaredAt == local.offset
        && $0.range.upperBound <= use.offset
    }
    var inner = scope.entering(entity, at: local.offset..<local.offset + 1)
    inner.mayInvent = false
    let lines = settings.compactMap { lift($0.range, in: inner) }
    guard !lines.isEmpty else { return value }
    return
      "KeydrillProbe.configured(\(value)) { \(local.name) in \(lines.joined(separator: "; ")) }"
  }

  /// What the app passes for a parameter of an initialiser or a factory, or the default of any parameter.
  private func givenValue(of local: LocalDetail, in scope: Scope) -> String? {
    let entity = scope.entity
    guard let parameter = entity.detail.parameters.first(where: { $0.offset == local.offset })
    else {
      return nil
    }
    let constructions =
      entity.kind == .initializer
      ? code.wrappers.constructions(of: entity.owner ?? "") : resolver.calls(ofFactory: entity)
    let chosen = chosenCall.flatMap {
      $0.callee == entity ? (entity: $0.caller, mention: $0.mention) : nil
    }
    if let (caller, mention) = chosen ?? constructions.first,
      let index = mention.chain.links.last?.labels?.firstIndex(of: parameter.label),
      let range = mention.chain.spans?.last?.arguments[index]
    {
      var outer = scope.entering(caller, at: range)
      (outer.receiver, outer.mayInvent) = (nil, chosen != nil && scope.mayInvent)
      if let value = lift(range, in: outer) { return typed(value, as: local.type, in: entity) }
    }
    let isNeverPassed =
      !constructions.isEmpty && !code.isLibrary && entity.owner.map(isData) != true
      && !constructions.contains {
        $0.mention.chain.links.last?.labels?.contains(parameter.label) == true
      }
    // Any other optional is filled, so that its value can be traced.
    guard let range = parameter.defaultValue, isNeverPassed || entity.file.text(of: range) != "nil"
    else {
      return nil
    }
    return lift(range, in: scope.entering(entity, at: range)).map {
      typed($0, as: local.type, in: entity)
    }
  }

  /// Whether a local's value can be had again with no server and no storage.
  private func isRepeatable(_ range: Range<Int>, in entity: Entity) -> Bool {
    let file = entity.file
    let readsStorage = entity.mentions(in: range).contains {
      !code.graph.effects(of: $0.chain, in: entity).isEmpty
        || code.plain.effects(of: $0.chain, in: entity).contains(.readsPlain)
    }
    // An empty buffer is filled by the statements after it.
    let isBuffer = ["Data()", "NSMutableData()"].contains(file.text(of: range))
    return !readsStorage && !isBuffer
      && !file.lexed.tokens[file.tokens(in: range)].contains { $0.text == "await" }
  }
}
