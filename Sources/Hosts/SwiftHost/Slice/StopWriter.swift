import Basics
import Declarations
import Foundation
import OSSupport
import Scenarios
import Slicing
import Staging

/// Says why a launch stopped, and what would get past it.
struct StopWriter {
  private static let mostModules: Int = 3

  private static let tooFar: String = "it lies too deep in the app to be compiled"

  let builder: AppBuilder
  let slicer: Slicer

  /// `callers` are the lines on the stack, innermost first.
  func stop(at tripwire: Tripwire, callers: [SourcePosition] = [], wasGivenClosure: Bool) -> Stop {
    let obstacle = tripwire.obstacle
    var message = "a launch reaches code that cannot run here: \(obstacle?.reason ?? Self.tooFar)"
    if let place = obstacle?.position,
      place.file != tripwire.position.file || place.line != tripwire.position.line
    {
      message += " (at \(place.file):\(place.line ?? 1))"
    }
    if wasGivenClosure { message += ", and the call takes a closure" }
    let outer = callers.filter {
      $0.file != tripwire.position.file || $0.line != tripwire.position.line
    }
    let skipName = slicer.skipName(for: [tripwire.position] + outer)
    var help = obstacle.map(remedies) ?? []
    if let skipName {
      help.append("if no secret depends on it, pass over it with 'skip: [\(skipName)]'")
    }
    if help.isEmpty {
      help = ["move what the launch needs apart from this code, or call that directly in 'launch'"]
    }
    return Stop(position: tripwire.position, message: message, help: help, skipName: skipName)
  }

  private func remedies(for obstacle: CompileObstacle) -> [String] {
    if let help = obstacle.help { return [help] }
    let name = obstacle.reason.split(separator: "'").dropFirst().first.map(String.init) ?? ""
    guard !KnownNames.isUserInterface(name) else { return [] }
    if let path = objectiveCFile(declaring: name) {
      let remedy =
        StorageNames.suggestsStorage(name)
        ? "run this migration in a 'simulator' build"
        : "add a Swift stand-in to 'sources', starting from 'class \(name) {}'"
      return ["'\(name)' is Objective-C (\(path)), which keydrill cannot run: \(remedy)"]
    }
    // The library that a name belongs to is more often than not spelled like it.
    let alike = obstacle.absentModules.filter { $0.contains(name) || name.contains($0) }
    let modules = alike.isEmpty ? obstacle.absentModules : alike
    var help: [String] = []
    for advice in modules.prefix(Self.mostModules).flatMap(advice) where !help.contains(advice) {
      help.append(advice)
    }
    guard builder.spec.project == nil else { return help }
    let declared = MissingDeclarations.advice(
      forCompilerOutput: "error: " + obstacle.reason, projectFiles: builder.unlistedFiles)
    return help.isEmpty ? declared : declared.filter(MissingDeclarations.namesFile) + help
  }

  private func advice(forAbsent module: String) -> [String] {
    if let dependency = builder.modules.missingDependency(providing: module) {
      return [dependency.advice]
    }
    guard builder.modules.available[module] == nil else {
      return ["'\(module)' has no Swift source, and keydrill cannot run Objective-C or C"]
    }
    guard builder.spec.project == nil else {
      return [
        "keydrill finds no source for '\(module)': name its folder in 'checkouts' or 'modules'"
      ]
    }
    return MissingDeclarations.advice(
      forCompilerOutput: "error: no such module '\(module)'", projectFiles: builder.unlistedFiles)
  }

  private func objectiveCFile(declaring name: String) -> String? {
    guard !name.isEmpty else { return nil }
    return builder.parsed.modules.flatMap(\.foreignFiles).first { file in
      let text = (try? file.text()) ?? ""
      return [" ", "\n"].contains { text.contains("@implementation \(name)\($0)") }
    }?.path
  }
}
