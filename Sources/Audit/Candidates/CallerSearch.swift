import SourceIndex
import SourceLexer

/// Follows a routine's callers outwards, to see whether iOS can run it with no user there.
///
/// It goes by names, so it can miss a way in. That is why a "no" never lets a finding pass.
struct CallerSearch {
  private struct Mention {
    let caller: Int
    let token: Int
  }

  /// The ends of the names of the types that SwiftUI and UIKit show.
  private static let screenSuffixes: [String] = [
    "View", "ViewModifier", "Representable", "ViewController", "NavigationController",
    "TabBarController", "HostingController", "Cell",
  ]
  /// As in the names of delegate methods and of notifications, in lower case.
  private static let eventsAfterUnlock: [String] = [
    "didbecomeactive", "willenterforeground", "protecteddatadidbecomeavailable",
  ]
  /// Code that comes after one of these most likely waits for a user or for the unlock.
  private static let systemGates: Set<String> = ["evaluatePolicy", "isProtectedDataAvailable"]
  private static let delegateMethods: Set<String> = ["application", "scene"]
  /// Conforming to these gives the system no reason to call a type's other members.
  private static let inertParents: Set<String> = [
    "ObservableObject", "Observable", "NSObject", "AnyObject", "Sendable", "Identifiable",
    "Equatable", "Hashable", "Error", "CaseIterable", "String", "Int",
  ]
  private static let exposing: Set<String> = ["@objc", "@_cdecl", "override"]

  private let code: CodeBase
  private var mentions: [String: [Mention]] = [:]
  /// The system's gates, and the project's functions and properties that use one.
  private var gates: Set<String> = Self.systemGates
  private var routines: [Routine] { code.routines }

  init(_ code: CodeBase) {
    self.code = code
    for (index, routine) in code.routines.enumerated() {
      let file = routine.file
      for token in routine.tokens where file[token].isWord && !file.declaresOrLabels(token) {
        mentions[file[token].text, default: []].append(Mention(caller: index, token: token))
      }
    }
    // A name such as `init` or `application` would make a gate of nearly every call.
    let users = Self.systemGates.flatMap { mentions[$0, default: []] }.map { routines[$0.caller] }
    gates.formUnion(Set(users.map(\.name)).subtracting(Self.delegateMethods.union(["init"])))
  }

  /// False if every way to the routine that can be seen leads through a screen or a gate.
  func mayRunUnattended(_ routine: Int) -> Bool {
    // A library's callers are out of sight, and most call it at launch.
    guard code.isWholeApp else { return true }
    var seen: Set<Int> = [routine]
    var pending = [routine]
    while let index = pending.popLast() {
      guard !needsUser(routines[index]) else { continue }
      let uses = uses(of: routines[index]).filter { $0.caller != index }
      if isCalledBySystem(routines[index], hasUses: !uses.isEmpty) { return true }
      let callers = uses.filter { !followsGate($0) }.map(\.caller)
      pending += callers.filter { seen.insert($0).inserted }
    }
    return false
  }

  private func needsUser(_ routine: Routine) -> Bool {
    let isAfterUnlock = Self.namesEventAfterUnlock(routine.name)
    // SwiftUI makes such an object only when a view first asks for it.
    if isAfterUnlock || routine.modifiers.contains("@StateObject") { return true }
    let parents = foreignParents(of: routine)
    if routine.name == "body", !parents.isDisjoint(with: ["App", "Scene"]) {
      return !routine.file[routine.body].words.contains("backgroundTask")
    }
    // UIKit apps often make their first view controller during the launch.
    let mayRunAtLaunch = routine.isStatic || (routine.runsAtInit && !parents.contains("View"))
    return !mayRunAtLaunch && parents.contains { Self.screenSuffixes.contains(where: $0.hasSuffix) }
  }

