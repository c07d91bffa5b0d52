import Basics
import Foundation
import OSSupport

extension Archive {
  static let scenarioFolderName: String = "check"
  private static let sealPrefix: String = "# keydrill replaces this file unless it is edited: "

  /// Where `writeScenario` writes, and so where the paths inside a scenario start from.
  package var scenarioFolder: String { path(Self.scenarioFolderName) }

  /// Writes a generated scenario as `name`.yaml, and returns its path. Its lines keep their numbers.
  ///
  /// A file that keydrill did not write, or that was edited since, stays, and the name gets a
  /// number. Throws `NoVerdict` when it cannot write.
  package func writeScenario(_ text: String, named name: String) throws -> String {
    let words = name.split { !$0.isASCII || !($0.isLetter || $0.isNumber) }
    let stem = scenarioFolder + "/" + words.joined(separator: "-").prefix(100)
    var (file, number) = (stem + ".yaml", 1)
    while Self.isTaken(file) && !Self.isSealed(file) {
      number += 1
      file = "\(stem).\(number).yaml"
    }
    let body = text.hasSuffix("\n") ? text : text + "\n"
    try explainingErrors("write to") {
      try hideFromGit()
      try AtomicFile.write(Data(Self.sealed(body).utf8), to: file)
    }
    return file
  }

  private static func sealed(_ body: String) -> String {
    body + sealPrefix + SHA256Digest.hex(Data(body.utf8)).prefix(12) + "\n"
  }

  private static func isSealed(_ path: String) -> Bool {
    guard let text = contents(of: path), let seal = text.range(of: sealPrefix, options: .backwards)
    else { return false }
    return text == sealed(String(text[..<seal.lowerBound]))
  }
}
