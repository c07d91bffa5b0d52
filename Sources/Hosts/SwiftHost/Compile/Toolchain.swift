import Basics
import Foundation
import OSSupport
import Synchronization

/// The Swift toolchain that `PATH` leads to.
struct Toolchain: Sendable {
  private struct TargetInfo: Decodable {
    struct Target: Decodable { var triple: String }
    struct Folders: Decodable { var runtimeResourcePath: String }

    var compilerVersion: String
    var target: Target
    var paths: Folders
  }

  private static let known: Mutex<[[String: String]: Toolchain]> = Mutex([:])

  /// Such as 6, 3 and 1.
  let numbers: [Int]
  /// Differs between any two toolchains whose modules cannot be mixed, wherever they are installed.
  let release: String
  /// Where the libraries are that a compiled program loads.
  let runtimeFolder: String
  private let toolFolder: String
  private let environment: [String: String]

  /// Differs between any two installed toolchains.
  var version: String { release + " " + runtimeFolder }

  /// Where SwiftSyntax and its kin are.
  var hostLibraryFolder: String { runtimeFolder + "/host" }

  /// All of it: its tools, libraries and headers.
  var folder: String { Paths.parent(of: toolFolder) }

  static func find(environment: [String: String]) throws -> Toolchain {
    try known.withLock { known in
      let toolchain = try known[environment] ?? Toolchain(environment: environment)
      known[environment] = toolchain
      return toolchain
    }
  }

  private init(environment: [String: String]) throws {
    guard let compiler = Subprocess.find("swiftc", environment: environment) else {
      throw NoVerdict("swiftc is not on PATH, and a 'swift' build needs it: see swift.org/install")
    }
    let scratch = try TemporaryFolder()
    defer { scratch.remove() }
    let result = try Subprocess.run(
      compiler, ["-print-target-info"],
      environment: environment.merging(["TMPDIR": scratch.path]) { $1 }, timeout: 120)
    guard let info = try? JSONDecoder().decode(TargetInfo.self, from: result.output) else {
      throw NoVerdict("\(compiler) does not work as a Swift compiler: \(result.errorText)")
    }
    numbers = try Self.recentVersion(in: info.compilerVersion, at: compiler)
    release = "\(info.compilerVersion) \(info.target.triple)"
    runtimeFolder = info.paths.runtimeResourcePath
    toolFolder = Paths.join(info.paths.runtimeResourcePath, "../../bin")
    self.environment = environment
  }

  /// An older compiler would fail deep inside keydrill's own sources. `banner` is as it prints it.
  static func recentVersion(in banner: String, at path: String) throws(NoVerdict) -> [Int] {
    let text = banner.firstMatch(of: /Swift version (\d+(?:\.\d+)+)/)?.1 ?? "of no known version"
    let numbers = text.split(separator: ".").compactMap { Int($0) }
    guard numbers.lexicographicallyPrecedes([6, 2]) else { return numbers }
    throw NoVerdict(
      "keydrill needs Swift 6.2 or later (Xcode 26 on a Mac), and \(path) is \(text): "
        + "update it, or pass --container")
  }

  func run(_ tool: String, _ arguments: [String], in folder: String? = nil) throws
    -> Subprocess.Result
  {
    // So that a compiler that is interrupted leaves nothing outside the folder.
    let variables = environment.merging(folder.map { ["TMPDIR": $0] } ?? [:]) { $1 }
    return try Subprocess.run(
      path(of: tool), arguments, directory: folder, environment: variables, timeout: 900)
  }

  func path(of tool: String) throws -> String {
    // On a Mac the tools on PATH are shims that choose the SDK.
    #if os(Linux)
      let candidates = [toolFolder + "/" + tool, tool]
    #else
      let candidates = [tool, toolFolder + "/" + tool]
    #endif
    let paths = candidates.compactMap { Subprocess.find($0, environment: environment) }
    guard let path = paths.first else { throw NoVerdict("\(tool) is missing from the toolchain") }
    return path
  }
}
