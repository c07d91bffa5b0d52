import SyntaxFacts

/// One chain of names in a declaration's code, with the statements around it.
package struct Mention {
  package let chain: NameChain
  package let statement: Statement
  /// Those that `statement` is nested in, outermost first.
  package let enclosing: [Statement]

  /// Where the chain is written.
  package var range: Range<Int> {
    chain.offset..<max(chain.offset, chain.spans?.last?.end ?? chain.offset)
  }

  /// The calls in whose arguments it lies, outermost first.
  package var takers: [(link: NameChain.Link, span: NameChain.Span)] {
    (enclosing + [statement]).flatMap(\.references).flatMap { zip($0.links, $0.spans ?? []) }
      .filter { _, span in span.arguments.contains { $0.contains(chain.offset) } }
  }

  /// Those to which it is given in a closure, as the last argument.
  package var closureTakers: [(link: NameChain.Link, span: NameChain.Span)] {
    takers.filter { _, span in
      span.arguments.last?.contains(chain.offset) == true
        && span.name.lowerBound < statement.range.lowerBound
    }
  }

  /// Its chain as far as each call in it.
  var calls: [Mention] {
    chain.links.indices.filter { chain.links[$0].labels != nil }.map { index in
      var start = chain
      start.links = Array(chain.links[...index])
      start.spans = chain.spans.map { Array($0[...index]) }
      return Mention(chain: start, statement: statement, enclosing: enclosing)
    }
  }

  static func all(in statement: Statement, enclosing: [Statement] = []) -> [Mention] {
    let own = statement.references.map {
      Mention(chain: $0, statement: statement, enclosing: enclosing)
    }
    let inner = statement.blocks.flatMap(\.statements)
    return own + inner.flatMap { all(in: $0, enclosing: enclosing + [statement]) }
  }
}

extension Statement {
  /// Its bytes outside its blocks: for an `if`, the condition.
  package var head: [Range<Int>] {
    let holes = blocks.map(\.range).sorted { $0.lowerBound < $1.lowerBound }
    let starts = [range.lowerBound] + holes.map(\.upperBound)
    let ends = holes.map(\.lowerBound) + [range.upperBound]
    return zip(starts, ends).filter { $0 < $1 }.map { $0..<$1 }
  }

  /// Whether it can leave the block that it is in. A closure's `return` leaves only the closure.
  package var canExit: Bool {
    let branches = blocks.filter { $0.kind == .branch || $0.kind == .exit }
    return form == .exit || branches.flatMap(\.statements).contains(where: \.canExit)
  }
}

extension Entity {
  /// As Swift names it: `Session.signIn(token:)`.
  package var title: String {
    guard let parameters = head.parameters else { return path }
    return path + "(" + parameters.map { $0.label + ":" }.joined() + ")"
  }

  /// Itself if it has no members, or else those at every depth that have none.
  package var leaves: [Entity] { head.members == nil ? [self] : members.flatMap(\.leaves) }

  package func hasAttribute(_ name: String) -> Bool {
    detail.attributes.contains { $0.name == name }
  }

  package func hasModifier(_ name: String) -> Bool { detail.modifiers.contains { $0.name == name } }

  package func mentions(in range: Range<Int>) -> [Mention] {
    mentions.filter { range.contains($0.chain.offset) }
  }

  /// The parameter or local that starts a chain.
  package func local(startingChain chain: NameChain) -> LocalDetail? {
    detail.locals.first { $0.offset == chain.declaredAt && $0.name == chain.links.first?.name }
  }

  /// The parameter that each argument of a call is for. Nil for one that matches none.
  package func parameters(forLabels labels: [String]) -> [ParameterDetail?] {
    var rest = detail.parameters[...]
    return labels.map { label in
      let index = rest.firstIndex { label == "{" ? $0.type.isFunction : $0.label == label }
      guard let index else { return nil }
      defer { rest = rest[(index + 1)...] }
      return rest[index]
    }
  }
}

extension Catalog {
  /// Each chain that has one of `names` in it, in the files that `isWanted` takes.
  package func mentions(of names: Set<String>, in isWanted: (CatalogFile) -> Bool = { _ in true })
    -> [(entity: Entity, mention: Mention)]
  {
    let found = files.filter { !$0.file.words.isDisjoint(with: names) && isWanted($0.file) }
    CatalogFile.load(found.map(\.file))
    return found.flatMap(\.entities).flatMap(\.leaves).flatMap { entity in
      guard !entity.mentionedNames.isDisjoint(with: names) else {
        return [(entity: Entity, mention: Mention)]()
      }
      return entity.mentions.filter { $0.chain.links.contains { names.contains($0.name) } }
        .map { (entity, $0) }
    }
  }

  /// The members of a type and of its extensions.
  package func members(ofType type: String) -> [Entity] {
    groups[type, default: []].flatMap(\.members)
  }
}
