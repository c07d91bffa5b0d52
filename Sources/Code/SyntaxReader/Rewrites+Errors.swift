import SwiftSyntax

/// On iOS every Swift error is an `NSError`. On Linux only the plain coercion `as NSError` bridges:
/// a checked cast fails, and so does a pattern.
extension Rewrites {
  func stageErrorCasts(in sequence: SequenceExprSyntax) {
    let parts = Array(sequence.elements)
    for index in parts.indices.dropFirst(2) {
      guard let type = parts[index].as(TypeExprSyntax.self)?.type, type.isNSError else { continue }
      let (operand, cast) = (parts[index - 2], parts[index - 1])
      let isChecked =
        cast.is(UnresolvedIsExprSyntax.self)
        || cast.as(UnresolvedAsExprSyntax.self)?.questionOrExclamationMark != nil
      if isChecked {
        // After another cast the operator would be read as part of that type.
        if !operand.is(TypeExprSyntax.self) { insert(" ... KeydrillErrorBridge()", after: operand) }
      } else if let name = operand.as(PatternExprSyntax.self)?.pattern.names.first {
        rebind(name, type: type, in: sequence)
      }
    }
  }

  /// Matches any error, and bridges it in the conditions that follow and at the top of the body.
  private func rebind(_ name: String, type: TypeSyntax, in pattern: SequenceExprSyntax) {
    var keyword = "let"
    for owner in sequence(first: Syntax(pattern), next: \.parent) {
      let opening: TokenSyntax?
      switch owner.as(SyntaxEnum.self) {
      case .valueBindingPattern(let binding):
        keyword = binding.bindingSpecifier.text
        continue
      case .guardStmt: return refuse(pattern, .guardedErrorPattern)
      case .switchCaseLabel(let label): opening = label.colon
      case .catchClause, .ifExpr, .whileStmt, .forStmt:
        opening = owner.asProtocol((any WithCodeBlockSyntax).self)?.body.leftBrace
      default: continue
      }
      guard let opening else { return }
      replace(type, with: "any Swift.Error")
      bridgeUses(of: name, in: owner, between: type.bytes.upperBound, opening.bytes.lowerBound)
      return insert(" \(keyword) \(name) = \(name) as NSError;", after: opening)
    }
  }

  private func bridgeUses(of name: String, in owner: Syntax, between start: Int, _ end: Int) {
    for token in owner.tokens(viewMode: .sourceAccurate).prefix(while: { $0.bytes.lowerBound < end }
    )
    where token.bytes.lowerBound >= start && token.text == name {
      guard let use = token.parent?.as(DeclReferenceExprSyntax.self),
        use.parent?.as(MemberAccessExprSyntax.self)?.declName.id != use.id
      else { continue }
      replace(use, with: "(\(name) as NSError)")
    }
  }
}

extension TypeSyntax {
  var isNSError: Bool { path == ["NSError"] || path == ["Foundation", "NSError"] }
}
