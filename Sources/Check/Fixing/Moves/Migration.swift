import Basics
import Checking
import DeviceModel
import Wire

/// The Swift of a type that carries values from their old places to their new ones.
struct Migration {
  /// From where it is called, with the modifier that allows that.
  enum Access: String {
    case file = "private "
    case module = ""
    case everywhere = "public "
  }

  /// The items of one service that move in the same way.
  private struct ItemMove: Hashable {
    let from: ItemQuery
    let to: ItemQuery
    let extras: ItemQuery
    var rule: AccountRule
    let method: MigrationHelper
    /// Whether the old item is in iCloud Keychain, where devices that have not updated need it.
    let keepsSource: Bool

    /// Whether each user has their own, so that the keychain must list them.
    var listsServers: Bool { from.entries.contains(ItemQuery.anyServer) }
  }

  private static let mostMovedTogether: Int = 3

  private var itemMoves: [ItemMove] = []
  private var plainMoves: [String] = []
  private var helpers: Set<MigrationHelper> = []

  /// Whether it leaves old copies, which a sign-out must then remove with `removeOrphans()`.
  var keepsSources: Bool { itemMoves.contains(where: \.keepsSource) }
  var usesKeychain: Bool { helpers.contains { $0 != .moveDefault } }

  /// Whether each use moves only its own item, since there are many that differ only in their account.
  var takesAccount: Bool {
    plainMoves.isEmpty && !keepsSources && itemMoves.distinct.count > Self.mostMovedTogether
      && itemMoves.distinct(by: Self.shape).count == 1
  }

  /// Gives false for a move that it cannot write for every user.
  ///
  /// `staying` are the accounts that the new code still keeps in the old service.
  mutating func add(_ move: Relocation, isConstant: (Spot, String) -> Bool, staying: [String])
    -> Bool
  {
    func isFixed(_ spot: Spot) -> Bool { spot.names.allSatisfy { isConstant(spot, $0) } }
    if case (.item(let old), .item(let new)) = (move.from, move.to) {
      let services = [move.from, move.to].allSatisfy { spot in
        [.service, .server].compactMap { spot.item?.name($0) }.allSatisfy { isConstant(spot, $0) }
      }
      let areConstant = isFixed(move.from) && isFixed(move.to)
      return (services || old.differsInDomainAlone(from: new))
        && add(
          from: old, to: new, of: move, areConstant: areConstant, onAnyServer: !services,
          staying: staying)
    }
    guard isFixed(move.from), isFixed(move.to) else { return false }
    switch (move.from, move.to) {
    case (.defaults(let oldKey, let oldSuite, _), .defaults(let key, let suite, _)):
      helpers.insert(.moveDefault)
      let (old, new) = (Self.defaults(oldSuite), Self.defaults(suite))
      plainMoves.append("move(\(oldKey.literal), in: \(old), to: \(key.literal), in: \(new))")
      return true
    case (_, .item(let item)): return add(from: move.from, to: item, of: move)
    default: return false
    }
  }

  func code(named name: String, access: Access) -> String {
    let entry = access == .everywhere ? "public static func " : "static func "
    var members: [String]
    if takesAccount, let move = itemMoves.first {
      let step = Self.move(
        move, from: move.from.naming(account: "account"), to: move.to.naming(account: "account"))
      members = [.block(entry + "run(for account: String) throws", [step])]
    } else {
      let steps = Self.statements(for: itemMoves, each: Self.move) + plainMoves.distinct
      members = [.block(entry + "run()" + (usesKeychain ? " throws" : ""), steps)]
    }
    if keepsSources {
      let removals = Self.statements(for: itemMoves.filter(\.keepsSource), each: Self.removal)
      members.append(
        "/// Old items stay in iCloud Keychain for devices that have not updated, until a sign-out.\n"
          + .block(entry + "removeOrphans() throws", removals))
    }
    let used = helpers.union(helpers.flatMap(\.needs))
    members += MigrationHelper.allCases.filter(used.contains).map(\.code)
    let comment = """
      /// Moves what earlier releases stored to where it is kept now. Once that is done it changes nothing,
      /// so it needs no flag, and a move that fails is tried again at the next use.

      """
    let head = access.rawValue + "enum " + name
    return comment + .block(head, [members.joined(separator: "\n\n")])
  }

  private mutating func add(
    from old: KeychainItem, to new: KeychainItem, of move: Relocation, areConstant: Bool,
    onAnyServer: Bool,
    staying: [String]
  ) -> Bool {
    let keepsSource = old.isSynchronizable && move.source != move.destination
    let isUpdate = old.itemClass == new.itemClass && !keepsSource
    let changesGroup = old.group != new.group
    let namesGroup = changesGroup || (!isUpdate && move.namesGroup)
    guard old.accessControl == new.accessControl, isUpdate || new.accessControl.isEmpty,
      var from = ItemQuery(old, beside: new, namesGroup: changesGroup),
      var to = ItemQuery(new, beside: old, namesGroup: namesGroup),
      var rule = AccountRule(
        from: old.name(.account) ?? "", to: new.name(.account) ?? "", areConstant: areConstant,
        staysInService: from == to)
    else { return false }
    if onAnyServer { (from, to) = (from.onAnyServer, to.onAnyServer) }
    if move.source == move.destination { from.add(old.accessibility) }
    if case .each(let conditions, let name) = rule {
      rule = .each(conditions: conditions + staying.map { "account != \($0.literal)" }, to: name)
    }
    let extras = ItemQuery.extras(of: new, beside: isUpdate ? old : nil)
    // An item that keeps its name can meet no duplicate, so its update needs only a check.
    let method: MigrationHelper =
      move.source == move.destination ? .check : isUpdate ? .update : .copy
    itemMoves.append(
      ItemMove(
        from: from, to: to, extras: extras, rule: rule, method: method, keepsSource: keepsSource))
    helpers.insert(method)
    if case .each = rule { helpers.insert(.names) }
    return true
  }

