import Arguments
import Audit
import Basics
import Drill
import Results

extension Command {
  static let explain: Command = Command(
    name: "explain", operands: "[CHECK]", operandCount: 0...1,
    summary: "Say what a check or an audit rule means, and how to fix it",
    examples: ["keydrill explain", "keydrill explain preserved"]
  ) { arguments, console in
    let topics = Topic.all
    guard let id = arguments.operands.first else {
      console.output(Help.table(topics.map { ($0.id, $0.summary) }) + "\n")
      return .pass
    }
    guard let topic = topics.first(where: { $0.id == id.lowercased() }) else {
      let nearest = Spelling.nearest(to: id, in: topics.map(\.id))
      throw InputError(
        "there is no check or rule '\(id)'",
        help: nearest.map { "did you mean '\($0)'?" } ?? "'keydrill explain' lists them")
    }
    console.output(Help.wrapped(topic.text) + "\n")
    return .pass
  }
}

private struct Topic {
  let id: String
  let summary: String
  let text: String

  static var all: [Topic] {
    Check.allCases.map(Topic.init)
      + AuditRule.allCases.map { Topic(id: $0.id, summary: $0.summary, text: $0.explanation) }
  }
}

extension Topic {
  init(_ check: Check) {
    let wording = check.wording
    id = check.rawValue
    summary = wording.summary
    text =
      "\(id): \(summary).\n\nWhen it fails: \(wording.meaning)\n\nTo fix it: \(wording.remedy)."
  }
}
