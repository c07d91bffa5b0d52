import Basics
import Declarations
import Probes
import SyntaxFacts

/// The changes to secrets that are set off by an event which keydrill does not send, such as a link
/// or a tap.
struct UnsentEvents {
  enum Event: Hashable {
    /// One that needs no user, by the modifier or the method that receives it.
    case system(String)
    case tap
  }

  struct Handler {
    let event: Event
    let access: Access
    /// Those at which it removes or replaces a value.
    let sites: [Access]
    /// The ways in which it may be set off by mistake.
    var risks: [Wiring.Risk] = []

    var removes: Bool { sites.contains { !$0.effects.contains(.writesKeychain) } }

    /// The same in two versions while it is not moved, and leads to the same code.
    var key: String {
      let call = access.caller.file.text(of: access.range).filter { !$0.isWhitespace }
      let ends = sites.map(\.holder.title).sorted()
      return (["\(event)", access.caller.title, call] + ends).joined(separator: " ")
    }

    /// The texts that its control shows, or the name of the control that it is added to.
    var titles: [String] {
      guard let mention = access.mention, let control = mention.takers.last else { return [] }
      guard control.link.name != "addTarget" else {
        return mention.statement.references.first?.links.dropLast().map(\.name) ?? []
      }
      let arguments = control.span.arguments.filter { !$0.contains(access.range.lowerBound) }
      return arguments.flatMap(access.caller.file.literals(in:))
    }

    /// Whether its control tells the user that it signs them out. Any other title says too little.
    var offersSignOut: Bool {
      let file = access.caller.file
      let titles = (access.mention?.takers.flatMap(\.span.arguments) ?? []).filter {
        !$0.contains(access.range.lowerBound)
      }
      return event == .tap
        && titles.contains { file.text(of: $0).contains(/(?i)(sign|log)[ _-]?(out|off)/) }
    }
  }

  private static let buttons: Set<String> = ["Button", "onTapGesture"]
  private static let modifiers: Set<String> = [
    "onAppear", "task", "onDisappear", "onOpenURL", "onContinueUserActivity", "onReceive",
    "backgroundTask", "addObserver",
  ]
  private static let methods: Set<String> = [
    "viewDidLoad", "viewWillAppear", "viewDidAppear", "viewWillDisappear", "viewDidDisappear",
    "didReceiveMemoryWarning", "deinit", "userNotificationCenter",
  ]
  private static let delegates: Set<String> = [
    "UIApplicationDelegate", "UISceneDelegate", "UIWindowSceneDelegate",
  ]

  private let storage: StorageCode
  private(set) var handlers: [Handler] = []
  /// The calls of the app's own code that removes a secret and saves none.
  private(set) var removals: [Access] = []

  /// `entries` are what keydrill does call.
  init(in storage: StorageCode, besides entries: [Probe]) {
    self.storage = storage
    let sent = Set(entries.flatMap(\.accesses))
    let own = storage.graph.entities.filter { !$0.file.isDependency }.flatMap(
      storage.graph.accesses(in:))
    removals = own.filter { access in
      access.effects.contains(.deletesFromKeychain) && !access.effects.contains(.writesKeychain)
        && !storage.wrappers.isSite(access) && !changes(beneath: access).isEmpty
    }
    handlers = own.compactMap { access -> Handler? in
      guard access.effects.overlaps(.changes), !sent.contains(access),
        let event = event(leadingTo: access)
      else { return nil }
      let sites = changes(beneath: access)
      guard !sites.isEmpty else { return nil }
      var handler = Handler(event: event, access: access, sites: sites)
      handler.risks = risks(of: handler)
      return handler
    }
  }

  private func risks(of handler: Handler) -> [Wiring.Risk] {
    let wiring = Wiring(of: handler.access, in: storage)
    // A row can also go by a save of the list without it.
    return wiring.otherRows + (handler.removes ? wiring.otherTaps : wiring.emptySaves)
  }

  /// How many handlers save only once they have asked whether there is a value.
  var guardedSaves: Int { handlers.count { !$0.removes && !$0.risks.contains(.unguardedSave) } }

