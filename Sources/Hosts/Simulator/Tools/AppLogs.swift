import Foundation
import OSSupport

/// The files that take an app's output in a simulator. They may hold secrets, so they are temporary.
///
/// `simctl` is reported to resolve `--stdout` inside the device's data folder, which its help does
/// not say. So one path is made to work both there and on the Mac itself.
final class AppLogs {
  private let onMac: TemporaryFolder
  private let onDevice: TemporaryFolder
  private let dataFolder: String
  private let folder: String
  private var paths: [String] = []

  init(dataFolder: String) throws {
    self.dataFolder = dataFolder
    onMac = try TemporaryFolder()
    try FileManager.default.createDirectory(
      atPath: dataFolder + onMac.path, withIntermediateDirectories: true)
    onDevice = try TemporaryFolder(in: dataFolder + onMac.path)
    folder = Paths.join(onMac.path, Paths.components(of: onDevice.path).last ?? "")
    try FileManager.default.createDirectory(atPath: folder, withIntermediateDirectories: true)
  }

  /// All that the app has printed so far, not yet masked.
  var text: String {
    paths.flatMap { [$0, dataFolder + $0] }.compactMap(FileManager.default.contents(atPath:))
      .map { String(decoding: $0, as: UTF8.self) }.joined()
  }

  func newPath() -> String {
    let path = Paths.join(folder, "\(paths.count).log")
    paths.append(path)
    return path
  }
}
