import SwiftSyntax

extension CodeReader {
  /// Reads a node that names something, and says whether it was one.
  func scanReference(_ node: Syntax) -> Bool {
    switch node.as(SyntaxEnum.self) {
    case .declReferenceExpr, .memberAccessExpr, .functionCallExpr, .subscriptCallExpr:
      node.as(ExprSyntax.self).map { scanChain($0, use: .read) }
    case .inOutExpr(let argument): scanChain(argument.expression, use: .assigned)
    case .sequenceExpr(let sequence): scan(sequence)
    case .identifierType, .memberType: node.as(TypeSyntax.self).map { scan($0, use: .type) }
    case .isTypePattern(let pattern): scan(pattern.type, use: .cast)
    case .keyPathPropertyComponent(let component):
      add(.unknown, [component.declName.baseName.name], at: node)
    case .binaryOperatorExpr(let symbol): add(.unknown, [symbol.operator.text], at: node)
    case .prefixOperatorExpr(let use):
      add(.unknown, [use.operator.text], at: node)
      scanChildren(of: node)
    case .postfixOperatorExpr(let use):
      add(.unknown, [use.operator.text], at: node)
      scanChildren(of: node)
    case .macroExpansionExpr(let macro):
      add(.name, [macro.macroName.name], at: node)
      scanChildren(of: node)
    case .stringSegment(let segment):
      // A class can be found by its name, with or without its module.
      let name = segment.content.text.split(separator: ".").last ?? ""
      if name.first?.isUppercase == true, name.allSatisfy({ $0.isLetter || $0.isNumber }) {
        add(.text, [String(name)], at: node)
      }
    default: return false
    }
    return true
  }

  /// Adds a name that stands alone and is no expression, as in `if let name` or `[weak name]`.
  func addName(_ token: TokenSyntax) {
    let span = NameChain.Span(name: token.bytes, arguments: [], end: token.bytes.upperBound)
    addChain(
      NameChain(
        root: .name, use: .read, offset: token.bytes.lowerBound,
        links: [NameChain.Link(name: token.name)], spans: [span]))
  }

  private func add(
    _ root: NameChain.Root, _ names: [String], use: NameChain.Use = .read, at node: Syntax
  ) {
    let links = names.map { NameChain.Link(name: $0) }
    current.references.append(
      NameChain(root: root, use: use, offset: node.bytes.lowerBound, links: links))
  }

  private func scan(_ type: TypeSyntax, use: NameChain.Use) {
    guard let path = type.path, !type.is(AttributedTypeSyntax.self) else {
      let first = current.references.count
      scanChildren(of: type)
      for index in first..<current.references.count { current.references[index].use = use }
      return
    }
    add(.name, path, use: use, at: Syntax(type))
    var part: TypeSyntax? = type.as(SomeOrAnyTypeSyntax.self)?.constraint ?? type
    while let named = part {
      let member = named.as(MemberTypeSyntax.self)
      let arguments =
        member?.genericArgumentClause ?? named.as(IdentifierTypeSyntax.self)?.genericArgumentClause
      if let arguments { scanChildren(of: arguments) }
      part = member?.baseType
    }
  }

  private func scan(_ sequence: SequenceExprSyntax) {
    let elements = Array(sequence.elements)
    for (index, element) in elements.enumerated() {
      if let type = element.as(TypeExprSyntax.self) {
        scan(type.type, use: .cast)
      } else if index + 1 < elements.count, elements[index + 1].assigns,
        !element.is(DiscardAssignmentExprSyntax.self)
      {
        let targets = element.as(TupleExprSyntax.self)?.elements.map(\.expression) ?? [element]
        let start = elements[index + 1].endPosition.utf8Offset
        let value = elements.dropFirst(index + 2).first?.bytes.lowerBound ?? start
        for target in targets {
          scanChain(target, use: .assigned, value: value..<max(value, sequence.bytes.upperBound))
        }
      } else {
        scan(Syntax(element))
      }
    }
  }

