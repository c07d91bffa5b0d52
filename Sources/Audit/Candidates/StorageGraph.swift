import SourceIndex
import SourceLexer

/// Which routines lead to storage, and through which others. It goes by names, so it only proposes:
/// running the code decides.
struct StorageGraph {
  /// A place in a routine's code that leads to storage.
  struct Use {
    var token: Int
    var effects: StorageEffects
    /// The routines that it may mean, by their index. Empty for a call to the system.
    var callees: [Int] = []
  }

  private struct Key: Hashable {
    var file: ObjectIdentifier
    var token: Int
  }

  /// How many calls away the keychain still counts.
  private static let keychainReach: Int = 6
  /// Nearly everything is a few calls from some setting, so these fade sooner.
  private static let elsewhereReach: Int = 3

  private let code: CodeBase
  private var indices: [Key: Int] = [:]
  /// By the routine's index, then by token.
  private var bodyUses: [[Int: Use]]
  private var setterUses: [[Int: Use]]
  /// What calling or reading each routine does.
  private(set) var effects: [StorageEffects]
  private(set) var setterEffects: [StorageEffects]
  /// The routines that put something which they are given into the keychain.
  private var keepers: Set<Int> = []

  init(_ code: CodeBase) {
    self.code = code
    let routines = code.routines
    bodyUses = routines.map { Self.systemUses(in: $0.body, of: $0.file) }
    setterUses = routines.map { Self.systemUses(in: $0.setter, of: $0.file) }
    let wrappers = routines.map { routine in
      routine.modifiers.sorted().filter { routine.isProperty && $0.hasPrefix("@") }
        .compactMap(StorageEffects.ofWrapper).first
    }
    effects = wrappers.map { $0?.get ?? [] }
    setterEffects = wrappers.map { $0?.set ?? [] }
    for (index, routine) in routines.enumerated() {
      indices[Key(file: ObjectIdentifier(routine.file), token: routine.symbol.declaration.token)] =
        index
    }
    var changed = Set(routines.indices.filter { wrappers[$0] != nil }).union(gather())
    for distance in 1...Self.keychainReach {
      let named = Dictionary(grouping: changed.sorted()) { index in
        routines[index].isInitializer ? routines[index].owners.last ?? "" : routines[index].name
      }
      let kept: StorageEffects = distance <= Self.elsewhereReach ? .init(rawValue: ~0) : .keychain
      for (index, routine) in routines.enumerated() {
        bodyUses[index] = adding(named, in: routine.body, of: routine, to: bodyUses[index], kept)
        setterUses[index] = adding(
          named, in: routine.setter, of: routine, to: setterUses[index], kept)
      }
      changed = gather()
    }
    keepers = Set(routines.indices.filter { wrappers[$0]?.set == .writesKeychain })
    let writers = routines.indices.filter {
      effects[$0].union(setterEffects[$0]).contains(.writesKeychain)
    }
    for _ in 0...Self.keychainReach {
      keepers.formUnion(writers.filter { !keepers.contains($0) && keepsItsArgument($0) })
    }
  }

  /// Whether a routine hands something that it has read to the keychain, or from there to elsewhere.
  func movesAValue(_ routine: Int) -> Bool {
    let uses = bodyUses[routine].values
    let flow = ValueFlow(code: code.routines[routine].file[code.routines[routine].body])
    let reads = Set(uses.filter { $0.effects.overlaps(.reads) }.map(\.token))
    if flow.carries(reads: reads, to: keepingTokens(among: bodyUses[routine])) { return true }
    // A call that does more than one thing, such as a request that may sign out, is no step of a move.
    func tokens(doingOnly effect: StorageEffects) -> Set<Int> {
      Set(uses.filter { $0.effects.intersection(.keychain) == effect }.map(\.token))
    }
    let copies = Set(uses.filter { $0.effects.contains(.writesElsewhere) }.map(\.token))
    return !tokens(doingOnly: .deletesKeychain).isEmpty
      && flow.carries(reads: tokens(doingOnly: .readsKeychain), to: copies)
  }

  /// In the order of the source.
  func uses(in routine: Int) -> [Use] { bodyUses[routine].values.sorted { $0.token < $1.token } }

  func callers(of routine: Int) -> [Int] {
    bodyUses.indices.filter { index in
      index != routine && bodyUses[index].values.contains { $0.callees.contains(routine) }
    }
  }

