import Arguments
import Commands
import Foundation
import OSSupport

Interrupts.install()

let environment: [String: String] = ProcessInfo.processInfo.environment
var console: Console = Console(
  output: { try? FileHandle.standardOutput.write(contentsOf: Data($0.utf8)) },
  error: { try? FileHandle.standardError.write(contentsOf: Data($0.utf8)) },
  environment: environment)
let isCapableTerminal: Bool = environment["TERM"] != "dumb"
console.usesColour =
  isCapableTerminal && isatty(STDOUT_FILENO) == 1 && environment["NO_COLOR", default: ""].isEmpty
console.showsProgress = isCapableTerminal && isatty(STDERR_FILENO) == 1

exit(CommandLineTool.run(Array(CommandLine.arguments.dropFirst()), console: console).rawValue)
