import Basics
import Discovery
import Foundation
import Scenarios
import SourceIndex
import SourceLexer

/// Finds the functions that migrate, and those that call them.
package struct CandidateFinder {
  private static let mostSuspects: Int = 16
  private static let likelyScore: Int = 4
  private static let hintedScore: Int = 3
  private static let mostCallers: Int = 3
  private static let furthestCaller: Int = 3
  private static let mostWriters: Int = 16
  /// A name that starts so asks or records whether to migrate, and does not do it.
  private static let bookkeeping: Set<String> = [
    "is", "has", "needs", "should", "can", "did", "was", "mark", "set", "reset", "clear", "log",
    "track",
  ]
  private static let erasing: [String] = [
    "delete", "remove", "clear", "reset", "wipe", "erase", "logout", "signout",
  ]
  private static let hints: [String] = [
    "migrat", "legacy", "deprecated", "previous", "fallback", "oldkey", "old ",
  ]
  private static let keychainWords: [String] = ["keychain", "securestor", "secretstor"]

  private let code: CodeBase
  private let graph: StorageGraph
  private let callers: CallerSearch
  private var routines: [Routine] { code.routines }

  package init(_ code: CodeBase) {
    self.code = code
    graph = StorageGraph(code)
    callers = CallerSearch(code)
  }

  /// In the order in which to run them: callers before what they call, and fallbacks last.
  package var candidates: [Candidate] {
    let own = routines.indices.filter { graph.effects[$0].overlaps(.keychain) && isOwn($0) }
    let migrations = own.filter(isNamedAsMigration)
    let unused = migrations.filter { code.isNeverCalled(routines[$0]) }
    let named = migrations.filter { !unused.contains($0) }
    let scored = own.filter { !migrations.contains($0) }.map {
      (index: $0, score: suspicion(of: $0))
    }
    let movers = Set(named + scored.filter { $0.score >= Self.likelyScore }.map(\.index))
    let suspects = scored.filter {
      $0.score >= Self.likelyScore || ($0.score > 0 && writes($0.index, otherThanThrough: movers))
    }
    .sorted { $0.score > $1.score }
    .prefix(Self.mostSuspects)
    let likely = suspects.filter { $0.score >= Self.likelyScore }.map(\.index)
    var found: [Int: Candidate] = [:]
    for index in named { found[index] = candidate(index, role: .named) }
    for index in unused { found[index] = candidate(index, role: .unused) }
    for (index, _) in suspects {
      found[index] = candidate(index, role: likely.contains(index) ? .likely : .suspected)
    }
    for index in routines.indices where mayMigrateUnseen(index) {
      found[index] = candidate(index, role: .suspected)
    }
    // A mere suspect gets callers only if it speaks of old data and cannot be called itself.
    let uncallable = suspects.filter { $0.score == Self.hintedScore }.map(\.index)
      .filter { found[$0]?.call == nil }
    var heights: [Int: Int] = [:]
    for migration in named + likely + uncallable {
      var level = [migration]
      for distance in 1...Self.furthestCaller {
        let edges = level.flatMap { callee in
          graph.callers(of: callee).filter(isOwn).map { ($0, callee) }
        }
        let nearest = edges.sorted { routines[$0.0].body.count < routines[$1.0].body.count }.prefix(
          Self.mostCallers)
        for (caller, callee) in nearest {
          let isGuard = distance == 1 && named.contains(migration) && guards(caller, callee)
          var entry = found[caller] ?? candidate(caller, role: .fallback)
          if isGuard, entry.role == .fallback { entry.role = .caller }
          entry.leadsTo.insert(routines[migration].position)
          found[caller] = entry
          heights[caller] = max(heights[caller] ?? 0, distance)
        }
        // Further out is only for what cannot be called from another file.
        level = nearest.map(\.0).filter { found[$0]?.call?.isPrivate ?? true }
      }
    }
    func rank(_ index: Int) -> (Int, Int, Int) {
      let height = heights[index] ?? 0
      return found[index]?.role == .fallback ? (1, height, index) : (0, -height, index)
    }
    return found.keys.sorted { rank($0) < rank($1) }.compactMap { found[$0] }
  }

  /// The user's own code, which may come upon anything that the project's storage code decodes.
  package func candidate(running launch: String) -> Candidate {
    let storing = routines.indices.filter { !graph.effects[$0].isEmpty }
    let first = storing.filter { graph.effects[$0].overlaps(.keychain) }
    let shapes = ShapeReader(code: code, routines: (first + storing).map { routines[$0] }).shapes
    let position = SourcePosition(file: "--launch", line: 1)
    let title = launch.split(whereSeparator: \.isNewline).last.map(String.init) ?? ""
    return Candidate(
      title: title, position: position, lines: 1...1, role: .named, call: WrittenCall(launch),
      shapes: shapes, leadsTo: [position])
  }

  /// How the app comes to a candidate or to the migrations that it leads to, as far as its source shows.
  package func start(of candidate: Candidate) -> Start {
    // A guard in the candidate itself is run, and so is no reason for doubt.
    let positions = candidate.leadsTo.union([candidate.position])
    let parts = routines.indices.filter { positions.contains(routines[$0].position) }
    let isUnattended = parts.isEmpty || parts.contains(where: callers.mayRunUnattended)
    return isUnattended ? .background : .unknown
  }

  /// Whether some function that only reads the keychain may name a protection class in its query.
  package var mayReadByClass: Bool {
    let words = routines.map { Set($0.file[$0.tokens].words) }
    var names: Set<String> = ["kSecAttrAccessible"]
    // A constant for the key, a function that builds a query with it, and one that adds to that.
    for _ in 0..<3 {
      let builders = routines.indices.filter {
        graph.effects[$0].isEmpty && !routines[$0].isInitializer
          && !words[$0].isDisjoint(with: names)
      }
      names.formUnion(builders.map { routines[$0].name })
    }
    return words.contains {
      $0.contains("SecItemCopyMatching") && $0.isDisjoint(with: ["SecItemAdd", "SecItemUpdate"])
        && !$0.isDisjoint(with: names)
    }
  }

  /// Calls that may store `text`, a Swift expression. Those whose code has one of `names` come first.
  package func writers(of text: String, near names: [String]) -> [WrittenCall] {
    let writer = CallWriter(code: code, text: text)
    var calls: [(call: WrittenCall, score: Int)] = []
    for (index, routine) in routines.enumerated() where isOwn(index) && !routine.isInitializer {
      let effects = routine.isProperty ? graph.setterEffects[index] : graph.effects[index]
      guard effects.overlaps(.writes), var call = try? writer.call(of: routine) else { continue }
      if routine.isProperty, Project.name(ofType: routine.symbol.type) == "String" {
        call.text += " = " + text
        call.discardsResult = false
      }
      guard call.text.contains(text), !call.isPrivate, !call.hasMadeUpText else { continue }
      let source = spelling(of: routine).lowercased()
      calls.append((call, names.count { source.contains($0.lowercased()) }))
    }
    return calls.sorted { $0.score > $1.score }.prefix(Self.mostWriters).map(\.call)
  }

  private func candidate(_ index: Int, role: Candidate.Role) -> Candidate {
    let routine = routines[index]
    // Making its receiver may load the list of accounts that it then goes through.
    let initializers = routines.indices.filter {
      !routine.isStatic && routines[$0].isInitializer && routines[$0].owners == routine.owners
    }
    let reached = ([index] + initializers).flatMap(graph.reach)
    let shapes = ShapeReader(code: code, routines: reached.map { routines[$0] }).shapes
    var candidate = Candidate(
      title: routine.title, position: routine.position, lines: routine.lines, role: role,
      shapes: shapes, leadsTo: role == .fallback ? [] : [routine.position])
    do {
      candidate.call = try CallWriter(code: code).call(of: routine)
    } catch {
      candidate.unmakeableType = error.type
    }
    return candidate
  }

  private func isOwn(_ index: Int) -> Bool {
    let routine = routines[index]
    let name = routine.name.lowercased()
    // Code that signs out may migrate on the way, and then loses the secret on purpose.
    let isErasing = Self.erasing.contains(where: name.hasPrefix) && !name.contains("migrat")
    return code.origin(of: routine.file)?.isDependency == false && routine.name != "subscript"
      && routine.symbol.type.spelling != "someView" && !isErasing
  }

  private func isNamedAsMigration(_ index: Int) -> Bool {
    let (routine, effects) = (routines[index], graph.effects[index])
    let name = routine.name.lowercased()
    let verb = String(routine.name.drop { $0 == "_" }.prefix(while: \.isLowercase))
    let isInMigrator = routine.owners.last?.lowercased().contains("migrat") == true
    let isNamed =
      name.contains("migrat") || (verb == "upgrade" && !routine.modifiers.contains("@IBAction"))
      || (isInMigrator && ["run", "perform", "execute", "start"].contains(verb))
    let canMove =
      effects.contains(.writesKeychain)
      || effects.isSuperset(of: [.readsKeychain, .writesElsewhere, .deletesKeychain])
    return isNamed && canMove && !Self.bookkeeping.contains(verb)
      && !(routine.isProperty && routine.isStored)
      && (verb != "upgrade" || effects.overlaps(.reads))
  }

  /// Whether it speaks of migrating the keychain, although no names lead from it to there, as when
  /// storage is behind closures.
  private func mayMigrateUnseen(_ index: Int) -> Bool {
    let routine = routines[index]
    guard routine.name.lowercased().hasPrefix("migrat"), !routine.isProperty, isOwn(index),
      !graph.effects[index].contains(.writesKeychain), !isNamedAsMigration(index),
      !code.isNeverCalled(routine)
    else { return false }
    let source = spelling(of: routine).lowercased()
    return Self.keychainWords.contains(where: source.contains)
  }

  /// Above 0 for code that reads one place and then writes another, with the keychain as one of them.
  private func suspicion(of index: Int) -> Int {
    let uses = graph.uses(in: index)
    guard uses.count > 1 else { return 0 }
    func steps(_ first: StorageEffects, _ second: StorageEffects) -> Bool {
      uses.contains { read in
        read.effects.overlaps(first)
          && uses.contains { $0.token != read.token && $0.effects.overlaps(second) }
      }
    }
    // A use that both reads and writes is the work of some other routine.
    let plain = uses.filter { !$0.effects.contains(.writesKeychain) }
    let readsElsewhere = plain.contains { $0.effects.contains(.readsElsewhere) }
    let keychainReads = plain.count { $0.effects.contains(.readsKeychain) }
    let entersKeychain = readsElsewhere && steps(.readsElsewhere, .writesKeychain)
    let staysInKeychain = keychainReads > 0 && steps(.readsKeychain, .writesKeychain)
    let leavesKeychain = keychainReads > 0 && steps(.writesElsewhere, .deletesKeychain)
    let removesSource = plain.contains { $0.effects.contains(.deletesElsewhere) }
    let source = spelling(of: routines[index]).lowercased()
    let hasHint = Self.hints.contains(where: source.contains)
    // Most code that both reads and writes does so for unrelated reasons, and is slow to compile.
    guard graph.movesAValue(index) else {
      return source.contains("migrat") && (entersKeychain || staysInKeychain) ? 1 : 0
    }
    if entersKeychain, removesSource { return Self.likelyScore + (hasHint ? 1 : 0) }
    if hasHint, entersKeychain || staysInKeychain || leavesKeychain { return Self.hintedScore }
    // A wrapper's read may itself write, to see whether the device is locked.
    let readsTwice = uses.count { $0.effects.contains(.readsKeychain) } > 1
    let onlyWrites = uses.contains {
      $0.effects.contains(.writesKeychain) && !$0.effects.overlaps(.reads)
    }
    if hasHint, readsTwice, onlyWrites { return 2 }
    if staysInKeychain, keychainReads > 1,
      plain.contains(where: { $0.effects.contains(.deletesKeychain) })
    {
      return 2
    }
    return entersKeychain && keychainReads > 0 ? 1 : 0
  }

  /// Code whose every write to the keychain is some migration's is only a user of that migration.
  private func writes(_ index: Int, otherThanThrough migrations: Set<Int>) -> Bool {
    graph.uses(in: index).contains { use in
      use.effects.overlaps([.writesKeychain, .deletesKeychain])
        && use.callees.allSatisfy {
          graph.reach(of: $0).allSatisfy { $0 == index || !migrations.contains($0) }
        }
    }
  }

  /// Whether a caller decides, from storage or the lock, if its callee runs; or is how others reach it.
  private func guards(_ caller: Int, _ callee: Int) -> Bool {
    let routine = routines[caller]
    let others = graph.uses(in: caller).filter { !$0.callees.contains(callee) }
    return routines[callee].isPrivate || others.contains { $0.effects.contains(.writesElsewhere) }
      || routine.file[routine.body].words.contains("isProtectedDataAvailable")
  }

  /// Its text with its comments, and with those just before it.
  private func spelling(of routine: Routine) -> String {
    let (source, token) = (routine.file.source, routine.symbol.declaration.token)
    let lineStart = (0...token).last { source[$0].startsLine } ?? token
    let start = lineStart == 0 ? 0 : source[lineStart - 1].bytes.upperBound
    let end = source[routine.tokens.upperBound - 1].bytes.upperBound
    return String(decoding: source.bytes[start..<max(start, end)], as: UTF8.self)
  }
}
