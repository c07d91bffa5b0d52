import Basics
import Foundation
import Scenarios
import Staging

/// One module as text that compiles here.
struct StagedModule {
  var source: SourceModule
  var files: [StagedSource]

  var imports: Set<String> { Set(files.flatMap(\.imports)) }
}

/// Everything of the user's that a build compiles.
struct StagedApp {
  /// The modules that the app imports, each after those that it imports.
  var libraries: [StagedModule]
  var main: StagedModule

  var modules: [StagedModule] { libraries + [main] }
  var files: [StagedSource] { modules.flatMap(\.files) }
  var observesLock: Bool { files.contains(where: \.observesLock) }
  var observesDates: Bool { files.contains(where: \.observesDates) }

  /// The first place at which the compiled code names a way to put work off, with that name.
  var firstDelay: Located<String>? {
    let words = [
      "asyncAfter", "sleep", "Timer", "schedule", "afterDelay", "deadline:", "Deadline:",
      "timeout:",
      "until:", ".delay(", ".debounce(", ".throttle(", ".timeout(",
    ]
    for file in files {
      let text = file.text
      guard let word = words.first(where: text.contains) else { continue }
      let offset = file.bytes.firstRange(of: word.utf8)?.lowerBound ?? 0
      return Located(word.filter(\.isLetter), at: file.position(at: offset))
    }
    return nil
  }

  /// The first of each in the app's own sources, but for those that the scenario's code names.
  func blindSpots(given spec: SwiftSpec) -> [BlindSpot] {
    var subjects: Set<String> = []
    return main.files.filter { $0.path != spec.position.file }.flatMap(\.blindSpots).filter {
      spec.launch?.code.contains($0.subject) != true && subjects.insert($0.subject).inserted
    }
  }
}

extension StagedApp {
  /// All of the app, with nothing left out.
  init(whole app: ParsedApp) throws {
    func stage(_ module: ParsedModule) throws -> StagedModule {
      StagedModule(source: module.source, files: try module.stage(module.files))
    }
    self.init(libraries: try app.libraries.map(stage), main: try stage(app.main))
  }

  /// What keydrill cannot run as a device would.
  var refusals: [InputError] {
    files.flatMap { file in
      file.refusals.map { InputError($0.message, at: file.position(at: $0.offset), help: $0.help) }
    }
  }

  func checkRefusals() throws {
    let refusals = refusals
    guard let first = refusals.first else { return }
    let others = refusals.dropFirst().prefix(20).map { "\n" + $0.description }
    throw NoVerdict(
      "\(first.message)\n  help: \(first.help ?? "")\(others.joined())", at: first.position)
  }
}
