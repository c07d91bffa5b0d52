import SwiftSyntax

extension DeclarationDetail {
  init(_ node: DeclSyntax) {
    self.init()
    attributes = node.attributeList.map {
      NameUse(name: $0.attributeName.trimmedDescription, range: $0.bytes)
    }
    modifiers = node.modifierList.map { NameUse(name: $0.name.text, range: $0.bytes) }
    keywordOffset =
      node.children(viewMode: .sourceAccurate).first { $0.is(TokenSyntax.self) }?.bytes.lowerBound
      ?? node.bytes.lowerBound
    if let group = node.asProtocol((any DeclGroupSyntax).self) {
      membersOffset = group.memberBlock.leftBrace.bytes.upperBound
      inheritanceClause = group.inheritanceClause?.bytes
      for type in group.inheritanceClause?.inheritedTypes.map(\.type) ?? [] {
        let name = type.path?.joined(separator: ".") ?? type.trimmedDescription
        inherited.append(NameUse(name: name, range: type.bytes))
      }
    } else {
      let finder = TypeFinder(viewMode: .sourceAccurate)
      finder.walk(node)
      types = finder.types
    }
    let whole = CodeReader.read(node)
    signature = whole.statement.references
    bodies = whole.statement.blocks.filter { $0.kind == .body }
    // A closure in an attribute cannot be cut apart from its declaration.
    signature += whole.statement.blocks.filter { $0.kind != .body }.flatMap(\.allReferences)
    values = whole.values
    locals = whole.locals
    addInterface(of: node)
  }
}

/// Finds the named types in a signature that a placeholder could stand for.
private final class TypeFinder: SyntaxAnyVisitor {
  private(set) var types: [NameUse] = []

  override func visitAny(_ node: Syntax) -> SyntaxVisitorContinueKind {
    switch node.kind {
    case .codeBlock, .accessorBlock, .initializerClause, .attributeList, .genericParameterClause,
      .genericWhereClause, .inheritanceClause, .throwsClause, .compositionType, .attribute:
      return .skipChildren
    case .attributedType:
      // `@escaping` suits only the function type that the name stood for.
      if let type = node.as(AttributedTypeSyntax.self), !type.attributes.isEmpty,
        let path = type.baseType.path
      {
        let range = type.attributes.bytes.lowerBound..<type.bytes.upperBound
        types.append(NameUse(name: path.joined(separator: "."), range: range))
      }
      return .visitChildren
    case .identifierType, .memberType, .someOrAnyType:
      if let path = node.as(TypeSyntax.self)?.path {
        types.append(NameUse(name: path.joined(separator: "."), range: node.bytes))
      }
      return .visitChildren
    default: return .visitChildren
    }
  }
}
