import SwiftSyntax

extension Rewrites {
  /// `NSObject` has no `observeValue` to override here, so the drop-in finds it through a protocol.
  func stageKeyValueObserver(_ node: FunctionDeclSyntax) {
    #if os(Linux)
      guard node.name.text == "observeValue",
        node.signature.parameterClause.parameters.first?.firstName.text == "forKeyPath",
        let modifier = node.modifiers.first(where: { $0.name.text == "override" }),
        let owner = node.parent?.parent?.parent?.parent
      else { return }
      if let clause = owner.asProtocol((any DeclGroupSyntax).self)?.inheritanceClause {
        insert(", KeyValueObserver", after: clause)
      } else if let extended = owner.as(ExtensionDeclSyntax.self)?.extendedType {
        insert(": KeyValueObserver", after: extended)
      } else {
        return
      }
      replace(modifier, with: "")
    #endif
  }
}