  /// Adds the chain first, then whatever its arguments name.
  private func scanChain(_ expression: ExprSyntax, use: NameChain.Use, value: Range<Int>? = nil) {
    var links: [NameChain.Link] = []
    var spans: [NameChain.Span] = []
    /// The call of the name that comes next, on the way inwards.
    var call: FunctionCallExprSyntax?
    func addLink(_ name: String, at place: Range<Int>) {
      let closures = call?.trailingClosures ?? []
      let labels = call?.arguments.map { $0.label?.name ?? "_" }
      links.append(
        NameChain.Link(name: name, labels: labels.map { $0 + closures.map { _ in "{" } }))
      let arguments = (call?.arguments.map(\.expression.bytes) ?? []) + closures.map(\.bytes)
      spans.append(
        NameChain.Span(name: place, arguments: arguments, end: (call?.bytes ?? place).upperBound))
      call = nil
    }
    var others: [Syntax] = []
    var root = NameChain.Root.unknown
    var next: ExprSyntax? = expression
    while let part = next {
      next = nil
      let end = part.bytes.upperBound
      switch part.as(ExprSyntaxEnum.self) {
      case .functionCallExpr(let inner):
        if call != nil { addLink("callAsFunction", at: end..<end) }
        call = inner
        others += inner.trailingClosures.reversed().map(Syntax.init) + [Syntax(inner.arguments)]
        next = inner.calledExpression
      case .subscriptCallExpr(let access):
        let start = access.leftSquare.bytes.lowerBound
        addLink("subscript", at: start..<start)
        spans[spans.count - 1].arguments = access.arguments.map(\.expression.bytes)
        spans[spans.count - 1].end = end
        others += access.children(viewMode: .sourceAccurate).dropFirst().reversed()
        next = access.calledExpression
      case .memberAccessExpr(let access):
        addLink(access.declName.baseName.name, at: access.declName.bytes)
        next = access.base
      case .declReferenceExpr(let name):
        addLink(name.baseName.name, at: name.bytes)
        root = .name
      case .superExpr: root = .enclosingType
      case .optionalChainingExpr(let inner): next = inner.expression
      case .forceUnwrapExpr(let inner): next = inner.expression
      case .genericSpecializationExpr(let inner):
        others.append(Syntax(inner.genericArgumentClause))
        next = inner.expression
      default:
        if call != nil { addLink("callAsFunction", at: end..<end) }
        others.append(Syntax(part))
      }
    }
    let chain = NameChain(
      root: root, use: use, offset: expression.bytes.lowerBound, links: links.reversed(),
      spans: spans.reversed(), assignedValue: value, expectedType: expression.annotation?.bytes)
    if root == .name { addChain(chain) } else { current.references.append(chain) }
    for other in others.reversed() where other.kind != .token { scan(other) }
  }

  private func addChain(_ chain: NameChain) {
    var reference = chain
    let name = chain.links[0].name
    if name == "self" || name == "Self" {
      reference.root = .enclosingType
      if chain.links[0].labels == nil {
        reference.links.removeFirst()
        reference.spans?.removeFirst()
      } else {
        reference.links[0].name = "init"
      }
    } else if name.hasPrefix("$"), let number = Int(name.dropFirst()), number < 64 {
      anonymousParameters = max(anonymousParameters, number + 1)
      reference.root = .local
    } else if let local = locals.last(where: { $0.name == name }) {
      reference.root = .local
      reference.declaredAt = local.offset
      reference.origin = local.origin
    }
    current.references.append(reference)
  }
}

extension FunctionCallExprSyntax {
  fileprivate var trailingClosures: [ClosureExprSyntax] {
    [trailingClosure].compactMap(\.self) + additionalTrailingClosures.map(\.closure)
  }
}

extension ExprSyntax {
  /// The annotation of the binding whose value this is.
  fileprivate var annotation: TypeSyntax? {
    let owner = sequence(first: Syntax(self), next: \.parent).dropFirst().first {
      ![.tryExpr, .awaitExpr, .initializerClause].contains($0.kind)
    }
    let annotation =
      owner?.as(PatternBindingSyntax.self)?.typeAnnotation
      ?? owner?.as(OptionalBindingConditionSyntax.self)?.typeAnnotation
    return annotation?.type
  }
}
