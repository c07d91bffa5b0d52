import Basics
import Foundation

/// The output of `simctl list -j`, or of its `devices` part.
struct SimulatorCatalog: Decodable {
  struct DeviceType: Decodable {
    var identifier: String
    var name: String
  }

  struct Runtime: Decodable {
    var identifier: String
    var name: String
    var version: String
    var isAvailable: Bool?
    var supportedDeviceTypes: [DeviceType]?

    var numbers: [Int] { version.split(separator: ".").compactMap { Int($0) } }
  }

  struct Device: Decodable {
    var udid: String
    var state: String
  }

  var devicetypes: [DeviceType]?
  var runtimes: [Runtime]?
  var devices: [String: [Device]]?

  static func parse(_ json: String) throws(NoVerdict) -> SimulatorCatalog {
    guard let catalog = try? JSONDecoder().decode(Self.self, from: Data(json.utf8)) else {
      throw NoVerdict("'xcrun simctl list' did not print the JSON that keydrill expects")
    }
    return catalog
  }

  func state(of udid: String) -> String? {
    devices?.values.joined().first { $0.udid == udid }?.state
  }

  /// The newest iOS runtime whose version starts with `version`, and an iPhone that runs it.
  func choose(version: String?) throws(NoVerdict) -> (runtime: Runtime, type: DeviceType) {
    let installed = (runtimes ?? []).filter { $0.name.hasPrefix("iOS ") && $0.isAvailable != false }
    let wanted = installed.filter { runtime in
      version.map { (runtime.version + ".").hasPrefix($0 + ".") } ?? true
    }
    guard let runtime = wanted.max(by: { $0.numbers.lexicographicallyPrecedes($1.numbers) }) else {
      let others = installed.map(\.version).joined(separator: ", ")
      throw NoVerdict(
        "no iOS \(version.map { $0 + " " } ?? "")simulator runtime is installed\nhelp: "
          + (installed.isEmpty ? "run 'xcodebuild -downloadPlatform iOS'" : "there are \(others)"))
    }
    let types = runtime.supportedDeviceTypes ?? devicetypes ?? []
    guard let type = types.last(where: { $0.name.hasPrefix("iPhone") }) ?? types.last else {
      throw NoVerdict("no simulator device type runs iOS \(runtime.version)")
    }
    return (runtime, type)
  }
}
