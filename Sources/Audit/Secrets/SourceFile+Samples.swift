import SourceIndex

extension SourceFile {
  private static let samplePrefixes: Set<String> = Words.set("mock fake stub test")
  private static let sampleSuffixes: Set<String> = Words.set("mock mocks stub tests fixtures")
  private static let sampleParents: Set<String> = ["PreviewProvider", "XCTestCase"]
  /// How many braces deep in a `#Preview` a token is recognised.
  private static let deepestPreview: Int = 6

  /// Whether a token is in a preview, a mock or a test, where passwords are made up.
  func isSampleCode(at index: Int) -> Bool {
    types(around: index).contains(where: Self.isSample) || isInPreviewMacro(index)
  }

  private static func isSample(_ type: TypeOutline) -> Bool {
    let words = Words.of(type.name)
    return type.inherits.contains(where: sampleParents.contains)
      || (samplePrefixes.contains(words.first ?? "") && !words.starts(with: ["test", "flight"]))
      || sampleSuffixes.contains(words.last ?? "")
  }

  private func isInPreviewMacro(_ index: Int) -> Bool {
    sequence(first: index, next: block(around:)).dropFirst().prefix(Self.deepestPreview).contains {
      let name = self[$0 - 1].text == ")" ? source.partner(of: $0 - 1) - 1 : $0 - 1
      return self[name].text == "#Preview"
    }
  }
}
