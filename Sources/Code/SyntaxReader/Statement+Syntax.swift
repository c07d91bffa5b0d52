import SwiftSyntax

extension Statement {
  /// Its form and operands. `isValue` says that an expression here may be its block's result.
  init(_ node: Syntax, isValue: Bool) {
    self.init(form: .compound, range: node.bytes)
    let expression = node.as(ExprSyntax.self) ?? node.as(ExpressionStmtSyntax.self)?.expression
    switch node.kind {
    case .variableDecl:
      form = .binding
      let bindings = node.as(VariableDeclSyntax.self)?.bindings
      if bindings?.count == 1, let value = bindings?.first?.initializer?.value,
        [.functionCallExpr, .memberAccessExpr].contains(value.core.kind)
      {
        boundValue = value.bytes
      }
    case .throwStmt, .breakStmt, .continueStmt, .fallThroughStmt, .guardStmt, .yieldStmt:
      form = .exit
    case .returnStmt:
      form = .exit
      let result = node.as(ReturnStmtSyntax.self)?.expression
      if result?.isBranching == false { expressionOffset = result?.bytes.lowerBound }
    case _ where node.is(DeclSyntax.self): form = .declaration
    case _ where expression?.isBranching == true: form = isValue ? .value : .compound
    default: expression.map { describe($0, isValue: isValue) }
    }
  }

  private mutating func describe(_ expression: ExprSyntax, isValue: Bool) {
    form = .value
    expressionOffset = range.lowerBound
    var call = isValue ? nil : expression.core
    let parts = expression.core.as(SequenceExprSyntax.self).map { Array($0.elements) } ?? []
    if parts.count >= 3, parts[1].assigns {
      if parts[0].is(DiscardAssignmentExprSyntax.self) {
        expressionOffset = nil
        call = parts.count == 3 ? parts[2].core : nil
      } else {
        form = .assignment
        let value = parts[2].bytes.lowerBound..<range.upperBound
        operands = parts.count == 3 ? parts[2].operands : [value]
        operands = parts[0].arguments.flatMap(\.operands) + operands
      }
    }
    guard let call, call.is(FunctionCallExprSyntax.self) else { return }
    form = .call
    operands = call.arguments.flatMap(\.operands)
  }
}

extension ExprSyntax {
  /// Whether it is the operator `=`, `+=` or one of their kind.
  var assigns: Bool {
    guard let symbol = self.as(BinaryOperatorExprSyntax.self)?.operator.text else {
      return self.is(AssignmentExprSyntax.self)
    }
    return symbol.hasSuffix("=") && !["==", "!=", "<=", ">=", "===", "!==", "~="].contains(symbol)
  }

  fileprivate var isBranching: Bool { kind == .ifExpr || kind == .switchExpr }

  /// Those of every call in a chain, in order.
  fileprivate var arguments: [ExprSyntax] {
    switch core.as(ExprSyntaxEnum.self) {
    case .functionCallExpr(let call):
      call.calledExpression.arguments + call.arguments.map(\.expression)
    case .subscriptCallExpr(let call):
      call.calledExpression.arguments + call.arguments.map(\.expression)
    case .memberAccessExpr(let access): access.base?.arguments ?? []
    default: []
    }
  }

  /// The parts of an argument that can be evaluated with no parameter type to guide the compiler.
  fileprivate var operands: [Range<Int>] {
    switch self.as(ExprSyntaxEnum.self) {
    case _ where isPlainLiteral: []
    case .stringLiteralExpr(let literal):
      literal.segments.compactMap { $0.as(ExpressionSegmentSyntax.self)?.expressions.first }
        .flatMap(\.expression.operands)
    case .arrayExpr(let literal): literal.elements.flatMap(\.expression.operands)
    case .dictionaryExpr(let literal):
      literal.content.as(DictionaryElementListSyntax.self)?
        .flatMap { $0.key.operands + $0.value.operands } ?? []
    case .closureExpr, .macroExpansionExpr, .inOutExpr: []
    case _ where firstToken(viewMode: .sourceAccurate)?.tokenKind == .period:
      arguments.flatMap(\.operands)
    default: [bytes]
    }
  }
}
