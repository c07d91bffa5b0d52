import Arguments
import Audit
import Basics
import Drill
import Results

extension Command {
  static let explain: Command = Command(
    name: "explain", operands: "[ID]", operandCount: 0...1,
    summary: "Say what a check, a defect, a fault or an audit rule means, and how to fix it",
    examples: [
      "keydrill explain", "keydrill explain preserved", "keydrill explain delete-before-add",
    ]
  ) { arguments, console in
    guard let id = arguments.operands.first else {
      let tables = Topic.sections.map { title, topics in
        "\(title):\n" + Help.table(topics.map { ($0.id, $0.summary) }) + "\n"
      }
      console.output(tables.joined(separator: "\n"))
      return .pass
    }
    let topics = Topic.sections.flatMap(\.topics)
    guard let topic = topics.first(where: { $0.id == id.lowercased() }) else {
      let nearest = Spelling.nearest(to: id, in: topics.map(\.id))
      throw InputError(
        "there is no check, defect, fault or rule '\(id)'",
        help: nearest.map { "did you mean '\($0)'?" } ?? "'keydrill explain' lists them")
    }
    console.output(topic.paragraphs.joined(separator: "\n\n") + "\n")
    return .pass
  }
}

/// One page of `explain`.
private struct Topic {
  static let helper: Topic = Topic(
    id: "keychain-item", summary: "The keychain wrapper that the examples use",
    paragraphs: [DefectPage.helper])

  let id: String
  let summary: String
  /// Prose is already wrapped, and code is left as it is.
  let paragraphs: [String]

  static var sections: [(title: String, topics: [Topic])] {
    [
      ("Checks", Check.allCases.map(Topic.init)),
      ("Defects", Defect.allCases.map(Topic.init) + [helper]),
      ("Faults", FaultKind.allCases.map(Topic.init)),
      ("Audit rules", AuditRule.allCases.map(Topic.init)),
    ]
  }
}

extension Topic {
  init(_ check: Check) {
    let wording = check.wording
    id = check.rawValue
    summary = wording.summary
    paragraphs = [
      "\(id): \(summary).", "When it fails: \(wording.meaning)", "To fix it: \(wording.remedy).",
    ].map { Help.wrapped($0) }
  }

  init(_ defect: Defect) {
    let page = defect.page
    id = defect.rawValue
    summary = page.summary
    let prose = ["\(id): \(summary).", page.explanation, "To fix it: \(page.advice)."]
    let footnote =
      "The examples use a small keychain wrapper: see 'keydrill explain \(Self.helper.id)'."
    paragraphs =
      prose.map { Help.wrapped($0) }
      + ["Before:", Self.indented(page.before), "After:", Self.indented(page.after), footnote]
  }

  init(_ fault: FaultKind) {
    id = fault.rawValue
    summary = fault.summary
    paragraphs = ["\(id): \(summary).", "To survive it: \(fault.defence)."].map { Help.wrapped($0) }
  }

  init(_ rule: AuditRule) {
    self.init(id: rule.id, summary: rule.summary, paragraphs: [Help.wrapped(rule.explanation)])
  }

  private static func indented(_ code: String) -> String {
    code.split(separator: "\n", omittingEmptySubsequences: false)
      .map { $0.isEmpty ? "" : "    " + $0 }.joined(separator: "\n")
  }
}
