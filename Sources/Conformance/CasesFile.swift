import Basics
import Foundation

/// Reads the JSON format of `fixtures/cases.json`.
package enum CasesFile {
  package static func parse(_ text: String, file: String) throws(InputErrors) -> [ConformanceCase] {
    var cases: [ConformanceCase] = []
    var errors: [InputError] = []
    for (number, entry) in zip(1..., try entries(in: text, file: file)) {
      var id: String?
      do {
        let members = try Members(entry, named: "a case")
        id = try members.text("id")
        cases.append(try parseCase(members))
      } catch {
        let position = SourcePosition(file: file, line: id.flatMap { line(ofCase: $0, in: text) })
        let name = id?.debugDescription ?? String(number)
        errors.append(InputError("case \(name): \(error.message)", at: position))
      }
    }
    guard errors.isEmpty else { throw InputErrors(errors) }
    return cases
  }

  private static func entries(in text: String, file: String) throws(InputErrors) -> [JSONValue] {
    var position = SourcePosition(file: file)
    var message = "the file must be a JSON list of one or more cases"
    do {
      let root = try JSONDecoder().decode(JSONValue.self, from: Data(text.utf8))
      if case .array(let entries) = root, !entries.isEmpty { return entries }
    } catch {
      // The decoder's error type is private, and gives the line only in its description.
      let words = String(describing: error).split { !$0.isLetter && !$0.isNumber }
      position.line = zip(words, words.dropFirst()).reversed().first { $0.0 == "line" }.flatMap { Int($0.1) }
      message =
        "this is not valid JSON" + (position.line == nil ? ": it ends early or is malformed" : "")
    }
    throw InputErrors([InputError(message, at: position)])
  }

  private static func parseCase(_ members: Members) throws(CaseMistake) -> ConformanceCase {
    var steps: [ConformanceCase.Step] = []
    for (number, step) in zip(1..., try members.list("steps")) {
      do {
        steps.append(try ConformanceCase.Step(Members(step, named: "a step")))
      } catch {
        throw CaseMistake("step \(number): \(error.message)")
      }
    }
    guard steps.contains(where: { if case .call = $0 { true } else { false } }) else {
      throw CaseMistake("it makes no call, so it could not fail")
    }
    return ConformanceCase(
      id: try members.text("id"), groups: try members.texts("groups"), steps: steps)
  }

  /// The decoder keeps no positions, so this is the first line that quotes the id.
  private static func line(ofCase id: String, in text: String) -> Int? {
    guard let range = text.range(of: "\"\(id)\"") else { return nil }
    return text[..<range.lowerBound].utf8.count { $0 == 0x0A } + 1
  }
}
