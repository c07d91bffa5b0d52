import Masking
import SourceIndex

/// The previews, mocks and tests in a file, where passwords are made up.
final class SampleCode {
  private let file: IndexedFile
  /// The body of each `#Preview`.
  private lazy var previews: [Range<Int>] = file.source.tokens.indices.compactMap { index in
    guard file[index].text == "#Preview" else { return nil }
    let brace = file[index + 1].text == "(" ? file.source.index(skipping: index + 1) : index + 1
    return brace..<max(brace, file.source.partner(of: brace))
  }

  private static let prefixes: Set<String> = Words.set("mock fake stub test")
  private static let suffixes: Set<String> = Words.set("mock mocks stub tests fixtures")
  private static let parents: Set<String> = ["PreviewProvider", "XCTestCase"]

  init(in file: IndexedFile) {
    self.file = file
  }

  func contains(_ token: Int) -> Bool {
    file.types(around: token).contains(where: Self.isSample)
      || previews.contains { $0.contains(token) }
  }

  private static func isSample(_ type: TypeOutline) -> Bool {
    let words = Words.of(type.name)
    return type.inherits.contains(where: parents.contains)
      || (prefixes.contains(words.first ?? "") && !words.starts(with: ["test", "flight"]))
      || suffixes.contains(words.last ?? "")
  }
}

extension IndexedFile {
  /// Whether it imports a library that only tests can link, and does so outside any `#if`.
  var importsTestLibrary: Bool {
    let libraries = ["XCTest", "Testing", "Quick", "Nimble", "OCMock"]
    var conditions = 0
    for index in source.tokens.indices.prefix(200) {
      switch self[index].text {
      case "#if", "#ifdef", "#ifndef": conditions += 1
      case "#endif": conditions -= 1
      case "import", "#import":
        let module = self[self[index + 1].text == "<" ? index + 2 : index + 1].text
        if conditions == 0, libraries.contains(module) { return true }
      default: break
      }
    }
    return false
  }
}
