import SwiftSyntax

extension SyntaxProtocol {
  /// Without the space and comments around it.
  var bytes: Range<Int> {
    let start = positionAfterSkippingLeadingTrivia.utf8Offset
    return start..<max(start, endPositionBeforeTrailingTrivia.utf8Offset)
  }
}

extension TokenSyntax {
  /// Without backticks.
  var name: String {
    let text = text
    return text.utf8.first == UInt8(ascii: "`") ? String(text.dropFirst().dropLast()) : text
  }
}

extension DeclSyntax {
  var members: [DeclSyntax] {
    asProtocol((any DeclGroupSyntax).self)?.memberBlock.members.map(\.decl) ?? []
  }

  var modifierList: [DeclModifierSyntax] {
    asProtocol((any WithModifiersSyntax).self).map { Array($0.modifiers) } ?? []
  }

  var attributeList: [AttributeSyntax] {
    asProtocol((any WithAttributesSyntax).self)?.attributes
      .compactMap { $0.as(AttributeSyntax.self) } ?? []
  }
}

extension TypeSyntax {
  /// The parts of a dotted name. Nil for a tuple, a function type and the like.
  var path: [String]? {
    switch self.as(TypeSyntaxEnum.self) {
    case .identifierType(let type): [type.name.name]
    case .memberType(let type): type.baseType.path.map { $0 + [type.name.name] }
    case .attributedType(let type): type.baseType.path
    case .someOrAnyType(let type): type.constraint.path
    default: nil
    }
  }

  /// The name of the type whose members a value of this type has.
  var origin: [String]? {
    switch self.as(TypeSyntaxEnum.self) {
    case .optionalType(let type): type.wrappedType.origin
    case .implicitlyUnwrappedOptionalType(let type): type.wrappedType.origin
    case .tupleType(let type) where type.elements.count == 1: type.elements.first?.type.origin
    case .attributedType(let type): type.baseType.origin
    case .metatypeType(let type): type.baseType.origin
    case .functionType: [NameChain.functionOrigin]
    case .arrayType: ["Array"]
    case .dictionaryType: ["Dictionary"]
    default: path
    }
  }

  var emptyResult: EmptyResult? {
    if kind == .optionalType { return .noValue }
    guard kind != .implicitlyUnwrappedOptionalType else { return nil }
    switch origin {
    case ["Array"], ["Set"]: return .noElements
    case ["Dictionary"]: return .noEntries
    case ["Bool"]: return .no
    case ["Int"], ["Int32"], ["Int64"], ["UInt"], ["Double"]: return .zero
    default: return nil
    }
  }

  var isVoid: Bool { ["Void", "()", "Swift.Void"].contains(trimmedDescription) }
}

extension ExprSyntax {
  /// Without `try`, `await`, `?`, `!` and generic arguments.
  var core: ExprSyntax {
    switch self.as(ExprSyntaxEnum.self) {
    case .tryExpr(let node): node.expression.core
    case .awaitExpr(let node): node.expression.core
    case .optionalChainingExpr(let node): node.expression.core
    case .forceUnwrapExpr(let node): node.expression.core
    case .genericSpecializationExpr(let node): node.expression.core
    default: self
    }
  }

  /// The names that lead to its value, if it is a chain of them or a literal.
  var origin: [String]? {
    switch core.as(ExprSyntaxEnum.self) {
    case .declReferenceExpr(let node): [node.baseName.name]
    case .memberAccessExpr(let node): node.base?.origin.map { $0 + [node.declName.baseName.name] }
    case .closureExpr: [NameChain.functionOrigin]
    case .functionCallExpr(let node) where !node.calledExpression.is(ClosureExprSyntax.self):
      node.calledExpression.origin
    case .sequenceExpr(let node) where node.elements.count == 3:
      node.elements.last?.as(TypeExprSyntax.self)?.type.origin
    case .stringLiteralExpr: ["String"]
    case .integerLiteralExpr: ["Int"]
    case .booleanLiteralExpr: ["Bool"]
    case .arrayExpr: ["Array"]
    case .dictionaryExpr: ["Dictionary"]
    default: nil
    }
  }

  var isPlainLiteral: Bool {
    switch self.as(ExprSyntaxEnum.self) {
    case .integerLiteralExpr, .floatLiteralExpr, .booleanLiteralExpr, .nilLiteralExpr: true
    case .stringLiteralExpr(let node): node.segments.allSatisfy { $0.is(StringSegmentSyntax.self) }
    case .arrayExpr(let node): node.elements.isEmpty
    default: false
    }
  }
}

extension PatternSyntax {
  /// The names that it binds.
  var names: [String] {
    tokens(viewMode: .sourceAccurate)
      .filter { $0.parent?.is(IdentifierPatternSyntax.self) == true }.map(\.name)
  }
}

extension PatternBindingSyntax {
  var origin: [String]? { typeAnnotation.map(\.type.origin) ?? initializer?.value.origin }

  var isStored: Bool {
    switch accessorBlock?.accessors {
    case nil: true
    case .accessors(let list):
      list.allSatisfy { ["willSet", "didSet"].contains($0.accessorSpecifier.text) }
    default: false
    }
  }
}
