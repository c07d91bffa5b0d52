import Arguments
import Simulator

extension Command {
  static let probe: Command = Command(
    name: "probe", summary: "Print the Swift file that an app needs for simulator and device runs",
    examples: ["keydrill probe > App/KeydrillProbe.swift"]
  ) { _, console in
    console.output(ProbeSource.text)
    return .pass
  }
}
