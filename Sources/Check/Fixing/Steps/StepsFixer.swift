import Basics
import Declarations
import Drill
import Results
import SyntaxFacts

/// For a move whose steps are in the wrong order or unchecked: a delete before the add, an ignored
/// status, or "done" recorded too early.
struct StepsFixer: Fixer {
  private static let defects: Set<Defect> = [
    .deleteBeforeAdd, .replacesByDeleting, .reprotectsByDeleting, .ignoredWriteStatus,
    .clearsDestination, .unverifiedCopy, .doneTooEarly, .doneWhileLocked, .overwritesNewer,
    .removedWithoutCopy,
  ]
  private static let upsertName: String = "addOrUpdateItem"
  private static let upsert: String = """
    /// Changes an item that is there in place, so that there is no moment without it.
    private func \(upsertName)(_ item: CFDictionary) -> OSStatus {
        let status = SecItemAdd(item, nil)
        guard status == errSecDuplicateItem, let attributes = item as? [String: Any] else { return status }
        let changeable = [
            kSecValueData, kSecAttrAccessible, kSecAttrAccessControl, kSecAttrLabel, kSecAttrGeneric,
        ].map { $0 as String }
        let query = attributes.filter { !changeable.contains($0.key) }
        let changes = attributes.filter { changeable.contains($0.key) }
        return SecItemUpdate(query as CFDictionary, changes as CFDictionary)
    }
    """

  func candidates(for trouble: Trouble) -> [Candidate] {
    let findings = trouble.findings.filter {
      $0.defect.flatMap(Defect.init).map(Self.defects.contains) == true
    }
    return findings.flatMap { finding in
      let bodies = ([finding.location] + finding.frames).compactMap {
        trouble.body(at: $0.position)
      }
      let moves = bodies.distinct.map { MoveSteps.all(in: $0, of: trouble.diagnosis.code) }
      return moves.flatMap { candidates(for: $0, secret: finding.secret?.text, in: trouble) }
    }
  }

  /// `moves` are the writes of one body, which are mended together.
  private func candidates(for moves: [MoveSteps], secret: String?, in trouble: Trouble)
    -> [Candidate]
  {
    guard let entity = moves.first?.body.entity else { return [] }
    let file = SourceText(entity.file)
    func candidate(_ summary: String, _ edits: (MoveSteps) -> [TextEdit]) -> Candidate {
      var candidate = Candidate(
        "makes \(entity.title) \(summary)", for: [secret].compactMap(\.self))
      candidate.add(moves.flatMap(edits), to: file)
      return candidate
    }
    let hasClearings = moves.contains { !$0.clearings.isEmpty }
    let isVerifiable = !hasClearings && moves.contains { $0.readBack != nil }
    let ordered = candidate(
      hasClearings ? "save with no delete first" : "go on only once its write has worked"
    ) {
      StepsWriter($0).edits(dropping: $0.clearings, verifyingWith: nil)
    }
    let verified = candidate("read its copy back before it goes on") {
      StepsWriter($0).edits(dropping: [], verifyingWith: $0.readBack)
    }
    let updates = moves.compactMap { updating($0, secret: secret, in: trouble) }
    // With no delete before it, a write that only adds would fail.
    let isPlainSave = !trouble.diagnosis.code.mayMove(entity)
    let needsUpdate = !updates.isEmpty && (hasClearings || isPlainSave)
    let all = (isVerifiable ? [verified] : []) + (needsUpdate ? [] : [ordered]) + updates
    return all.filter { $0.changes.values.contains { $0.edited != $0.original } }
  }

  /// For a delete that makes room for a `SecItemAdd`, here or in the wrapper that is called.
  private func updating(_ move: MoveSteps, secret: String?, in trouble: Trouble) -> Candidate? {
    let graph = trouble.diagnosis.code.graph
    let beneath = graph.descendants(of: move.access.callees).flatMap(graph.accesses(in:))
    guard !beneath.contains(where: { $0.link?.name == "SecItemUpdate" }) else { return nil }
    let adds = ([move.access] + beneath).filter {
      $0.link?.name == "SecItemAdd" && !$0.caller.file.isDependency
    }
    guard adds.count == 1, let add = adds.first, let arguments = add.span?.arguments,
      arguments.count == 2,
      add.caller.file.text(of: arguments[1]) == "nil",
      !add.caller.file.words.contains(Self.upsertName)
    else { return nil }
    let deletes =
      move.clearings.isEmpty ? move.early.filter(move.deletesFromKeychain) : move.clearings
    guard !deletes.isEmpty else { return nil }
    let (file, addFile) = (SourceText(move.body.entity.file), SourceText(add.caller.file))
    var call = "\(Self.upsertName)(\(addFile[arguments[0]]))"
    if add.mention?.statement.range == add.range { call = "_ = " + call }
    var candidate = Candidate(
      "makes \(move.body.entity.title) update the item, with no delete first",
      for: [secret].compactMap(\.self))
    candidate.add(deletes.map { file.removing($0.range) }, to: file)
    candidate.add([TextEdit(add.range, call), addFile.appending(Self.upsert)], to: addFile)
    return candidate
  }
}
