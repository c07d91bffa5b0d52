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
    guard let root = try? JSONDecoder().decode(JSONValue.self, from: Data(text.utf8)) else {
      throw InputErrors([syntaxError(in: text, file: file)])
    }
    guard case .array(let entries) = root, !entries.isEmpty else {
      let message = "the file must be a JSON list of one or more cases"
      throw InputErrors([InputError(message, at: SourcePosition(file: file))])
    }
    return entries
  }

  /// The decoder does not say what is wrong, or where. The older parser does, in words.
  private static func syntaxError(in text: String, file: String) -> InputError {
    var cause = "a number or an escape cannot be read"
    do {
      _ = try JSONSerialization.jsonObject(with: Data(text.utf8))
    } catch {
      cause = (error as NSError).userInfo[NSDebugDescriptionErrorKey] as? String ?? cause
    }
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

  /// The decoder keeps no positions, so this is the first line that quotes the id.
  private static func line(ofCase id: String, in text: String) -> Int? {
    guard let range = text.range(of: "\"\(id)\"") else { return nil }
    return text[..<range.lowerBound].utf8.count { $0 == 0x0A } + 1
  }
}