  func handlers(notIn other: UnsentEvents) -> [Handler] {
    var keys = other.handlers.map(\.key)
    return handlers.filter { !keys.strike($0.key) }
  }

  private func event(leadingTo access: Access) -> Event? {
    if access.waitsForTap { return .tap }
    if let name = systemEvent(leadingTo: access) { return .system(name) }
    let takers = access.mention?.takers.map(\.link.name) ?? []
    if takers.contains(where: Self.buttons.contains) { return .tap }
    let holder = access.holder
    if holder.isView {
      return takers.isEmpty || access.callees.contains(where: \.isView) ? nil : .tap
    }
    // Whatever calls it is out of sight. A library's callers answer for themselves.
    let isOfScreen = holder.owner.map(storage.catalog.descendsFromUI) == true
    let mayRemove =
      !storage.isLibrary && !storage.graph.effects(of: holder).contains(.writesKeychain)
      && holder.detail.parameters.isEmpty
    let isEntry = storage.graph.accesses(to: holder).isEmpty && !storage.wrappers.isWrapper(holder)
    return (isOfScreen || mayRemove) && isEntry && storage.callers.isCalled(holder) ? .tap : nil
  }

  private func systemEvent(leadingTo access: Access) -> String? {
    let entity = access.caller
    let closures = access.mention?.closureTakers.map(\.link.name) ?? []
    if let modifier = closures.first(where: Self.modifiers.contains) { return modifier }
    if Self.methods.contains(entity.name) { return entity.name }
    if isObserver(entity) { return "addObserver" }
    let isOfDelegate = !Self.delegates.isDisjoint(
      with: storage.catalog.ancestors(of: entity.owner ?? ""))
    guard isOfDelegate, ["application", "scene"].contains(where: entity.name.hasPrefix) else {
      return nil
    }
    return entity.title.split(separator: ".").last.map(String.init)
  }

  /// Whether its type names it in a `#selector` for a notification.
  private func isObserver(_ method: Entity) -> Bool {
    guard method.hasAttribute("objc") else { return false }
    return storage.catalog.members(ofType: method.owner ?? "").contains { member in
      member.mentions.contains { mention in
        mention.chain.links.last?.name == "addObserver"
          && member.file.lexed.tokens[member.file.tokens(in: mention.range)].contains {
            $0.text == method.name
          }
      }
    }
  }

  private func changes(beneath access: Access) -> [Access] {
    var seen: Set<Entity> = []
    return changes(beneath: access, followsReply: false, seen: &seen)
  }

  /// A request may sign out when it is refused, and what a server has given is meant to be saved.
  private func changes(beneath access: Access, followsReply: Bool, seen: inout Set<Entity>)
    -> [Access]
  {
    guard access.effects.overlaps(.changes) else { return [] }
    let followsReply = followsReply || access.followsReply
    if storage.wrappers.isSite(access) {
      let isOfSecret = [storage.sites, storage.sweeps, storage.movedSites].contains {
        $0.contains(access)
      }
      return isOfSecret && (!followsReply || isRemoval(access)) ? [access] : []
    }
    // What gives a value writes only to move it or to make it, and is drilled as a reader.
    let isRead =
      access.effects.overlaps(.reads) && access.mention?.chain.use == .read
      && access.callees.allSatisfy { !$0.has(.returnsNothing) && $0.kind == .property }
    guard !isRead else { return [] }
    let local = access.callees.filter {
      !$0.mentionedNames.contains("URLRequest") && seen.insert($0).inserted
    }
    return local.flatMap(storage.graph.accesses(in:)).flatMap {
      changes(beneath: $0, followsReply: followsReply, seen: &seen)
    }
  }

  /// A save may delete first.
  private func isRemoval(_ site: Access) -> Bool {
    guard !site.isAssignment else {
      return site.mention?.chain.assignedValue.map(site.caller.file.text) == "nil"
    }
    return site.effects.contains(.deletesFromKeychain)
      && !storage.graph.effects(of: site.holder).contains(.writesKeychain)
  }
}
