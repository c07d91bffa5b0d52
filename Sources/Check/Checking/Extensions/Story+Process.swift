import Basics
import Scenarios

extension Story {
  /// An extension of the update, which the engine runs before, after and beside the app.
  struct Process {
    let name: String
    var update: Part
    /// The baseline's, if it has this extension.
    var precedent: Part?

    /// The baseline's in the update's place.
    var asBefore: Process? { precedent.map { Process(name: name, update: $0) } }

    func program(at position: SourcePosition) -> Program {
      var program = update.program(at: position)
      program.name = name
      return program
    }
  }

  /// The program whose changed lines can be at fault, and its code in the baseline.
  var suspect: (part: Part, before: AppCode?) {
    if let process, let old = process.precedent?.version.code,
      old.fingerprints.everything != process.update.version.code.fingerprints.everything
    {
      return (process.update, old)
    }
    return (update, release?.version.code)
  }
}
