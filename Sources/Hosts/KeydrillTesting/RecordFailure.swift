import Testing
import XCTest

/// Fails the current test, whichever framework is running it.
func recordFailure(_ message: String, file: String, line: Int) {
  guard Test.current != nil else {
    // XCTFail takes only a literal path, so the place goes into the message.
    return XCTFail("\(file):\(line): \(message)")
  }
  let name = file.split(separator: "/").last ?? "unknown"
  let location = SourceLocation(
    fileID: "KeydrillTesting/\(name)", filePath: file, line: max(1, line), column: 1)
  Issue.record(Comment(rawValue: message), sourceLocation: location)
}
