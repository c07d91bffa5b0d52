import Basics
import SyntaxFacts

/// One place in the code that leads to storage: a call, a use of a property, or a property wrapper.
package final class Access {
  /// The declaration that it is written in.
  package let caller: Entity
  /// What runs it: `caller`, or the property that is given the closure which it is in.
  package let holder: Entity
  /// Nil for a property's wrapper.
  package let mention: Mention?
  /// Which link of the chain it is.
  package let linkIndex: Int
  /// Empty for a call of the system, or of code that has no Swift source here.
  package internal(set) var callees: [Entity] = []
  package internal(set) var effects: StorageEffects = []

  init(in caller: Entity, heldBy holder: Entity, mention: Mention?, linkIndex: Int) {
    self.caller = caller
    self.holder = holder
    self.mention = mention
    self.linkIndex = linkIndex
  }

  package var link: NameChain.Link? { mention?.chain.links[linkIndex] }

  package var span: NameChain.Span? { mention?.chain.spans?[linkIndex] }

  /// From the start of its chain to the end of its own link.
  package var range: Range<Int> {
    guard let mention else { return caller.range }
    return mention.chain.offset..<(span?.end ?? mention.range.upperBound)
  }

  package var position: SourcePosition {
    SourcePosition(file: caller.file.source.path, line: caller.file.lines(of: range).lowerBound)
  }

  /// Whether it is a stored property's value, or lies in one, that runs only when the property is called.
  var isKeptAsFunction: Bool {
    guard caller.has(.isStored), let value = caller.detail.values.first?.range,
      value.contains(range.lowerBound)
    else { return false }
    let isNamed = link?.labels == nil && callees.allSatisfy { $0.kind == .function }
    let isClosure =
      caller.file.hasText("{", at: value.lowerBound)
      && caller.file.hasText("}", at: value.upperBound - 1)
    return isClosure || (isNamed && range == value)
  }

  /// Whether what it is given goes to the system, a library or a property, and so cannot be followed.
  package var takesArgumentsUnseen: Bool {
    callees.isEmpty
      || callees.contains {
        $0.file.isDependency || ($0.kind == .property && $0.name == link?.name)
      }
  }

  /// Whether it is a call such as `try? Migration.run()`, with which a body starts whatever it is given.
  package var opensBody: Bool {
    guard let mention, mention.statement.blocks.isEmpty, mention.statement.references.count == 1,
      !callees.isEmpty, callees.allSatisfy({ $0.has(.isStatic) && $0.has(.returnsNothing) })
    else { return false }
    return caller.detail.bodies.contains { $0.statements.first?.range == mention.statement.range }
  }

  /// Whether it is the action of a UIKit control, which the code around it only sets up.
  package var waitsForTap: Bool {
    mention?.takers.contains { link, span in
      let action = zip(link.labels ?? [], span.arguments).first { $0.0 == "action" }?.1
      let isTarget = action.map { $0.contains(range.lowerBound) && isSelector($0) } == true
      let isHandler = span.arguments.last?.contains(range.lowerBound) == true
      return isTarget || (isHandler && ["UIAction", "UIAlertAction"].contains(link.name))
    } == true
  }

  private func isSelector(_ argument: Range<Int>) -> Bool {
    caller.file.hasText("#selector", at: argument.lowerBound)
  }

  /// Whether its link is the one that is assigned to.
  package var isAssignment: Bool {
    mention?.chain.use == .assigned && linkIndex + 1 == mention?.chain.links.count
  }
}

extension Access: Hashable {
  package static func == (left: Access, right: Access) -> Bool { left === right }

  package func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}
