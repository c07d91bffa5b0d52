import Scenarios
import YAMLTree

/// A program's `read`, `accepts`, `write` and `erase`, each by secret.
struct AccessorEntries {
  var reads: [YAMLNode.Entry]
  var accepts: [YAMLNode.Entry]
  var writes: [YAMLNode.Entry]
  var erases: [YAMLNode.Entry]

  var isEmpty: Bool { reads.isEmpty && accepts.isEmpty && writes.isEmpty && erases.isEmpty }
}

/// Reads the `read`, `write` and `erase` of a build that has no `swift`.
struct AccessorReader {
  let operands: OperandReader
  private var reader: Reader { operands.places.reader }

  func read(_ entry: YAMLNode.Entry) -> [Step] {
    guard hasSteps(entry, example: "read: SECRET.to") else { return [] }
    var stepReader = StepReader(operands)
    let errorsBefore = reader.errors.count
    let steps = stepReader.steps(entry.value)
    if !stepReader.operands.variables.contains("value"), reader.errors.count == errorsBefore {
      reader.report(
        "these steps never fill $value", at: entry.keyNode, help: "read the secret without 'as'")
    }
    return steps
  }

  func write(_ entry: YAMLNode.Entry) -> [Step] {
    guard hasSteps(entry, example: "update: SECRET.to, value: $new") else { return [] }
    var operands = operands
    operands.variables = ["new"]
    var stepReader = StepReader(operands)
    return stepReader.steps(entry.value)
  }

  func erase(_ entry: YAMLNode.Entry) -> [Step] {
    guard hasSteps(entry, example: "delete: SECRET.to") else { return [] }
    var stepReader = StepReader(operands)
    return stepReader.steps(entry.value)
  }

  private func hasSteps(_ entry: YAMLNode.Entry, example: String) -> Bool {
    guard entry.value.text != nil, !entry.value.isBlank else { return true }
    reader.report(
      "expected steps, because this build has no 'swift'", at: entry.value,
      help: "for example: [{ \(example) }]")
    return false
  }
}
