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

  private static func entries(in text: String, file: String) throws(InputErrors) -> [Any] {
    let root: Any
    do {
      root = try JSONSerialization.jsonObject(with: Data(text.utf8), options: .fragmentsAllowed)
    } catch {
      throw InputErrors([syntaxError(error as NSError, in: text, file: file)])
    }
    guard let entries = root as? [Any], !entries.isEmpty else {
      let message = "the file must be a JSON list of one or more cases"
      throw InputErrors([InputError(message, at: SourcePosition(file: file))])
    }
    return entries
  }

  private static func syntaxError(_ error: NSError, in text: String, file: String) -> InputError {
    let cause = error.userInfo[NSDebugDescriptionErrorKey] as? String ?? "it cannot be read"
    let offset = cause.firstMatch(of: /character (\d+)/).flatMap { Int($0.1) }
    let line = offset.map { text.utf8.prefix($0).count { $0 == 0x0A } + 1 }
    return InputError(
      "this is not valid JSON: \(cause)", at: SourcePosition(file: file, line: line))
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

  /// Foundation keeps no positions, so this is the first line that quotes the id.
  private static func line(ofCase id: String, in text: String) -> Int? {
    guard let range = text.range(of: "\"\(id)\"") else { return nil }
    return text[..<range.lowerBound].utf8.count { $0 == 0x0A } + 1
  }
}
