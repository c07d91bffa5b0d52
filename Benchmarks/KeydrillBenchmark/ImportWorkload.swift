import Basics
import Foundation
import OSSupport

/// A large preference file, whose keys and values are of every kind that `import` treats apart.
struct ImportWorkload {
  let folder: String

  /// The seconds that a whole `keydrill import` takes, as the median of three runs.
  func seconds(keys count: Int, keydrill: String) throws -> Double {
    let path = Paths.join(folder, "com.example.keys\(count).plist")
    try AtomicFile.write(Self.preferences(keys: count), to: path)
    let samples = try (0..<3).map { _ in
      try Stopwatch.time {
        let result = try Subprocess.run(keydrill, ["import", path], timeout: 3600)
        guard result.status == 0, result.output.count(where: { $0 == 0x0A }) > count else {
          throw NoVerdict("\(path) was not imported: \(result.errorText)")
        }
      }
    }
    return samples.sorted()[1]
  }

  private static func preferences(keys count: Int) throws -> Data {
    var random = SeededRandom(seed: 0)
    var values: [String: Any] = [:]
    for index in 0..<count {
      let token = String(decoding: random.lettersAndDigits(count: 32), as: UTF8.self)
      switch index % 10 {
      case 0: values["hasSeenTip\(index)"] = true
      case 1: values["episode.\(UUID().uuidString).position"] = Double(index) / 7
      case 2: values["authToken_\(index)"] = token
      case 3: values["com.example.app.cache.item\(index)"] = "Title of item \(index)"
      case 4: values["user\(index)@example.com.lastSync"] = Date(timeIntervalSince1970: 1e9)
      case 5: values["launchCount_\(index)"] = index
      case 6: values["schemaVersion\(index)"] = "2.1.0"
      case 7: values["draft-\(index)"] = Data(#"{"id": \#(index), "body": "hello"}"#.utf8)
      case 8: values["Ключ \(index) userName"] = "Иван\(index)"
      default: values["lastViewedConversationIdentifier\(index)"] = "\(index)"
      }
    }
    return try PropertyListSerialization.data(fromPropertyList: values, format: .xml, options: 0)
  }
}
