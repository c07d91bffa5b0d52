import SourceLexer

/// On iOS every Swift error is an `NSError`. On Linux only the plain coercion `as NSError` bridges:
/// a checked cast fails, and so does a pattern. These rewrites shift the columns after them.
extension Draft {
  /// Bridges a value ahead of a checked cast. `...` is the operator that binds just tighter than `as`.
  private static let errorBridge: String = """

    private struct KeydrillErrorBridge {}
    private func ... (value: Any?, _: KeydrillErrorBridge) -> Any? {
      guard let error = value as? any Swift.Error else { return value }
      let bridged = error as Foundation.NSError
      return bridged
    }

    """

  mutating func stageErrorCast(at index: Int) {
    guard source[index].text == "NSError", source[index + 1].text != "." else { return }
    let type = source.matches("Foundation", ".", at: index - 2) ? index - 2 : index
    let isChecked = source[type - 1].text == "?" || source[type - 1].text == "!"
    let cast = isChecked ? type - 2 : type - 1
    let previous = source[cast - 1].text
    switch source[cast].text {
    case "is" where ["catch", "case", "(", ","].contains(previous):
      replace(type...index, with: "any Swift.Error")
    case "is" where !isChecked, "as" where isChecked:
      // After another cast the operator would be read as part of that type.
      guard source[cast - 2].text != "as", source[cast - 3].text != "as" else { return }
      insert(" ... KeydrillErrorBridge()", after: cast - 1)
      if !epilogue.contains(Self.errorBridge) { epilogue.append(Self.errorBridge) }
    case "as" where bindsName(at: cast - 1): rebind(cast - 1, type: type...index)
    default: break
    }
  }

  /// Whether the word at `index` is bound by `let name` or by `case let .failure(name …)`.
  private func bindsName(at index: Int) -> Bool {
    let binders: Set<String> = ["let", "var"]
    return binders.contains(source[index - 1].text)
      || (source[index - 1].text == "(" && source[index - 3].text == "."
        && binders.contains(source[index - 4].text))
  }

  /// Matches any error, and bridges it in the `where` clause and at the top of the body.
  private mutating func rebind(_ binding: Int, type: ClosedRange<Int>) {
    let name = source[binding].text
    var end = type.upperBound + 1
    while source[end].kind != .end, !["{", ":", "else"].contains(source[end].text) {
      end = source.index(skipping: end)
    }
    guard source[end].text == "{" || source[end].text == ":" else {
      return refuse(
        at: binding, "'guard case … as NSError' does not match Swift errors here as it does on iOS",
        help: "bind the error first, then write 'as NSError'")
    }
    replace(type, with: "any Swift.Error")
    let clause = (type.upperBound + 1..<end).drop { !["where", ","].contains(source[$0].text) }
    for use in clause
    where source[use].text == name && source[use + 1].text != ":" && source[use - 1].text != "." {
      replace(use...use, with: "(\(name) as NSError)")
    }
    let keyword = source[binding - 1].text == "var" ? "var" : "let"
    insert(" \(keyword) \(name) = \(name) as NSError;", after: end)
  }
}
