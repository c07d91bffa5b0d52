import Declarations
import SyntaxFacts

/// Writes what iOS calls when it starts an app, in its order, as one probe for each step.
package struct LaunchWriter {
  private static let mostScreens: Int = 8
  /// How many types above storage a screen's code may be. Every screen that loads is further up.
  private static let highestScreen: Int = 2
  static let unliftable: String = "fatalError(\"this code cannot be taken out of its view\")"
  static let scene: String = "KeydrillProbe.kept(UIWindowScene())"
  private static let containers: Set<String> = [
    "WindowGroup", "Group", "NavigationStack", "NavigationView",
  ]
  package static let appearances: Set<String> = ["task", "onAppear", "onChange"]
  private static let controllerCalls: [(title: String, arguments: String)] = [
    ("viewDidLoad()", ""), ("viewWillAppear(_:)", "false"), ("viewDidAppear(_:)", "false"),
  ]

  let code: StorageCode
  let writer: ExpressionWriter
  let types: EntryTypes
  var graph: StorageGraph { code.graph }
  var catalog: Catalog { code.catalog }

  package init(_ code: StorageCode) {
    self.code = code
    writer = ExpressionWriter(code)
    types = EntryTypes(code.catalog)
  }

  package var steps: [Probe] {
    guard !code.isLibrary else { return [setUp].compactMap(\.self) }
    let shared = "UIApplication.shared"
    let scene = Self.scene
    let starts = ["willFinishLaunchingWithOptions", "didFinishLaunchingWithOptions"].map {
      ("application(_:\($0):)", "\(shared), \($0): nil")
    }
    let connection =
      "\(scene), willConnectTo: UISceneSession(), options: UIScene.ConnectionOptions()"
    let foreground = calls(
      [("sceneWillEnterForeground(_:)", scene)], of: types.sceneDelegate, kind: .screen)
    let activation =
      types.sceneDelegate == nil
      ? calls([("applicationDidBecomeActive(_:)", shared)], of: types.delegate, kind: .screen)
      : calls([("sceneDidBecomeActive(_:)", scene)], of: types.sceneDelegate, kind: .screen)
    return [types.app.flatMap(making)].compactMap(\.self)
      + calls(
        starts + [("applicationDidFinishLaunching(_:)", shared)], of: types.delegate, kind: .launch)
      + calls(
        [("scene(_:willConnectTo:options:)", connection)], of: types.sceneDelegate, kind: .screen)
      + appBody + screens + foreground + [becomingActive].compactMap(\.self) + activation
  }

  /// The call with which an app starts a library: the simplest one that gives its statics a value.
  private var setUp: Probe? {
    let names = ["setup", "setUp", "initialize", "configure"]
    let named = names.flatMap {
      catalog.members[$0, default: []] + catalog.globals[$0, default: []]
    }
    let entries = named.filter { entity in
      entity.kind == .function && !entity.file.isDependency && entity.hasModifier("public")
        && entity.parent?.kind != .protocolType && assignsStatic(entity, depth: 2)
    }
    func needs(_ entity: Entity) -> Int {
      let required = entity.detail.parameters.filter { $0.defaultValue == nil }
      // A value of the library's own type might be taken from the very static that is to be set.
      return required.count + 10 * required.count { catalog.declares($0.type.name ?? "") }
    }
    return entries.sorted { needs($0) < needs($1) }.lazy.compactMap { entity -> Probe? in
      writer.refuel()
      let instance = entity.owner.flatMap {
        entity.has(.isStatic) ? nil : writer.instances(of: $0, named: "")
      }
      let required = entity.detail.parameters.filter { $0.defaultValue == nil }
      guard instance?.isEmpty != true,
        let list = writer.argumentLists(for: required, of: entity).first
      else { return nil }
      let name = instance.map { $0[0] + "." + entity.name } ?? writer.spelling(ofStatic: entity)
      return Probe(
        key: entity.title, kind: .screen, entity: entity, accesses: graph.accesses(in: entity),
        call: "\(name)(\(list))", outcome: .nothing)
    }.first
  }

  private func assignsStatic(_ entity: Entity, depth: Int) -> Bool {
    entity.mentions.contains { mention in
      let targets = code.resolver.resolve(mention.chain, in: entity).filter {
        $0.receiver != .unknown
      }.flatMap(\.targets)
      guard mention.chain.use != .assigned else {
        return targets.contains { $0.kind == .property && $0.has(.isStatic) }
      }
      return depth > 0
        && targets.contains { $0.kind == .function && assignsStatic($0, depth: depth - 1) }
    }
  }

  /// What iOS calls with no user there, and so perhaps on a locked device.
  package var backgroundEntries: [Probe] {
    let shared = "UIApplication.shared"
    let entries = [
      (
        "application(_:performFetchWithCompletionHandler:)",
        "\(shared), performFetchWithCompletionHandler: { _ in }"
      ),
      (
        "application(_:didReceiveRemoteNotification:fetchCompletionHandler:)",
        "\(shared), didReceiveRemoteNotification: [:], fetchCompletionHandler: { _ in }"
      ),
      (
        "application(_:didReceiveRemoteNotification:)",
        "\(shared), didReceiveRemoteNotification: [:]"
      ),
    ]
    return calls(entries, of: types.delegate, kind: .launch).filter { graph.contains($0.entity) }
  }

  /// The end of a launch, where code near storage may wait for a notification of it or ask for the state.
  private var becomingActive: Probe? {
    let names = [
      "didFinishLaunchingNotification", "willEnterForegroundNotification",
      "didBecomeActiveNotification", "applicationState",
    ]
    guard let entity = types.delegate ?? types.app,
      graph.entities.contains(where: { !$0.file.words.isDisjoint(with: names) })
    else { return nil }
    return Probe(
      key: "becomeActive", kind: .screen, entity: entity, accesses: [],
      call: "KeydrillLifeCycle.becomeActive()", outcome: .nothing)
  }

  /// The user's own launch, in place of all of those.
  package func step(running launch: String) -> Probe? {
    guard let entity = graph.entities.first else { return nil }
    let named = Set(launch.split { !$0.isLetter && !$0.isNumber && $0 != "_" }.map(String.init))
    let callees = graph.entities.filter {
      named.contains($0.kind == .initializer ? $0.ownerName ?? "" : $0.name)
    }
    return Probe(
      key: "--launch", kind: .launch, entity: callees.last ?? entity,
      accesses: callees.flatMap(graph.accesses(in:)), prelude: [launch], call: "()",
      outcome: .nothing)
  }

  func kept(_ type: Entity) -> String? {
    let isEntry = [types.app, types.delegate, types.sceneDelegate].contains(type)
    writer.refuel()
    let name = writer.spelling(ofType: type.path)
    let made = isEntry ? name + "()" : writer.newInstances(of: type.path, named: "", depth: 1).first
    return made.map { "var receiver: \(name) = try KeydrillProbe.kept(\($0))" }
  }

  private func making(_ app: Entity) -> Probe? {
    let makers = code.resolver.constructors(of: app.path, labels: [])
    guard let prelude = kept(app),
      let entity = makers.first(where: { $0.kind == .initializer }) ?? makers.first
    else { return nil }
    return Probe(
      key: "App.init", kind: .launch, entity: entity, accesses: makers.flatMap(graph.accesses(in:)),
      prelude: [prelude], call: "()", outcome: .nothing)
  }

  func calls(
    _ calls: [(title: String, arguments: String)], of type: Entity?, kind: Probe.Kind
  )
    -> [Probe]
  {
    guard let type, let prelude = kept(type) else { return [] }
    let members = ([type.path] + catalog.ancestors(of: type.path)).flatMap(catalog.members(ofType:))
    let made = code.resolver.constructors(of: type.path, labels: []).flatMap(graph.accesses(in:))
    let isEntry = type == types.delegate || type == types.sceneDelegate
    return calls.compactMap { title, arguments in
      guard let method = members.first(where: { $0.title.hasSuffix("." + title) }) else {
        return nil
      }
      let adoption =
        type == types.delegate
        ? ["UIApplication.shared.delegate = receiver as Any as? UIApplicationDelegate"] : []
      return Probe(
        key: isEntry ? title : method.title, kind: kind, entity: method,
        accesses: (graph.accesses(in: method) + made).filter { !$0.waitsForTap },
        prelude: [prelude] + adoption,
        call: "receiver.\(method.name)(\(arguments))", outcome: .nothing)
    }
  }

  /// What SwiftUI runs of the `App`: its objects, what its `body` asks for, and its tasks.
  private var appBody: [Probe] {
    guard let app = types.app, let prelude = kept(app) else { return [] }
    let members = catalog.members(ofType: app.path)
    let objects = members.filter { $0.hasAttribute("StateObject") && graph.contains($0) }.map {
      Probe(
        key: $0.title, kind: .screen, entity: $0, accesses: graph.accesses(in: $0),
        prelude: [prelude],
        call: "receiver." + $0.name, outcome: .returned)
    }
    guard let body = members.first(where: { $0.name == "body" }) else { return objects }
    let evaluated = graph.accesses(in: body).filter { $0.mention.map(isEvaluatedWithBody) == true }
    let asked = evaluated.compactMap { access -> Probe? in
      let scope = ExpressionWriter.Scope(
        entity: body, region: access.range, receiver: "receiver", mayInvent: false)
      guard
        let call = access.mention.flatMap({
          writer.lift($0.chain, through: access.linkIndex, in: scope)
        })
      else { return nil }
      return Probe(
        key: call, kind: .screen, entity: body, accesses: [access],
        prelude: call.contains("receiver") ? [prelude] : [], call: call, outcome: .returned)
    }
    return objects + asked + members.filter { !$0.isType }.flatMap(appearances)
  }

  /// Whether it is outside every closure but that of the window, and so is no button's action.
  private func isEvaluatedWithBody(_ mention: Mention) -> Bool {
    mention.closureTakers.map(\.link).allSatisfy {
      $0.labels?.last != "{" || Self.containers.contains($0.name)
    }
  }

  /// Whether the app shows this screen when it starts, with no choice of another.
  private func isFirstScreen(_ type: String) -> Bool {
    let starters = [types.app, types.delegate, types.sceneDelegate].compactMap(\.self?.path)
    let starts = [
      "body", "application(_:didFinishLaunchingWithOptions:)", "scene(_:willConnectTo:options:)",
    ]
    return code.resolver.constructions(of: type).contains { entity, mention in
      let shown = mention.statement.references.compactMap(\.links.first?.name).filter {
        catalog.declares($0) && catalog.descendsFromUI($0)
      }
      return entity.owner.map(starters.contains) == true
        && starts.contains(where: entity.title.hasSuffix)
        && shown.count == 1 && isEvaluatedWithBody(mention)
        && !mention.enclosing.flatMap(\.blocks).contains { $0.kind == .branch }
    }
  }

  /// The views and controllers that change what is stored when they appear.
  private var screens: [Probe] {
    let near = graph.entities.filter { entity in
      graph.height(of: entity) <= Self.highestScreen && entity.owner != types.app?.path
        && graph.effects(of: entity).overlaps(.changesKeychain)
        && entity.owner.map(catalog.descendsFromUI) == true
    }
    let found = near.flatMap { entity -> [Probe] in
      let own = Self.controllerCalls.filter { entity.title.hasSuffix("." + $0.title) }
      let all =
        calls(own, of: catalog.types[entity.owner ?? ""]?.first, kind: .screen)
        + appearances(in: entity)
      // One that saves a field may rely on an earlier one that has loaded it.
      guard let last = all.lastIndex(where: { $0.effects.overlaps(.changesKeychain) }) else {
        return []
      }
      return all[...last].filter { $0.effects.overlaps(.keychain) }
    }
    for screen in found { screen.isSideScreen = !isFirstScreen(screen.entity.owner ?? "") }
    return Array(found.prefix(Self.mostScreens))
  }

  /// Each `.onAppear` and `.onChange(initial: true)`, and then each `.task`.
  private func appearances(in entity: Entity) -> [Probe] {
    let actions = entity.mentions.flatMap { mention in
      zip(mention.chain.links, mention.chain.spans ?? []).filter {
        link, span in
        let initial = zip(link.labels ?? [], span.arguments).first { $0.0 == "initial" }?.1
        return link.name == "onChange"
          ? initial.map(entity.file.text) == "true" : Self.appearances.contains(link.name)
      }
      .compactMap { link, span in
        span.arguments.last.map {
          (statement: mention.statement, range: $0, turn: link.name == "task" ? 1 : 0)
        }
      }
    }
    let prelude = catalog.types[entity.owner ?? ""]?.first.flatMap(kept)
    let ordered = actions.sorted { ($0.turn, $0.range.lowerBound) < ($1.turn, $1.range.lowerBound) }
    return ordered.enumerated().compactMap { number, action in
      let (statement, range, _) = action
      let accesses = graph.accesses(in: entity).filter { range.contains($0.range.lowerBound) }
      let scope = ExpressionWriter.Scope(
        entity: entity, region: range, receiver: prelude.map { _ in "receiver" }, mayInvent: false)
      let block = statement.blocks.first { range.contains($0.range.lowerBound) }
      let lines =
        block.map { lift($0, keeping: accesses, in: scope) }
        ?? writer.lift(range, in: scope).map { [$0 + "()"] }
      guard let text = lines?.joined(separator: "\n") else { return nil }
      return Probe(
        key: "\(entity.title) \(number)", kind: .screen, entity: entity, accesses: accesses,
        prelude: text.contains("receiver") ? [prelude].compactMap(\.self) : [],
        call: Probe.call(running: text), outcome: .nothing)
    }
  }

  /// Without the statements that cannot be lifted, unless one of those uses storage or guards it.
  private func lift(
    _ block: StatementBlock, keeping accesses: [Access], in scope: ExpressionWriter.Scope
  )
    -> [String]
  {
    var lines: [String] = []
    for statement in block.statements {
      if let line = writer.lift(statement.range, in: scope) {
        lines.append(line)
      } else if statement.canExit
        || accesses.contains(where: { statement.range.overlaps($0.range) })
      {
        return [Self.unliftable]
      }
    }
    return lines
  }
}
