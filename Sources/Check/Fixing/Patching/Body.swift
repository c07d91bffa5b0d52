import Declarations
import SyntaxFacts

/// The code of a function, or of one accessor.
struct Body: Hashable {
  let entity: Entity
  let block: StatementBlock

  private var isSetter: Bool { entity.detail.setters.contains { $0.overlaps(block.range) } }

  var givesValue: Bool { !isSetter && entity.kind != .initializer && !entity.has(.returnsNothing) }

  var canThrow: Bool {
    guard entity.kind == .property || entity.kind == .subscriptMember else {
      return entity.has(.canThrow)
    }
    // Only its own head says whether an accessor throws.
    let brace = entity.file.tokens(in: block.range).lowerBound - 1
    return entity.file.lexed[brace - 1].text == "throws"
  }

  /// The statement that leaves it with nothing to show, if there is one.
  var emptyReturn: String? {
    guard entity.kind != .initializer else { return nil }
    guard givesValue else { return "return" }
    return entity.head.emptyResult.map { "return " + $0.rawValue }
  }

  func prepending(_ code: String, in candidate: inout Candidate) {
    let file = SourceText(entity.file)
    candidate.add(file.prepending(code, to: block, givesValue: givesValue), to: file)
  }

  static func == (left: Body, right: Body) -> Bool {
    left.entity == right.entity && left.block.range == right.block.range
  }

  func hash(into hasher: inout Hasher) { hasher.combine(entity) }
}
