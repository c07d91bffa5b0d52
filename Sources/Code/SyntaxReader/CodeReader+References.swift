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
    addChain([NameChain.Link(name: token.name)], use: .read, at: token.bytes.lowerBound)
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
        for target in targets { scanChain(target, use: .assigned) }
      } else {
        scan(Syntax(element))
      }
    }
  }

  /// Adds the chain first, then whatever its arguments name.
  private func scanChain(_ expression: ExprSyntax, use: NameChain.Use) {
    var links: [NameChain.Link] = []
    var labels: [String]?
    var others: [Syntax] = []
    var root = NameChain.Root.unknown
    var next: ExprSyntax? = expression
    while let part = next {
      next = nil
      switch part.as(ExprSyntaxEnum.self) {
      case .functionCallExpr(let call):
        if labels != nil { links.append(NameChain.Link(name: "callAsFunction", labels: labels)) }
        labels = call.arguments.map { $0.label?.name ?? "_" }
        if let closure = call.trailingClosure {
          labels? += ["{"] + call.additionalTrailingClosures.map { _ in "{" }
          others += [Syntax(call.additionalTrailingClosures), Syntax(closure)]
        }
        others.append(Syntax(call.arguments))
        next = call.calledExpression
      case .subscriptCallExpr(let call):
        links.append(NameChain.Link(name: "subscript", labels: labels.take()))
        others += call.children(viewMode: .sourceAccurate).dropFirst().reversed()
        next = call.calledExpression
      case .memberAccessExpr(let access):
        links.append(NameChain.Link(name: access.declName.baseName.name, labels: labels.take()))
        next = access.base
      case .declReferenceExpr(let name):
        links.append(NameChain.Link(name: name.baseName.name, labels: labels.take()))
        root = .name
      case .superExpr: root = .enclosingType
      case .optionalChainingExpr(let inner): next = inner.expression
      case .forceUnwrapExpr(let inner): next = inner.expression
      case .genericSpecializationExpr(let inner):
        others.append(Syntax(inner.genericArgumentClause))
        next = inner.expression
      default:
        if labels != nil { links.append(NameChain.Link(name: "callAsFunction", labels: labels)) }
        others.append(Syntax(part))
      }
    }
    let offset = expression.bytes.lowerBound
    if root == .name {
      addChain(links.reversed(), use: use, at: offset)
    } else {
      current.references.append(
        NameChain(root: root, use: use, offset: offset, links: links.reversed()))
    }
    for other in others.reversed() where other.kind != .token { scan(other) }
  }

  private func addChain(_ links: [NameChain.Link], use: NameChain.Use, at offset: Int) {
    var reference = NameChain(root: .name, use: use, offset: offset, links: links)
    let name = links[0].name
    if name == "self" || name == "Self" {
      reference.root = .enclosingType
      reference.links.removeFirst()
      if let labels = links[0].labels {
        reference.links.insert(NameChain.Link(name: "init", labels: labels), at: 0)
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
