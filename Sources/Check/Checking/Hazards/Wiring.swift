import Basics
import Declarations
import Probes
import SyntaxFacts

/// What decides which tap comes to a removal or a save, and for which row. Screens are not run, so only a
/// change in this shows that the same call may now be made by mistake.
struct Wiring {
  enum Risk: Hashable {
    /// The app's own code takes it with other actions, or uses it twice. The hash is of those uses.
    case helper(name: String, hash: UInt64)
    /// It finds its row by position, and does not use this name, which the rows are drawn from.
    case otherRows(String)
    /// SwiftUI sends a tap on a list's row to every button in it that has no style.
    case sharedRow
    /// It saves, and nothing on its way asks whether there is anything to save.
    case unguardedSave

    var phrase: String {
      switch self {
      case .helper(let name, _): "is now handed to '\(name)' in another way"
      case .otherRows(let name): "finds its row by position, but not in '\(name)', which is shown"
      case .sharedRow: "now shares a list's row with another button, and one tap fires both"
      case .unguardedSave: "no longer asks whether the value is empty"
      }
    }
  }

  private static let stacks: Set<String> = ["HStack", "VStack", "ZStack"]
  private static let rowGroups: Set<String> = stacks.union(["Section", "ForEach", "Group"])
  private static let guards: Set<String> = ["disabled", "isEmpty", "count"]
  private static let orderKeepers: Set<String> = ["Array", "enumerated", "indices", "count"]

  private let access: Access
  private let storage: StorageCode

  private var entity: Entity { access.caller }
  private var offset: Int { access.range.lowerBound }

  init(of access: Access, in storage: StorageCode) {
    self.access = access
    self.storage = storage
  }

  var otherTaps: [Risk] {
    let screens = storage.graph.descendants(of: access.callees).filter {
      $0.owner.map(storage.catalog.descendsFromUI) == true
    }
    let later = screens.sorted { $0.title < $1.title }.flatMap(storage.graph.accesses(in:))
    let way = [access] + later.filter { $0.effects.overlaps(.changes) }
    return way.flatMap { Wiring(of: $0, in: storage).helpers } + (sharesRow ? [.sharedRow] : [])
  }

  var emptySaves: [Risk] {
    let beneath = storage.graph.descendants(of: access.callees).filter {
      !storage.wrappers.isWrapper($0)
    }
    let conditions = access.mention.map(entity.conditions(around:)) ?? []
    let around = (chainsAround + conditions.flatMap(\.references)).flatMap(\.links).map(\.name)
    let isGuarded = !Self.guards.isDisjoint(with: around + beneath.flatMap(\.mentionedNames))
    return isGuarded ? [] : [.unguardedSave]
  }

  private var chainsAround: [NameChain] {
    guard let mention = access.mention else { return [] }
    return (mention.enclosing + [mention.statement]).flatMap(\.references)
  }

  private var helpers: [Risk] {
    guard access.isHandedOver else { return [] }
    return chainsAround.flatMap { chain in
      storage.resolver.resolve(chain, in: entity).compactMap { step in
        let arguments = chain.spans?[step.index].arguments ?? []
        guard let index = arguments.firstIndex(where: { $0.contains(offset) }) else { return nil }
        return risk(ofHandingTo: step, at: index)
      }
    }
  }

  private func risk(ofHandingTo step: ResolvedLink, at index: Int) -> Risk? {
    let helpers = step.targets.filter { !$0.file.isDependency }
    let uses = helpers.flatMap(usesOfActions(in:))
    guard uses.count > 1 else { return nil }
    // One action cannot be mistaken for another, and can only be given to more controls.
    let isAlone = Set(uses.map(\.1.chain.links.first?.name)).count == 1
    guard !isAlone else { return .helper(name: step.link.name, hash: UInt64(uses.count)) }
    var hash = StableHash()
    hash.add("\(index) \(step.link.labels?[index] ?? "")".utf8)
    for (user, mention) in uses { hash.add(storage.fingerprints.hash(around: mention, in: user)) }
    return .helper(name: step.link.name, hash: hash.value)
  }

  /// Where a function uses the closures that it is given, or a type those that it keeps.
  private func usesOfActions(in helper: Entity) -> [(Entity, Mention)] {
    let isAction = { (type: WrittenType?) in type?.isFunction == true }
    guard helper.isNominal else {
      let actions = helper.detail.parameters.filter { isAction($0.type) }.map(\.offset)
      return helper.mentions.filter { $0.chain.declaredAt.map(actions.contains) == true }
        .map { (helper, $0) }
    }
    let members = storage.catalog.members(ofType: helper.path)
    let actions = members.filter { $0.isInstanceStorage && isAction($0.detail.result) }.map(\.name)
    return members.filter { $0.kind != .initializer }.flatMap { member in
      member.mentions.filter { $0.chain.links.first.map { actions.contains($0.name) } == true }
        .map { (member, $0) }
    }
  }

  var otherRows: [Risk] {
    guard let (shown, handler) = rowsOfList ?? rowsOfTable else { return [] }
    let beneath = storage.graph.descendants(of: access.callees).flatMap(\.mentionedNames)
    let used = Set(names(in: handler) + beneath).union(Self.orderKeepers)
    return shown.filter { !used.contains($0) }.suffix(1).map(Risk.otherRows)
  }

  /// The names in a `ForEach`'s data, and the code that its `onDelete` is given.
  private var rowsOfList: (shown: [String], handler: Range<Int>)? {
    guard let deletion = access.mention?.takers.last(where: { $0.link.name == "onDelete" }),
      let list = chainsAround.first(where: { chain in
        chain.links.first?.name == "ForEach"
          && chain.spans?.contains { $0.name == deletion.span.name } == true
      }), let data = list.spans?.first?.arguments.first
    else { return nil }
    return (names(in: data), deletion.span.name.upperBound..<deletion.span.end)
  }

  /// The names that a table's cells are indexed from, and the method that is given an index path.
  private var rowsOfTable: (shown: [String], handler: Range<Int>)? {
    guard entity.detail.parameters.contains(where: { $0.type.name == "IndexPath" }) else {
      return nil
    }
    let makers = storage.catalog.members(ofType: entity.owner ?? "").filter { member in
      member.detail.parameters.contains { $0.label.hasPrefix("cellFor") }
    }
    let shown = makers.flatMap { $0.file.text(of: $0.range).matches(of: /(\w+)\[indexPath/) }
    return (shown.map { String($0.1) }, entity.range)
  }

  private func names(in range: Range<Int>) -> [String] {
    entity.mentions(in: range).flatMap(\.chain.links).map { String($0.name.trimmingPrefix("$")) }
  }

  private var sharesRow: Bool {
    let takers = access.mention?.takers ?? []
    guard let button = takers.lastIndex(where: { $0.link.name == "Button" }),
      let list = takers[..<button].lastIndex(where: { !Self.rowGroups.contains($0.link.name) }),
      ["List", "Form"].contains(takers[list].link.name),
      let row = takers[list..<button].first(where: { Self.stacks.contains($0.link.name) })?.span
    else { return false }
    let buttons = names(in: row.name.upperBound..<row.end).count { $0 == "Button" }
    return buttons > 1 && !entity.mentionedNames.contains("buttonStyle")
  }
}
