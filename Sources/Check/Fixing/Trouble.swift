import Basics
import Checking
import Declarations
import Results

/// Some errors of one check, with what is known of the code that has them.
struct Trouble {
  let findings: [Finding]
  let diagnosis: Diagnosis
  /// Those of the findings' secrets that are lost with no fault.
  let losses: [Diagnosis.Loss]
  /// The project's own declarations that decide what is stored, in the order of the source.
  let entities: [Entity]

  init?(_ findings: [Finding], in check: UpdateCheck) throws {
    guard !findings.isEmpty, let diagnosis = Diagnosis(check) else { return nil }
    self.findings = findings
    self.diagnosis = diagnosis
    let secrets = Set(findings.compactMap(\.secret?.text))
    losses = try diagnosis.losses().filter { secrets.contains($0.secret) }
    entities = diagnosis.basis.filter { !$0.file.isDependency }.sorted {
      ($0.file.source.path, $0.range.lowerBound) < ($1.file.source.path, $1.range.lowerBound)
    }
  }

  private var fixers: [any Fixer] {
    [
      MissingGroupFixer(), OldPlaceFixer(), DebugCallFixer(), MoveFixer(), CodableFixer(),
      BareTextFixer(), ArchiveFixer(), StepsFixer(),
    ]
  }

  /// The likeliest first.
  func candidates() throws -> [Candidate] {
    try fixers.flatMap { try $0.candidates(for: self) }.filter { !$0.changes.isEmpty }
  }

  /// The secrets for which some fixer has something to try.
  func mendableSecrets() throws -> Set<String> {
    Set(try fixers.flatMap { try $0.mendableSecrets(in: self) })
  }

  /// The body of the project's own that holds a line.
  func body(at position: SourcePosition) -> Body? {
    let file = diagnosis.code.catalog.files.first { $0.file.source.path == position.file }
    guard let file, !file.file.isDependency, let line = position.line else { return nil }
    let bodies = file.entities.flatMap(\.leaves).flatMap { entity in
      entity.detail.bodies.map { Body(entity: entity, block: $0) }
    }
    return bodies.first { file.file.lines(of: $0.block.range).contains(line) }
  }
}
