import Declarations
import Probes
import SyntaxFacts

/// The removals that are set off by an event which keydrill does not send, such as a link or a tap.
struct UnsentEvents {
  enum Event: Hashable {
    /// One that needs no user, by the modifier or the method that receives it.
    case system(String)
    case tap
  }

  struct Handler {
    let event: Event
    let access: Access

    /// Whether its button tells the user that something will be lost.
    var isDestructive: Bool {
      let button = access.mention?.takers.last { UnsentEvents.buttons.contains($0.link.name) }
      return button?.span.arguments.contains { access.caller.file.text(of: $0) == ".destructive" }
        == true
    }

    fileprivate var text: String { access.caller.file.text(of: access.range) }
  }

  private static let buttons: Set<String> = ["Button", "UIAction", "UIAlertAction", "onTapGesture"]

  private static let modifiers: Set<String> = [
    "onAppear", "task", "onDisappear", "onOpenURL", "onContinueUserActivity", "onReceive",
    "backgroundTask",
    "addObserver",
  ]
  private static let methods: Set<String> = [
    "viewDidLoad", "viewWillAppear", "viewDidAppear", "viewWillDisappear", "viewDidDisappear",
    "didReceiveMemoryWarning", "deinit",
    "userNotificationCenter",
  ]
  private static let delegates: Set<String> = [
    "UIApplicationDelegate", "UISceneDelegate", "UIWindowSceneDelegate",
  ]

  /// In calls.
  private static let furthestRemoval: Int = 4

  private let storage: StorageCode
  private(set) var handlers: [Handler] = []

  /// `entries` are what keydrill does call.
  init(in storage: StorageCode, besides entries: [Probe]) {
    self.storage = storage
    let sent = Set(entries.flatMap(\.accesses))
    let own = storage.graph.entities.filter { !$0.file.isDependency }
    handlers = own.flatMap(storage.graph.accesses(in:)).compactMap { access in
      guard access.effects.contains(.deletesFromKeychain), !sent.contains(access),
        let event = event(leadingTo: access), leadsToRemoval(access)
      else { return nil }
      return Handler(event: event, access: access)
    }
  }

  /// One that has only been moved or renamed leaves as many of its event as there were.
  func added(since old: UnsentEvents) -> [Handler] {
    handlers.filter { handler in
      let earlier = old.handlers.filter { $0.event == handler.event }
      guard handlers.count(where: { $0.event == handler.event }) > earlier.count else {
        return false
      }
      let twins = earlier.filter { $0.access.caller.title == handler.access.caller.title }
      guard handler.event == .tap else { return twins.isEmpty }
      // An app's first way to sign out is taken to be meant.
      return !earlier.isEmpty && !handler.isDestructive
        && !twins.contains { $0.text == handler.text }
    }
  }

  private func event(leadingTo access: Access) -> Event? {
    if let name = systemEvent(leadingTo: access) { return .system(name) }
    let isOfButton = access.mention?.takers.contains { Self.buttons.contains($0.link.name) } == true
    return isOfButton || access.caller.hasAttribute("IBAction") ? .tap : nil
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

  /// A save may delete first, and a request may sign out when it is refused. Neither is one for that.
  private func leadsToRemoval(_ access: Access, depth: Int = 0) -> Bool {
    guard access.effects.contains(.deletesFromKeychain), depth <= Self.furthestRemoval else {
      return false
    }
    if access.isAssignment {
      return access.mention?.chain.assignedValue.map(access.caller.file.text) == "nil"
    }
    if access.callees.allSatisfy(storage.wrappers.isWrapper) {
      let saver = depth == 0 ? access.effects : storage.graph.effects(of: access.holder)
      return !saver.contains(.writesKeychain)
    }
    let local = access.callees.filter { !$0.mentionedNames.contains("URLRequest") }
    return local.flatMap(storage.graph.accesses(in:)).contains {
      leadsToRemoval($0, depth: depth + 1)
    }
  }
}
