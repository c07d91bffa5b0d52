import Arguments
import Conformance
import OSSupport
import Reports

extension Command {
  static let conform: Command = Command(
    name: "conform", operands: "FILE", operandCount: 1...1,
    summary: "Run keychain conformance cases against the model",
    examples: ["keydrill conform fixtures/cases.json"]
  ) { arguments, console in
    let path = arguments.operands[0]
    let cases = try CasesFile.parse(TextFile.read(path, limit: 64 << 20), file: path)
    var (passed, failed) = (0, 0)
    for test in cases {
      switch test.runOnModel() {
      case .passed: passed += 1
      case .failed(let difference):
        failed += 1
        console.output("FAIL \(test.id.harmless): \(difference.harmless)\n")
      case .notModelled(let reason): console.output("NO VERDICT \(test.id.harmless): \(reason)\n")
      }
    }
    console.output("\(passed) passed, \(failed) failed\n")
    if failed > 0 { return .failed }
    return passed < cases.count ? .noVerdict : .pass
  }
}
