/// One token of Swift or Objective-C.
///
/// A string literal is a run of tokens, from `stringStart` to `stringEnd`, so that the code in its
/// interpolations is seen like any other code.
package struct Token: Sendable, Equatable {
  package enum Kind: Sendable {
    /// A name or a keyword.
    case word
    /// `#if`, `#selector`, `#define`.
    case directive
    case number
    /// One of `( ) [ ] { } , : ; . @ \`, or a run of operator characters.
    case symbol
    case stringStart
    case stringText
    case interpolationStart
    case interpolationEnd
    case stringEnd
    /// A regular expression, or a C character constant.
    case otherLiteral
    case comment
    /// What `LexedSource` gives for an index outside the file.
    case end
  }

  package var kind: Kind
  /// The spelling of a word (without backticks), directive, number or symbol. Empty for every other
  /// kind, so that text in a string or comment is never taken for code.
  package var text: String
  /// Offsets into the source's UTF-8.
  package var bytes: Range<Int>
  package var line: Int
  package var startsLine: Bool

  package var isWord: Bool { kind == .word }

  package var opensGroup: Bool {
    switch kind {
    case .stringStart, .interpolationStart: true
    case .symbol: text == "(" || text == "[" || text == "{"
    default: false
    }
  }

  package var closesGroup: Bool {
    switch kind {
    case .stringEnd, .interpolationEnd: true
    case .symbol: text == ")" || text == "]" || text == "}"
    default: false
    }
  }
}

package enum SourceLanguage: Sendable {
  case swift
  case objectiveC
}
