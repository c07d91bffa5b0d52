import Basics
import Checking
import Declarations
import DeviceModel
import Probes
import Wire

/// For a secret whose place has changed: writes a migration, and calls it before each use.
///
/// A call at launch alone would not do. If that one fails, as on a locked device, the user looks
/// signed out, and a sign-out leaves the old copy to come back.
struct MoveFixer: Fixer {
  /// One storage call on a new place, and the bodies that it was made through, innermost first.
  private struct Use {
    let bodies: [Body]
    let isRead: Bool
  }

  func candidates(for trouble: Trouble) throws -> [Candidate] {
    var migration = Migration()
    let moves = trouble.losses.flatMap { add(movesOf: $0, to: &migration, in: trouble) }
    guard !moves.isEmpty else { return [] }
    let uses = try moves.flatMap { try self.uses(of: $0, in: trouble) }.filter {
      !$0.bodies.isEmpty
    }
    let wrappers = trouble.diagnosis.code.wrappers
    let sites = uses.map { use in
      use.bodies.first { !wrappers.isWrapper($0.entity) } ?? use.bodies[0]
    }
    let levels = [sites, uses.map { $0.bodies[0] }].sorted { Set($0).count < Set($1).count }
    let secrets = moves.map(\.loss.secret)
    let summary = "moves \(secrets.quotedList) from the old place before each use"
    return levels.compactMap { bodies in
      var candidate = Candidate(summary, for: secrets)
      let readers = Set(zip(bodies, uses).filter { $1.isRead }.map(\.0))
      let isWritten = write(
        migration, calledIn: bodies.distinct, readers: readers, to: &candidate, in: trouble)
      return isWritten ? candidate : nil
    }
  }

  func mendableSecrets(in trouble: Trouble) -> [String] {
    var migration = Migration()
    return trouble.losses.filter { !add(movesOf: $0, to: &migration, in: trouble).isEmpty }
      .map(\.secret)
  }

  private func add(movesOf loss: Diagnosis.Loss, to migration: inout Migration, in trouble: Trouble)
    -> [Relocation]
  {
    let moves = Relocation.all(in: loss)
    guard !moves.isEmpty else { return [] }
    let (old, new) = (
      Constants(of: loss.releaseCode, besides: loss.releaseSettings),
      Constants(of: trouble.diagnosis.code, besides: trouble.diagnosis.settings)
    )
    return moves.filter { move in
      let neighbours = trouble.diagnosis.savedItems.filter {
        $0.name(.service) == move.from.item?.name(.service) && $0.key != move.to.item?.key
      }
      let staying = neighbours.compactMap { $0.name(.account) }.filter(new.spell).distinct
      return migration.add(
        move, isConstant: { spot, name in (spot == move.from ? old : new).spell(name) },
        staying: staying)
    }
  }

  /// The reads and the removals. A save needs no move first, unless the old item is in its way.
  private func uses(of move: Relocation, in trouble: Trouble) throws -> [Use] {
    try trouble.diagnosis.runsOfEveryCall(on: move.store).flatMap { run in
      let mustPrecede = run.after[move.destination] == nil || move.source == move.destination
      return run.steps.compactMap { step -> Use? in
        let isRead = step.reads(move.destination, holding: move.to)
        guard isRead || (mustPrecede && step.changes(move.destination)) else { return nil }
        return Use(bodies: step.stack.compactMap(trouble.body(at:)), isRead: isRead)
      }
    }
  }

  private func write(
    _ migration: Migration, calledIn bodies: [Body], readers: Set<Body>,
    to candidate: inout Candidate,
    in trouble: Trouble
  ) -> Bool {
    let files = bodies.map(\.entity.file).distinct(by: \.source.path)
    guard let home = files.first, files.allSatisfy({ $0.module == home.module }) else {
      return false
    }
    let names = ["StorageMigration"] + (2...9).map { "StorageMigration\($0)" }
    guard let name = names.first(where: { !trouble.diagnosis.code.catalog.declares($0) }) else {
      return false
    }
    for body in bodies {
      let call = call(
        of: name, canFail: migration.usesKeychain, in: body, isReader: readers.contains(body),
        in: trouble)
      let isSignOut = migration.keepsSources && !readers.contains(body)
      body.prepending(isSignOut ? signOutCall(of: name, in: body) : call, in: &candidate)
    }
    let file = SourceText(home)
    let modules = ["Foundation"] + (migration.usesKeychain ? ["Security"] : [])
    let declaration = file.appending(migration.code(named: name, isPrivate: files.count == 1))
    candidate.add(file.importing(modules, into: home) + [declaration], to: file)
    return true
  }

  /// Only after a move that has worked does an absent new item mean that the user has removed it.
  private func signOutCall(of type: String, in body: Body) -> String {
    let (move, removal) = (type + ".run()", "try? \(type).removeOrphans()")
    guard !body.canThrow else { return "try \(move)\ndefer { \(removal) }" }
    return "let isMigrated = (try? \(move)) != nil\ndefer { if isMigrated { \(removal) } }"
  }

  private func call(
    of type: String, canFail: Bool, in body: Body, isReader: Bool, in trouble: Trouble
  )
    -> String
  {
    let call = type + ".run()"
    guard canFail else { return call }
    guard !body.canThrow else { return "try " + call }
    // What makes a value when it finds none must not go on after a move that failed.
    let mayReplace = trouble.diagnosis.code.graph.effects(ofUsing: body.entity).contains(
      .writesKeychain)
    guard isReader, mayReplace, body.givesValue, let exit = body.emptyReturn else {
      return "try? " + call
    }
    return "guard (try? \(call)) != nil else { \(exit) }"
  }
}
