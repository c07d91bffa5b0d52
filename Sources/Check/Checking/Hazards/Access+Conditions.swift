import Declarations
import SyntaxFacts

// When an access is made, as far as the code around it says.
extension Access {
  /// In a view, where the innermost closure around it starts. Other code runs from its own start.
  var actionStart: Int {
    let blocks = mention?.enclosing.flatMap(\.blocks) ?? []
    let closure = blocks.last { $0.kind == .closure && $0.range.contains(range.lowerBound) }
    return caller.isView ? closure?.range.lowerBound ?? 0 : 0
  }

  /// Whether it lies in a closure, or names a function or a closure without calling it.
  var isHandedOver: Bool {
    let isCode = { (callee: Entity) in
      callee.kind == .function || (callee.has(.isStored) && !callee.has(.hasCustomAttribute))
    }
    let isNamed = link?.labels == nil && callees.allSatisfy(isCode)
    return isNamed || mention?.enclosing.flatMap(\.blocks).contains { $0.kind == .closure } == true
  }

  /// The words of the conditions under which it is made, since the start of its action.
  var branches: [String] {
    guard let mention else { return [] }
    let tests = caller.conditions(around: mention).filter { statement in
      let isTried =
        caller.file.hasText("do", at: statement.range.lowerBound)
        && statement.blocks.first?.range.contains(range.lowerBound) == true
      return statement.range.lowerBound >= actionStart && !isTried && statement.form != .declaration
        && statement.blocks.contains { $0.kind != .closure }
    }
    return tests.flatMap(\.head).flatMap(caller.file.tokens(in:)).map { caller.file.lexed[$0].text }
  }

  /// Whether its declaration has waited for an answer by then, or is given one in a closure.
  var followsReply: Bool {
    guard let mention else { return false }
    let isAnswered = mention.enclosing.contains { statement in
      statement.blocks.contains { $0.kind == .closure && $0.range.contains(range.lowerBound) }
        && !caller.isView && caller.asksServer(in: statement)
        && statement.references.first?.links.count ?? 0 > 1
    }
    let blocks = caller.detail.bodies + mention.enclosing.flatMap(\.blocks)
    let earlier = blocks.filter { $0.range.contains(range.lowerBound) }.flatMap(\.statements)
      .filter { $0.range.lowerBound < mention.statement.range.lowerBound }
    return isAnswered || earlier.contains(where: caller.waits)
  }
}
