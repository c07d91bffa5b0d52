import Basics
import Checking
import Declarations
import DeviceModel
import Probes
import Wire

/// For a secret whose place has changed: writes a migration, and calls it before each use.
///
/// A call at launch is the second choice. If that one fails, as on a locked device, the user looks
/// signed out until the next launch.
struct MoveFixer: Fixer {
  /// One storage call on a new place, and the bodies that it was made through, innermost first.
  private struct Use {
    let bodies: [Body]
    let role: MigrationCall.Role
    let isOfWrapper: Bool
    let account: String?

    func call(in body: Body) -> MigrationCall {
      MigrationCall(body: body, role: role, account: account)
    }
  }

  /// Beyond this many calls, a few in the wrapper read better, though they run for every key.
  private static let mostSites: Int = 4

  func candidates(for trouble: Trouble) throws -> [Candidate] {
    var migration = Migration()
    let moves = trouble.losses.flatMap { add(movesOf: $0, to: &migration, in: trouble) }
    guard !moves.isEmpty else { return [] }
    let uses = try moves.flatMap { try self.uses(of: $0, in: trouble) }.filter {
      !$0.bodies.isEmpty
    }
    let beforeEachUse = levels(of: uses, for: migration, in: trouble.diagnosis.code)
    let atLaunch = trouble.diagnosis.launchEntries.prefix(migration.takesAccount ? 0 : 1).flatMap {
      entity in
      entity.detail.bodies.map {
        MigrationCall(body: Body(entity: entity, block: $0), role: .launch, account: nil)
      }
    }
    var plans = beforeEachUse.map { (calls: $0, time: "before each use") }
    if !atLaunch.isEmpty {
      plans.append(
        (beforeEachUse.prefix(1).joined().filter { $0.role == .change } + atLaunch, "at launch"))
    }
    let secrets = moves.map(\.loss.secret)
    return plans.map { calls, time in
      var candidate = Candidate(
        "moves \(secrets.quotedList) from the old place \(time)", for: secrets)
      write(migration, with: calls, to: &candidate, in: trouble.diagnosis.code)
      return candidate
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

  /// The calls that go where the app names the secret, and those that go in its wrapper.
  private func levels(of uses: [Use], for migration: Migration, in code: StorageCode)
    -> [[MigrationCall]]
  {
    let sites = uses.filter { !$0.isOfWrapper }.map { use in
      let site = use.bodies.first { !code.wrappers.isWrapper($0.entity) }
      return use.call(in: site ?? use.bodies[0])
    }
    guard !migration.takesAccount else { return [sites] }
    let innermost = uses.map { $0.call(in: $0.bodies[0]) }
    let areMany = sites.distinct(by: \.body).count > Self.mostSites
    return (areMany ? [innermost, sites] : [sites, innermost]).filter { !$0.isEmpty }
  }

  /// The reads and the removals. A save needs no move first, unless the old item is in its way.
  private func uses(of move: Relocation, in trouble: Trouble) throws -> [Use] {
    try trouble.diagnosis.runsOfEveryCall(on: move.store).flatMap { run, isOfWrapper in
      let mustPrecede = run.after[move.destination] == nil || move.source == move.destination
      return run.steps.compactMap { step -> Use? in
        let isRead = step.reads(move.destination, holding: move.to)
        guard isRead || (mustPrecede && step.changes(move.destination)) else { return nil }
        return Use(
          bodies: step.stack.compactMap(trouble.body(at:)), role: isRead ? .read : .change,
          isOfWrapper: isOfWrapper, account: move.to.item?.name(.account))
      }
    }
  }

  /// The type goes beside a call in the lowest module, which the others can import.
  private func write(
    _ migration: Migration, with calls: [MigrationCall], to candidate: inout Candidate,
    in code: StorageCode
  ) {
    let files = calls.map(\.body.entity.file).distinct(by: \.source.path)
    let home = code.catalog.modules.lazy.compactMap { name in files.first { $0.module == name } }
      .first
    let names = ["StorageMigration"] + (2...9).map { "StorageMigration\($0)" }
    guard let home, let name = names.first(where: { !code.catalog.declares($0) }) else { return }
    for body in calls.map(\.body).distinct {
      let own = calls.filter { $0.body == body }.distinct {
        migration.takesAccount ? $0.account : nil
      }
      let lines = own.map { $0.code(running: migration, named: name, in: code) }
      body.prepending(lines.joined(separator: "\n"), in: &candidate)
    }
    let outsiders = files.filter { $0.module != home.module }
    for outsider in outsiders {
      let file = SourceText(outsider)
      candidate.add(file.importing([home.module], into: outsider), to: file)
    }
    let access: Migration.Access =
      files.count == 1 ? .file : outsiders.isEmpty ? .module : .everywhere
    let file = SourceText(home)
    let modules = ["Foundation"] + (migration.usesKeychain ? ["Security"] : [])
    let declaration = file.appending(migration.code(named: name, access: access))
    candidate.add(file.importing(modules, into: home) + [declaration], to: file)
  }
}
