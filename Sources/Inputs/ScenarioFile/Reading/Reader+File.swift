import Basics
import OSSupport
import YAMLTree

extension Reader {
  static let sizeLimit: Int = 1 << 20
  static let limits: YAMLDocument.Limits = YAMLDocument.Limits(
    depth: 64, nodes: 50_000, textBytes: 4 << 20)

  static func contents(ofFile path: String) throws(InputErrors) -> String {
    do {
      return try TextFile.read(path, limit: sizeLimit)
    } catch {
      var error = error
      if error.position?.line == nil, Paths.exists(path) { error.position?.line = 1 }
      throw InputErrors([error])
    }
  }

  /// Throws every mistake in the text, in the order of its lines, cleared of secrets.
  ///
  /// `empty` is what a file of nothing but comments gives, if that is no mistake.
  static func read<Value>(
    _ text: String, file: String, whenEmpty empty: Value? = nil,
    with read: (Reader, _ root: YAMLNode) -> Value?
  ) throws(InputErrors) -> Value {
    if let empty, isEmpty(text) { return empty }
    let document = YAMLDocument(text: text, file: file, limits: limits)
    let reader = Reader(file: file)
    for error in document.errors { reader.report(error) }
    let value = document.root.flatMap { read(reader, $0) }
    if let value, reader.errors.isEmpty { return value }

    func rank(_ error: InputError) -> (Int, Int, Int) {
      (error.position?.file == file ? 0 : 1, error.position?.line ?? 0, error.position?.column ?? 0)
    }
    let sorted = reader.errors.prefix(errorLimit).sorted { rank($0) < rank($1) }
    let quoter = LineQuoter(redaction: reader.redaction, file: file, text: text, document: document)
    var errors = sorted.map(quoter.quoting)
    if reader.isFull {
      errors.append(
        InputError("stopped after \(errorLimit) mistakes", at: SourcePosition(file: file)))
    }
    throw InputErrors(errors)
  }

  private static func isEmpty(_ text: String) -> Bool {
    text.split(whereSeparator: \.isNewline).allSatisfy { line in
      let words = line.prefix { $0 != "#" }.split(whereSeparator: \.isWhitespace)
      return words.isEmpty || words == ["---"]
    }
  }
}
