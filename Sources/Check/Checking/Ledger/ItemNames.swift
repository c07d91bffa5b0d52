import Basics
import Declarations
import Probes

/// How a version's callers spell the ids that keydrill has made up for its saves and reads.
///
/// A made-up id is the same in both versions, and so hides a caller that now passes another.
struct ItemNames {
  struct Use {
    let access: Access
    /// The callee, the parameter, the argument without the names of its locals, and the hashes of the code
    /// that spells it.
    let spelling: [String]

    var parameter: ArraySlice<String> { spelling.prefix(2) }
  }

  let uses: [Use]
  /// The declarations that were given no id, and so have spelled the name themselves.
  private let tried: Set<String>

  init(of version: ProvenVersion) {
    let code = version.code
    let readers = version.roles.secrets.flatMap(\.topReadings).map(\.call)
    let calls = (readers + version.roles.saves.compactMap(\.writer)).filter(\.probe.isDirect)
    tried = Set(calls.filter { $0 == $0.forSecondID }.map(\.probe.title))
    uses = calls.distinct(by: \.probe.entity).flatMap { call in
      let callee = call.probe.entity
      let ids = callee.detail.parameters.map(\.name).filter { call[$0] == .fixed(Call.firstID) }
      return code.graph.accesses(to: callee).flatMap { access -> [Use] in
        let parameters = access.link?.labels.map(callee.parameters(forLabels:)) ?? []
        return zip(parameters, access.span?.arguments ?? []).compactMap { parameter, range in
          guard let parameter, ids.contains(parameter.name) else { return nil }
          let words = Self.words(in: range, of: access.caller)
          let beneath = KeyTexts(in: range, of: access.caller, graph: code.graph).spellers
            .filter { !$0.isInstanceStorage }.map { "\(code.storage.fingerprints.hash(of: $0))" }
          return Use(
            access: access, spelling: [callee.title, parameter.label] + words + beneath.sorted())
        }
      }
    }
  }

  /// Those that take the place of one which the baseline had for the same parameter.
  func replacing(_ old: ItemNames) -> [Use] {
    let (before, now) = (Set(old.uses.map(\.spelling)), Set(uses.map(\.spelling)))
    let gone = Set(old.uses.filter { !now.contains($0.spelling) }.map(\.parameter))
    let shown = tried.intersection(old.tried)
    return uses.filter {
      !before.contains($0.spelling) && gone.contains($0.parameter)
        && !shown.contains($0.access.holder.title)
    }
  }

  /// Its literals and member names. A local that is constant stands for its value.
  private static func words(in range: Range<Int>, of entity: Entity) -> [String] {
    let chains = entity.mentions(in: range).map(\.chain).filter { $0.root != .text }
    let names = chains.flatMap { chain -> [String] in
      let members = chain.links.dropFirst().map(\.name)
      guard chain.root == .local else { return members.isEmpty ? chain.links.map(\.name) : members }
      let value = entity.local(startingChain: chain)?.value.flatMap {
        $0.upperBound <= range.lowerBound ? $0 : nil
      }
      return (value.map { words(in: $0, of: entity) } ?? []) + members
    }
    return names + entity.file.literals(in: range)
  }
}
