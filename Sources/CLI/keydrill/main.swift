import Arguments
import Commands
import Foundation
import OSSupport
import Synchronization

Interrupts.install()

let wasOutputLost: Atomic<Bool> = Atomic(false)
let environment: [String: String] = ProcessInfo.processInfo.environment
var console: Console = Console(
  output: { text in
    if (try? FileHandle.standardOutput.write(contentsOf: Data(text.utf8))) == nil {
      wasOutputLost.store(true, ordering: .relaxed)
    }
  },
  error: { try? FileHandle.standardError.write(contentsOf: Data($0.utf8)) },
  environment: environment)
let isCapableTerminal: Bool = environment["TERM"] != "dumb"
console.usesColour =
  isCapableTerminal && isatty(STDOUT_FILENO) == 1 && environment["NO_COLOR", default: ""].isEmpty
console.showsProgress = isCapableTerminal && isatty(STDERR_FILENO) == 1

var code: ExitCode = CommandLineTool.run(Array(CommandLine.arguments.dropFirst()), console: console)
if wasOutputLost.load(ordering: .relaxed) {
  console.error("keydrill: error: cannot write to standard output, so what is there is not whole\n")
  if code == .pass { code = .noVerdict }
}
exit(code.rawValue)
