import Basics
import Declarations
import Foundation
import Staging
import SyntaxFacts

extension Slicer {
  /// Takes in the errors of a slice, and says whether the next slice will differ for them.
  ///
  /// An error in the scenario's own code is the user's to mend, so it teaches nothing.
  package func learn(from errors: [CompilerError], in slice: Slice) -> Bool {
    var diagnoses: [ErrorTriage] = []
    var unplaced = errors
    let paths = Set(slice.parts.map(\.staged.path))
    // An error in a macro's expansion or a generated file is placed by the first note that can be.
    for rank in 0..<(errors.map(\.positions.count).max() ?? 0) {
      for part in slice.parts {
        let isHere = { (error: CompilerError) in
          error.module == part.file.module
            && error.positions.dropFirst(rank).first?.file == part.staged.path
        }
        let here = unplaced.filter(isHere)
        guard !here.isEmpty else { continue }
        for (error, offset) in zip(here, part.staged.offsets(of: here.map { $0.positions[rank] })) {
          diagnoses +=
            offset.flatMap { diagnose(error.message, at: $0, in: part, of: slice) }.map { [$0] }
            ?? []
        }
      }
      // The notes of an error in a snippet point at declarations with which nothing is wrong.
      unplaced.removeAll { paths.contains($0.positions.dropFirst(rank).first?.file ?? "") }
    }
    // While a signature lacks a type, other errors may only follow from that.
    let signatureRepairs: Set<Flaw.Repair> = [.absentType, .inheritance, .attribute]
    let unsettled = Set(
      diagnoses.filter { $0.isAbsence && signatureRepairs.contains($0.repair.repair) }.map(
        \.entity.file.module))
    let sure = diagnoses.filter {
      $0.isAbsence || !unsettled.contains($0.entity.file.module)
        || $0.repair.repair == .removeOverride
    }
    return apply(sure) || apply(diagnoses) || withdraw(diagnoses)
  }

  /// What staging refuses is as good as an error, and takes no compiler to find.
  func learnRefusals(in slice: Slice) -> Bool {
    var hasLearnt = false
    for part in slice.parts {
      for refusal in part.staged.refusals {
        guard let diagnosis = diagnose(refusal.message, at: refusal.offset, in: part, of: slice)
        else { continue }
        if apply([diagnosis], help: refusal.help) { hasLearnt = true }
      }
    }
    return hasLearnt
  }

  private func diagnose(_ message: String, at offset: Int, in part: Slice.Part, of slice: Slice)
    -> ErrorTriage?
  {
    var entity: Entity?
    while let inner = (entity?.members ?? part.entities).first(where: { $0.range.contains(offset) })
    {
      entity = inner
    }
    guard let entity else { return nil }
    // Snippets share a path, and each is blank on the lines of the others.
    if part.file.isEntry,
      !cutsEntries || !entity.statements.contains(where: { $0.range.contains(offset) })
    {
      return nil
    }
    return ErrorTriage(
      entity: entity, offset: offset, message: Self.readable(message),
      replacements: part.replacements,
      isOpened: slice.opened.contains(entity), book: book, catalog: catalog)
  }

  private func apply(_ diagnoses: [ErrorTriage], help: String? = nil) -> Bool {
    // All are worked out first, since each reads the flaws that the compiled text was cut by.
    let repairs = diagnoses.map(\.repair)
    var hasLearnt = false
    for (diagnosis, (repair, offset)) in zip(diagnoses, repairs) {
      var flaw = Flaw(repair: repair, offset: offset, reason: diagnosis.message, help: help)
      let entity = diagnosis.entity
      if let name = diagnosis.absentName, !entity.file.isEntry {
        book.noteAbsent(name, in: entity.file)
      }
      if repair == .statement, entity.kind == .property, needsValue(entity),
        entity.detail.values.contains(where: { $0.range.lowerBound == offset })
      {
        flaw.repair = .withdrawal
      }
      if flaw.repair == .withdrawal,
        let first = book.flaws(of: entity).first(where: { $0.repair != .absentType })
      {
        (flaw.reason, flaw.help) = (first.reason, first.help)
      }
      if book.add(flaw, to: flaw.repair == .withdrawal ? whole(of: entity) : entity) {
        hasLearnt = true
      }
    }
    return hasLearnt
  }

  /// The last resort, for errors that outlive their repairs.
  private func withdraw(_ diagnoses: [ErrorTriage]) -> Bool {
    var hasLearnt = false
    let failing = Set(diagnoses.map(\.entity).filter { book.flaw(.withdrawal, of: $0) != nil })
    for diagnosis in diagnoses where !diagnosis.entity.file.isEntry {
      let entity = failing.contains(diagnosis.entity) ? diagnosis.entity.parent : diagnosis.entity
      guard let entity = entity.map(whole) else { continue }
      let flaw = Flaw(
        repair: .withdrawal, offset: entity.range.lowerBound, reason: diagnosis.message)
      if book.add(flaw, to: entity) { hasLearnt = true }
    }
    return hasLearnt
  }

  /// Whether a property is better gone than given a value that is a stop.
  private func needsValue(_ property: Entity) -> Bool {
    property.has(.infersType)
      || (property.runsOnConstruction && property.parent?.kind == .classOrActor
        && !catalog.isCodable(property.owner ?? ""))
  }

  /// An enum without one of its cases is another enum.
  private func whole(of entity: Entity) -> Entity {
    entity.kind == .enumCase ? entity.parent ?? entity : entity
  }

  /// With the names of absent types in place of their placeholders.
  private static func readable(_ message: String) -> String {
    guard message.contains("KeydrillAbsent<") else { return message }
    let pattern = #"KeydrillAbsent<\(`?(\w+)`?: \(\), \(\)\)>"#
    return message.replacingOccurrences(of: pattern, with: "$1", options: .regularExpression)
      + ", for want of that type"
  }
}