  private func isCalledBySystem(_ routine: Routine, hasUses: Bool) -> Bool {
    guard let owner = routine.owners.last else { return routine.modifiers.contains("@_cdecl") }
    let ownerModifiers = code.type(named: owner, near: routine.symbol)?.modifiers ?? []
    if !ownerModifiers.isDisjoint(with: CodeBase.entryAttributes) {
      if routine.runsAtInit || ["main", "body"].contains(routine.name) { return true }
    }
    let parents = foreignParents(of: routine).subtracting(Self.inertParents)
    // A type that only a storyboard or a property list names.
    if routine.runsAtInit { return !hasUses && !parents.isEmpty }
    if !routine.modifiers.isDisjoint(with: Self.exposing) { return true }
    if ownerModifiers.contains("@objcMembers") { return true }
    if Self.delegateMethods.contains(routine.name), !routine.isProperty { return true }
    return !hasUses && !routine.isPrivate && !parents.isEmpty
  }

  /// What its type inherits from or extends that the project does not declare.
  private func foreignParents(of routine: Routine) -> Set<String> {
    let lineage = routine.owners.last.map(code.project.lineage) ?? []
    return lineage.filter { (code.type(named: $0)?.kind ?? .typeExtension) == .typeExtension }
  }

  private func uses(of routine: Routine) -> [Mention] {
    let named = routine.isInitializer ? [] : mentions[routine.name, default: []]
    guard routine.runsAtInit, let owner = routine.owners.last else {
      return named.filter { mayMean($0, routine) }
    }
    let types = [owner] + code.conformers(of: owner).map(\.outline.name)
    let fromInside = ["Self", "init"].flatMap { mentions[$0, default: []] }.filter {
      routines[$0.caller].owners.last.map(types.contains) == true
    }
    return (types.flatMap { mentions[$0, default: []] } + fromInside).filter(makesInstance)
  }

  private func makesInstance(_ mention: Mention) -> Bool {
    let file = routines[mention.caller].file
    let next = (1...3).map { file[mention.token + $0].text }
    return ["(", "<"].contains(next[0]) || next.starts(with: [".", "init"])
      || next.starts(with: [".", "self"]) || next == ["=", ".", "init"]
  }

  private func mayMean(_ mention: Mention, _ routine: Routine) -> Bool {
    let reference = Reference(file: routines[mention.caller].file, token: mention.token)
    guard reference.arguments == nil || routine.accepts(reference) else { return false }
    var fuel = 40
    if let symbol = code.project.symbol(for: reference, fuel: &fuel) {
      return symbol.declaration.scope == nil
        && areRelated(symbol.declaration.owners.last, routine.owners.last)
    }
    fuel = 40
    let receiver = reference.base.flatMap { code.project.typeName(of: $0, fuel: &fuel) }
    return receiver == nil || areRelated(receiver, routine.owners.last)
  }

  private func areRelated(_ first: String?, _ second: String?) -> Bool {
    guard let first, let second else { return first == second }
    return code.project.lineage(of: first).contains(second)
      || code.project.lineage(of: second).contains(first)
  }

  private func followsGate(_ mention: Mention) -> Bool {
    let caller = routines[mention.caller]
    let earlier = caller.file[caller.tokens.lowerBound..<mention.token]
    return earlier.words.contains(where: gates.contains) || isInObserver(mention)
  }

  /// Whether it is in the closure of a call that names a notification which follows the unlock.
  private func isInObserver(_ mention: Mention) -> Bool {
    let file = routines[mention.caller].file
    let start = routines[mention.caller].tokens.lowerBound
    let braces = sequence(first: mention.token, next: file.block).dropFirst().prefix { $0 > start }
    return braces.contains { brace in
      guard file[brace - 1].text == ")" else { return false }
      let arguments = file[min(brace, file.source.partner(of: brace - 1))..<brace]
      return arguments.words.contains(where: Self.namesEventAfterUnlock)
    }
  }

  private static func namesEventAfterUnlock(_ word: String) -> Bool {
    eventsAfterUnlock.contains(where: word.lowercased().contains)
  }
}