  /// A routine and all that it uses on the way to storage, the nearest first.
  func reach(of routine: Int) -> [Int] {
    var reached = [routine]
    var next = 0
    while next < reached.count, reached.count < 200 {
      for callee in uses(in: reached[next]).flatMap(\.callees) where !reached.contains(callee) {
        reached.append(callee)
      }
      next += 1
    }
    return reached
  }

  private func keepsItsArgument(_ index: Int) -> Bool {
    let routine = code.routines[index]
    let (range, uses) =
      routine.setter.isEmpty ? (routine.body, bodyUses[index]) : (routine.setter, setterUses[index])
    let given = Set(routine.parameters.map(\.name) + ["newValue", routine.name])
    return ValueFlow(code: routine.file[range]).carries(
      names: given, to: keepingTokens(among: uses))
  }

  private func keepingTokens(among uses: [Int: Use]) -> Set<Int> {
    let keeping = uses.values.filter { use in
      use.effects.contains(.writesKeychain)
        && (use.callees.isEmpty || use.callees.contains(where: keepers.contains))
    }
    return Set(keeping.map(\.token))
  }

  /// Folds each routine's uses into its effects, and gives the routines that gained some.
  private mutating func gather() -> Set<Int> {
    var changed: Set<Int> = []
    for index in effects.indices where !bodyUses[index].isEmpty || !setterUses[index].isEmpty {
      let old = (effects[index], setterEffects[index])
      for use in bodyUses[index].values { effects[index].formUnion(use.effects) }
      for use in setterUses[index].values { setterEffects[index].formUnion(use.effects) }
      if old != (effects[index], setterEffects[index]) { changed.insert(index) }
    }
    return changed
  }

  private static func systemUses(in range: Range<Int>, of file: IndexedFile) -> [Int: Use] {
    var uses: [Int: Use] = [:]
    let tokens = file.source.tokens
    for index in range where index + 1 < tokens.count && tokens[index + 1].opensGroup {
      guard tokens[index].isWord else { continue }
      let effects = StorageEffects(ofTokenAt: index, in: file)
      if !effects.isEmpty { uses[index] = Use(token: index, effects: effects) }
    }
    return uses
  }

  private func adding(
    _ named: [String: [Int]], in range: Range<Int>, of routine: Routine, to uses: [Int: Use],
    _ kept: StorageEffects
  ) -> [Int: Use] {
    var uses = uses
    let file = routine.file
    let tokens = file.source.tokens
    for index in range where index < tokens.count && tokens[index].isWord {
      guard let choices = named[tokens[index].text], !file.declaresOrLabels(index) else { continue }
      let callees = meanings(of: Reference(file: file, token: index), among: choices)
      let assigned = file.assignedValue(after: index)
      var found: StorageEffects = []
      for callee in callees {
        found.formUnion(assigned == nil ? effects[callee] : setterEffects[callee])
      }
      if assigned == "nil" || assigned == "", found.contains(.writesElsewhere) {
        found.insert(.deletesElsewhere)
      }
      guard found.overlaps(kept) else { continue }
      var use = uses[index] ?? Use(token: index, effects: [])
      // The project's own code says more than a guess from its name.
      if use.callees.isEmpty { use.effects = [] }
      use.effects.formUnion(found.intersection(kept))
      use.callees += callees.filter { !use.callees.contains($0) }
      uses[index] = use
    }
    return uses
  }

  private func meanings(of reference: Reference, among choices: [Int]) -> [Int] {
    let routines = code.routines
    let fitting = choices.filter { routines[$0].accepts(reference) }
    if reference.name.first?.isUppercase == true, fitting.allSatisfy({ routines[$0].isInitializer })
    {
      return reference.arguments == nil ? [] : fitting
    }
    guard !fitting.isEmpty else { return [] }
    var fuel = 40
    guard let symbol = code.project.symbol(for: reference, fuel: &fuel) else {
      // With a receiver of unknown type, only a name that few others would have can be trusted.
      return reference.base != nil && reference.name.utf8.count >= 10 ? fitting : []
    }
    guard symbol.declaration.scope == nil else { return [] }
    let meant = indices[Key(file: ObjectIdentifier(symbol.file), token: symbol.declaration.token)]
    guard let owner = symbol.declaration.owners.last else { return fitting.filter { $0 == meant } }
    // Overloads, overrides and the witnesses of a protocol's requirement.
    return fitting.filter { choice in
      routines[choice].owners.last.map { code.project.lineage(of: $0).contains(owner) } ?? false
    }
  }
}
