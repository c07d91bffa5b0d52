import Basics
import Entitlements
import Foundation
import OSSupport
import Scenarios

/// A built `.app`, as one build of a scenario names it.
struct BuiltApp {
  var build: String
  var position: SourcePosition
  var path: String
  var arguments: [String]
  var identifier: String
  private var executable: String?

  init(_ spec: SimulatorSpec, build: String) throws(InputError) {
    (self.build, position, arguments) = (build, spec.position, spec.arguments)
    path = Paths.absolute(spec.app)
    guard Paths.isFolder(path) else {
      throw InputError(
        "there is no app at '\(spec.app)'", at: position,
        help: "build it first, and name the .app folder relative to the scenario")
    }
    let info = Self.contents(of: path + "/Info.plist").flatMap {
      try? PropertyListSerialization.propertyList(from: $0, format: nil) as? [String: Any]
    }
    guard let identifier = info?["CFBundleIdentifier"] as? String, !identifier.isEmpty,
      !identifier.hasPrefix("-")
    else { throw InputError("'\(spec.app)' has no Info.plist with a bundle id", at: position) }
    self.identifier = identifier
    executable = info?["CFBundleExecutable"] as? String
  }

  func entitlements() throws(InputError) -> AppEntitlements {
    try EntitlementsReader.read(path, team: nil, app: identifier, variables: [:])
  }

  /// Covers the library too in which Xcode puts the code of a debug build.
  var codeHash: String? {
    let files = ["", ".debug.dylib"].compactMap { ending in
      executable.flatMap { Self.contents(of: "\(path)/\($0)\(ending)") }
    }
    return files.isEmpty ? nil : SHA256Digest.hex(files.reduce(Data(), +))
  }

  private static func contents(of file: String) -> Data? {
    Paths.isSpecial(file) ? nil : FileManager.default.contents(atPath: file)
  }
}