  private mutating func add(from source: Spot, to item: KeychainItem, of move: Relocation) -> Bool {
    guard item.accessControl.isEmpty,
      let query = ItemQuery(item, beside: nil, namesGroup: move.namesGroup)
    else { return false }
    let destination = query.naming(account: (item.name(.account) ?? "").literal)
    func store(_ data: String) -> String {
      """
      let item: [CFString: Any] = \(destination.code)
      try store(\(data), as: item, with: \(ItemQuery.extras(of: item, beside: nil).code))
      """
    }
    switch source {
    case .defaults(let key, let suite, let value):
      let defaults = suite == nil ? "UserDefaults.standard" : Self.defaults(suite) + "?"
      let isText = if case .string = value { true } else { false }
      let read = "\(defaults).\(isText ? "string" : "data")(forKey: \(key.literal))"
      let removal = "\(defaults).removeObject(forKey: \(key.literal))"
      plainMoves.append(
        .block("if let old = \(read)", [store(isText ? "Data(old.utf8)" : "old"), removal]))
    case .file(let file):
      let head = """
        if let file = \(Self.url(of: file)),
            FileManager.default.fileExists(atPath: file.path)
        """
      let removal = "try FileManager.default.removeItem(at: file)"
      plainMoves.append(.block(head, [store("Data(contentsOf: file)"), removal]))
    case .item: return false
    }
    helpers.insert(.store)
    return true
  }

  /// The same for the moves that one loop can make.
  private static func shape(_ move: ItemMove) -> ItemMove {
    guard case .one(let old, let new) = move.rule, old == new else { return move }
    var shape = move
    shape.rule = .one(from: "", to: "")
    return shape
  }

  /// `step` is given the queries for the old item and the new one.
  private static func statements(
    for all: [ItemMove], each step: (ItemMove, ItemQuery, ItemQuery) -> String
  ) -> [String] {
    all.distinct(by: shape).map { move in
      func statement(from old: String, to new: String) -> String {
        step(move, move.from.naming(account: old), move.to.naming(account: new))
      }
      let alike = all.distinct.filter { shape($0) == shape(move) }
      switch move.rule {
      case .one(let old, let new) where alike.count == 1:
        return statement(from: old, to: new)
      case .one:
        let names = alike.compactMap { if case .one(let name, _) = $0.rule { name } else { nil } }
        let list = "[\n" + names.sorted().map { $0.indented + ",\n" }.joined() + "]"
        return .block("for account in \(list)", [statement(from: "account", to: "account")])
      case .each(let conditions, let name):
        let filter = conditions.isEmpty ? "" : " where " + conditions.joined(separator: " && ")
        let head = "for account in try names(kSecAttrAccount, in: \(move.from.code))" + filter
        let accounts = String.block(head, [statement(from: "account", to: name)])
        guard move.listsServers else { return accounts }
        let all = move.from.subtracting(ItemQuery([ItemQuery.anyServer]))
        return .block("for server in try names(kSecAttrServer, in: \(all.code))", [accounts])
      }
    }
  }

  private static func removal(_: ItemMove, from source: ItemQuery, to destination: ItemQuery)
    -> String
  {
    .block("if try value(of: \(destination.code)) == nil", ["try remove(\(source.code))"])
  }

  private static func move(_ move: ItemMove, from source: ItemQuery, to destination: ItemQuery)
    -> String
  {
    guard move.method != .copy else {
      let copy = "try copy(\(source.code), to: \(destination.code), with: \(move.extras.code))"
      return move.keepsSource ? copy : .block("if " + copy, ["try remove(\(source.code))"])
    }
    let changes = ItemQuery(destination.subtracting(source).entries + move.extras.entries)
    guard move.method == .check else { return "try update(\(source.code), to: \(changes.code))" }
    return
      "try check(SecItemUpdate(\(source.code) as CFDictionary, \(changes.code) as CFDictionary))"
  }

  private static func defaults(_ suite: String?) -> String {
    suite.map { "UserDefaults(suiteName: \($0.literal))" } ?? ".standard"
  }

  /// An optional `URL`.
  private static func url(of file: FilePath) -> String {
    let manager = "FileManager.default"
    if let group = file.group {
      let container = "containerURL(forSecurityApplicationGroupIdentifier: \(group.literal))"
      return "\(manager).\(container)?.appendingPathComponent(\(file.path.literal))"
    }
    let folders = [
      ("Documents/", "documentDirectory"), ("Library/Caches/", "cachesDirectory"),
      ("Library/Application Support/", "applicationSupportDirectory"),
      ("Library/", "libraryDirectory"),
    ]
    guard let (prefix, name) = folders.first(where: { file.path.hasPrefix($0.0) }) else {
      return
        "URL(string: \(file.path.literal), relativeTo: URL(fileURLWithPath: NSHomeDirectory()))"
    }
    let rest = String(file.path.dropFirst(prefix.count))
    return
      "\(manager).urls(for: .\(name), in: .userDomainMask).first?.appendingPathComponent(\(rest.literal))"
  }
}

extension KeychainItem {
  /// Its security domain then picks out the items to move, whatever their server.
  fileprivate func differsInDomainAlone(from other: KeychainItem) -> Bool {
    let domain = name(.securityDomain) ?? ""
    return !domain.isEmpty && domain != other.name(.securityDomain)
      && name(.server) == other.name(.server) && itemClass == other.itemClass
  }
}

extension Relocation {
  /// Whether the new code keeps it outside the group that an item gets by default.
  fileprivate var namesGroup: Bool { to.item?.group != loss.new?.client.groups.first }
}
