import Basics
import Foundation
import OSSupport

/// The git repository around a path, which is only ever read.
struct Repository: Sendable {
  /// There is none, for the reason that git gave.
  struct Absent: Error { var reason: String }

  private var root: String
  private let environment: [String: String]

  init(around path: String, environment: [String: String]) throws {
    guard Subprocess.find("git", environment: environment) != nil else {
      throw NoVerdict("git is not installed, and this build's sources come from it")
    }
    // A hook exports these for its own repository, which need not be this one.
    self.environment = environment.filter { !["GIT_DIR", "GIT_WORK_TREE"].contains($0.key) }
    root = Self.split(path).folder
    do {
      root = try line(["rev-parse", "--show-toplevel"])
    } catch let error as NoVerdict {
      throw Absent(reason: error.message)
    }
  }

  func run(_ arguments: [String], input: Data? = nil) throws -> Data {
    let result = try Subprocess.run(
      "git", ["--literal-pathspecs"] + arguments, directory: root, environment: environment,
      input: input, timeout: 300)
    guard result.status == 0 else {
      throw NoVerdict(result.errorText.trimmingCharacters(in: .whitespacesAndNewlines))
    }
    return result.output
  }

  func line(_ arguments: [String]) throws -> String {
    String(decoding: try run(arguments).dropLast(), as: UTF8.self)
  }

  func relativePath(_ path: String) -> String? {
    let (folder, rest) = Self.split(path)
    let parts = Paths.components(of: folder) + rest
    let rootParts = Paths.components(of: root)
    guard parts.starts(with: rootParts) else { return nil }
    return Paths.join(".", parts.dropFirst(rootParts.count).joined(separator: "/"))
  }

  /// The deepest folder of a path that exists today, with links followed, and what comes after it.
  private static func split(_ path: String) -> (folder: String, rest: [String]) {
    var folder = Paths.absolute(path)
    var rest: [String] = []
    while !Paths.isFolder(folder), let name = Paths.components(of: folder).last {
      rest.insert(name, at: 0)
      folder = Paths.parent(of: folder)
    }
    return (Paths.resolved(folder) ?? folder, rest)
  }
}
