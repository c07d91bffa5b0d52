import AppleFormats
import Foundation
import OSSupport

/// A temporary folder of test inputs.
package struct Files {
  private let folder: TemporaryFolder

  package init(_ groups: [String: Data]...) throws {
    folder = try TemporaryFolder()
    for (path, data) in groups.joined() { try write(data, to: path) }
  }

  package subscript(path: String) -> String { "\(folder.path)/\(path)" }

  @discardableResult
  package func write(_ data: Data, to path: String) throws -> String {
    let url = URL(fileURLWithPath: self[path])
    try FileManager.default.createDirectory(
      at: url.deletingLastPathComponent(), withIntermediateDirectories: true)
    try data.write(to: url)
    return self[path]
  }

  package static let checkout: String =
    URL(fileURLWithPath: #filePath).resolvingSymlinksInPath().deletingLastPathComponent()
    .deletingLastPathComponent().deletingLastPathComponent().path

  /// Real files from other projects, which are kept beside the checkout for their licences.
  package static let samples: String =
    ProcessInfo.processInfo.environment["KEYDRILL_SAMPLES"] ?? checkout + "/../shared/samples"

  package static var hasSamples: Bool { InputFile.isFolder(samples) }
}

extension String {
  package var utf8Data: Data { Data(utf8) }
}

/// The description of what `body` throws, or "" if it does not.
package func failure(_ body: () throws -> Any) -> String {
  do {
    _ = try body()
    return ""
  } catch {
    return (error as? Malformed).map { "\($0.line ?? 0): \($0.cause)" } ?? "\(error)"
  }
}
