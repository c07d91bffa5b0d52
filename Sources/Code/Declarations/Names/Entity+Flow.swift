import SyntaxFacts

// How values and control pass through one declaration. A local is known by where it is declared.
extension Entity {
  /// The locals that a statement declares, or that it assigns to or calls a method of.
  package func locals(setBy statement: Statement) -> [Int] {
    let head = statement.head
    let declared = Array(usedLocals).filter { offset in head.contains { $0.contains(offset) } }
    guard statement.form == .assignment || statement.form == .call else { return declared }
    return declared + statement.references.prefix(1).compactMap(\.declaredAt)
  }

  /// `sources`, and the locals that are set by a statement which uses one and that `carries`.
  package func locals(
    derivedFrom sources: Set<Int>, through carries: (Statement) -> Bool = { _ in true }
  ) -> Set<Int> {
    var derived = sources
    for statement in statements
    where statement.allReferences.contains(where: { $0.declaredAt.map(derived.contains) == true })
      && carries(statement)
    {
      derived.formUnion(locals(setBy: statement))
    }
    return derived
  }

  /// The locals that hold what a statement gives, in any form but a server's answer to it.
  package func locals(holdingResultOf statement: Statement) -> Set<Int> {
    locals(derivedFrom: Set(locals(setBy: statement))) { !asksServer(in: $0) }
  }

  package func waits(in statement: Statement) -> Bool {
    statement.head.contains {
      file.lexed.tokens[file.tokens(in: $0)].contains { $0.text == "await" }
    }
  }

  /// Whether a statement waits for an answer, or hands over a closure that is given one. What a server
  /// answers to a value is another value.
  package func asksServer(in statement: Statement) -> Bool {
    guard [.call, .value].contains(statement.form),
      statement.blocks.contains(where: { $0.kind == .closure }),
      let name = statement.references.first?.links.last?.name
    else { return waits(in: statement) }
    return !KnownNames.standardMethods.contains(name) && !name.hasPrefix("with")
  }

  /// The statements that a mention is nested in, and the earlier ones that can leave before it.
  package func conditions(around mention: Mention) -> [Statement] {
    let blocks = detail.bodies + mention.enclosing.flatMap(\.blocks)
    let earlier = blocks.filter { $0.range.contains(mention.chain.offset) }.flatMap(\.statements)
      .filter { $0.range.upperBound <= mention.chain.offset && $0.canExit }
    return earlier + mention.enclosing
  }
}
