/// One entry of `devicectl list devices`, in the JSON of any release of Xcode.
///
/// Xcode 27 moves everything under `properties`, and lists simulators among the devices.
struct ListedDevice {
  /// Its identifier, UDID and name, by any of which `--device` can mean it.
  let names: [String]
  let osVersion: String?
  let isSimulator: Bool

  init(_ json: [String: Any]) {
    func text(at paths: String...) -> String? {
      paths.lazy.compactMap { path in
        path.split(separator: ".").reduce(json as Any?) { ($0 as? [String: Any])?[String($1)] }
          as? String
      }.first
    }
    names = [
      text(at: "identifier"), text(at: "properties.hardware.udid", "hardwareProperties.udid"),
      text(at: "properties.state.name", "deviceProperties.name"),
    ].compactMap { $0 }
    osVersion = text(
      at: "properties.software.osVersionNumber.stringValue", "deviceProperties.osVersionNumber")
    let reality = text(at: "properties.hardware.reality", "hardwareProperties.reality")
    isSimulator = reality != nil && reality != "physical"
  }
}
