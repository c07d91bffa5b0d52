import Checking
import Declarations
import Foundation
import SyntaxFacts

/// For code that decodes as JSON what the release stored as bare text.
struct BareTextFixer: Fixer {
  func candidates(for trouble: Trouble) -> [Candidate] {
    let losses = trouble.losses.filter { loss in
      let quoted = Array(("\"" + (loss.new?.value.exposedText ?? "") + "\"").utf8)
      return loss.old.contents.contains(Data(loss.old.value.exposed))
        && loss.new?.contents.contains(Data(quoted)) == true
    }
    guard !losses.isEmpty else { return [] }
    let secrets = losses.map(\.secret)
    var candidate = Candidate("still reads \(secrets.quotedList) as bare text", for: secrets)
    for entity in trouble.entities {
      let edits = entity.mentions.compactMap { fallback(for: $0, in: entity) }
      candidate.add(edits, to: SourceText(entity.file))
    }
    return [candidate]
  }

  /// For a `decode(_:from:)` of `String`, or of a generic type that may be one.
  private func fallback(for mention: Mention, in entity: Entity) -> TextEdit? {
    guard let link = mention.chain.links.last, link.name == "decode", link.labels == ["_", "from"],
      let arguments = mention.chain.spans?.last?.arguments
    else { return nil }
    let file = entity.file
    let type = file.text(of: arguments[0]).replacing(".self", with: "")
    let keyword = file.tokens(in: mention.range).lowerBound - 1
    let isOptional = file.lexed.matches("try", "?", at: keyword - 1)
    let generics = sequence(first: entity, next: \.parent).flatMap(\.detail.genericParameters)
    guard isOptional || file.lexed[keyword].text == "try",
      type == "String" || generics.contains(type)
    else { return nil }
    let decoding = file.text(of: mention.range)
    let text = "String(data: \(file.text(of: arguments[1])), encoding: .utf8)"
    let choices = ["(try? \(decoding))", type == "String" ? text : "(\(text) as? \(type))"]
    let start = file.lexed[isOptional ? keyword - 1 : keyword].bytes.lowerBound
    // What is neither still throws the decoder's own error.
    let code =
      isOptional
      ? choices.joined(separator: " ?? ")
      : "try " + (choices + [decoding]).joined(separator: " ?? ")
    return TextEdit(start..<mention.range.upperBound, code)
  }
}
