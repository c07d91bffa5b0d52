import Basics
import Checking
import Declarations
import Scenarios
import SyntaxFacts

/// For a migration that looks for the old value under a name that the release did not use.
struct OldPlaceFixer: Fixer {
  func candidates(for trouble: Trouble) -> [Candidate] {
    trouble.losses.flatMap { loss -> [Candidate] in
      guard let new = loss.new else { return [] }
      // To respell the place that the new code saves at would be to undo the update.
      let kept = Set(new.store.entries.compactMap { Spot($0.slot, in: new) }.flatMap(\.names))
      let saved = loss.old.slots.compactMap { Spot($0, in: loss.old) }
      let slips = loss.reading.looks.flatMap { look in saved.compactMap { slip(in: look, for: $0) }
      }
      let typos = slips.filter { !kept.contains($0.wrong) && isTypo($0, in: loss) }
      return typos.distinct(by: \.wrong).map { wrong, right in
        var candidate = Candidate(
          "looks for the old '\(loss.secret)' under the name that the release gave it",
          for: [loss.secret])
        for entity in trouble.entities.flatMap(\.leaves).distinct {
          candidate.add(respelling(wrong, as: right, in: entity), to: SourceText(entity.file))
        }
        return candidate
      }
    }
  }

  /// A name that is far off, or that the release has too, may be where a still older one stored it.
  private func isTypo(_ slip: (wrong: String, right: String), in loss: Diagnosis.Loss) -> Bool {
    let (wrong, right) = (Array(slip.wrong.folded), Array(slip.right.folded))
    let isNear = 2 * wrong.difference(from: right).count <= max(wrong.count, right.count)
    let sources = loss.releaseCode.graph.entities.map(\.file.source)
    return isNear && !sources.contains { $0.text.contains(slip.wrong.literal) }
  }

  /// The one part in which a place that was tried differs from the place that holds the secret.
  private func slip(in look: Place, for spot: Spot) -> (wrong: String, right: String)? {
    let asked: [String]
    switch (look, spot) {
    case (.defaults(let key, let suite), .defaults): asked = [key] + [suite].compactMap(\.self)
    case (.file, .file): asked = look.names
    case (.keychain(let place), .item):
      asked = [.service, .server, .account].compactMap { place.attributes[$0]?.bytes?.exposedText }
    default: return nil
    }
    let differences = zip(asked, spot.names).filter { $0 != $1 }
    return asked.count == spot.names.count && differences.count == 1 ? differences[0] : nil
  }

  private func respelling(_ wrong: String, as right: String, in entity: Entity) -> [TextEdit] {
    let source = entity.file.lexed
    let tokens = entity.file.tokens(in: entity.range)
    if entity.kind == .enumCase, let name = tokens.first(where: { source[$0].text == wrong }),
      source[name + 1].text != "="
    {
      return [TextEdit(inserting: " = " + right.literal, at: source[name].bytes.upperBound)]
    }
    return tokens.filter { source.plainString(at: $0) == wrong }.map {
      TextEdit(source[$0].bytes.lowerBound..<source[$0 + 2].bytes.upperBound, right.literal)
    }
  }
}
