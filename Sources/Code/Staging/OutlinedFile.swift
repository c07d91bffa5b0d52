import SyntaxFacts

/// One of the user's files, and what it declares.
package struct OutlinedFile: Sendable {
  /// As the user knows it.
  package let path: String
  package let text: String
  package let outline: FileOutline

  package init(path: String, text: String, outline: FileOutline) {
    self.path = path
    self.text = text
    self.outline = outline
  }
}
