import Foundation
import OSSupport

extension BuildCache {
  private struct Entry {
    let path: String
    let idleSeconds: Double
    let bytes: Int
  }

  private static let keptSeconds: Double = 30 * 86_400
  /// A run that is still going may need what was used as lately as this.
  private static let busySeconds: Double = 6 * 3_600

  /// Removes what no run has used for a month, and then the least used of what is above the limit.
  func prune(mostBytes: Int = 2 << 30) {
    let names = Paths.names(in: entries).filter {
      $0.prefix(64).count(where: \.isHexDigit) == 64 || $0.hasPrefix("keydrill-")
    }
    let all = names.compactMap { Self.entry(at: entries + "/" + $0) }
    var total = all.reduce(0) { $0 + $1.bytes }
    for entry in all.sorted(by: { $0.idleSeconds > $1.idleSeconds }) {
      let allowedSeconds = total > mostBytes ? Self.busySeconds : Self.keptSeconds
      guard entry.idleSeconds > allowedSeconds else { break }
      try? FileManager.default.removeItem(atPath: entry.path)
      total -= entry.bytes
    }
  }

  private static func entry(at path: String) -> Entry? {
    let attributes = try? FileManager.default.attributesOfItem(atPath: path)
    guard let date = attributes?[.modificationDate] as? Date else { return nil }
    return Entry(path: path, idleSeconds: -date.timeIntervalSinceNow, bytes: size(of: path))
  }

  private static func size(of path: String) -> Int {
    var info = stat()
    guard lstat(path, &info) == 0 else { return 0 }
    guard info.st_mode & S_IFMT == S_IFDIR else { return Int(info.st_size) }
    return Paths.names(in: path).reduce(0) { $0 + size(of: path + "/" + $1) }
  }
}
