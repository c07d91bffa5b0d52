import Arguments
import Snapshots

extension Command {
  static let importState: Command = Command(
    name: "import", operands: "PATH…", operandCount: 1...Int.max,
    summary: "Print a secret-free snapshot of a device's or a simulator's stored state",
    options: [
      Option("--app", value: "BUNDLE_ID", help: "The app whose defaults are the standard ones")
    ],
    examples: [
      "keydrill import Shop.xcappdata keychain.json > field.snapshot.yaml",
      "keydrill import ~/Library/Developer/CoreSimulator/Devices/UDID --app com.example.shop",
    ]
  ) { arguments, console in
    console.output(try Snapshot(importing: arguments.operands, app: arguments.value("--app")).yaml)
    return .pass
  }
}
