import Foundation
import OSSupport

/// One run of a compiler or the linker, described by everything that its output depends on.
final class Unit: Sendable {
  enum Kind: Equatable, Sendable {
    case swiftModule
    /// Only the declarations, so that importers need not wait for the code.
    case swiftInterface
    case cLibrary
    /// Its folder is the main bundle, and code tells an app from an extension by that suffix.
    case executable(bundleSuffix: String)
  }

  /// As a flag, it stands for the toolchain's folder of SwiftSyntax, which no key may depend on.
  static let hostLibraries: String = "$HOST_LIBRARIES"

  let kind: Kind
  let name: String
  /// Text by file name. Sources are compiled; the rest are kept beside the output.
  let files: [String: String]
  let flags: [String]
  /// Direct and indirect, each once.
  let dependencies: [Unit]
  let key: String

  init(
    _ kind: Kind, name: String, files: [String: String], flags: [String] = [], needs: [Unit] = []
  ) {
    self.kind = kind
    self.name = name
    self.files = files
    self.flags = flags
    var seen: Set<String> = []
    dependencies = needs.flatMap { $0.dependencies + [$0] }.filter { seen.insert($0.key).inserted }
    let texts = files.sorted { $0.key < $1.key }.flatMap { [$0.key, $0.value] }
    key = Self.key(of: ["\(kind)", name] + flags + texts + dependencies.map(\.key))
  }

  /// The same sources as a `swiftInterface`.
  var interface: Unit {
    Unit(.swiftInterface, name: name, files: files, flags: flags, needs: dependencies)
  }

  static func key(of parts: [String]) -> String {
    var data = Data()
    for part in parts { data += Data("\(part.utf8.count):".utf8) + Data(part.utf8) }
    return SHA256Digest.hex(data)
  }
}
