import Basics
import Checking
import Declarations

/// For a keyed archive whose class, or the module of that, has another name now.
struct ArchiveFixer: Fixer {
  func candidates(for trouble: Trouble) -> [Candidate] {
    trouble.losses.compactMap { loss in
      let (old, new) = (classNames(in: loss.old), loss.new.map(classNames) ?? [])
      let (gone, come) = (old.filter { !new.contains($0) }, new.filter { !old.contains($0) })
      let aliases = gone.compactMap { name -> String? in
        let match =
          come.first { Self.bare($0) == Self.bare(name) } ?? (come.count == 1 ? come[0] : nil)
        guard let type = match.map(Self.bare), trouble.diagnosis.code.catalog.declares(type) else {
          return nil
        }
        return "NSKeyedUnarchiver.setClass(\(type).self, forClassName: \(name.literal))"
      }
      guard !aliases.isEmpty else { return nil }
      var candidate = Candidate(
        "tells the unarchiver the old name of \(gone.quotedList)", for: [loss.secret])
      let comment = "// An archive names its class as the release that wrote it did."
      for body in unarchivingBodies(in: trouble) {
        body.prepending(([comment] + aliases).joined(separator: "\n"), in: &candidate)
      }
      return candidate
    }
  }

  private func unarchivingBodies(in trouble: Trouble) -> [Body] {
    trouble.entities.flatMap { entity in
      entity.detail.bodies.filter { block in
        block.allReferences.contains { $0.links.first?.name == "NSKeyedUnarchiver" }
      }.map { Body(entity: entity, block: $0) }
    }
  }

  private func classNames(in saved: Diagnosis.Loss.Saved) -> [String] {
    saved.objects.compactMap { $0["$classname"] as? String }.distinct
  }

  /// Without its module.
  private static func bare(_ name: String) -> String {
    String(name.split(separator: ".").last ?? "")
  }
}
