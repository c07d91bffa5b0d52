import Declarations
import SyntaxFacts

// Takes code out of its declaration, with the constants, locals and properties that it depends on.
extension ExpressionWriter {
  /// Where the code that is lifted stands.
  struct Scope {
    let entity: Entity
    /// Locals that are declared here are lifted along with it.
    var region: Range<Int>
    /// What stands for `self`, if anything does.
    var receiver: String?
    /// Whether a value that is known only at run time may be made up.
    var mayInvent: Bool = true
    /// Whether a local that is read from storage is read again, and not made up.
    var mayRead: Bool = false
    var depth: Int = 0
    /// Text in the place of some statements, or before them. In order, and none inside another.
    var edits: [(range: Range<Int>, text: String)] = []

    /// The source between two mentions.
    func text(of range: Range<Int>) -> String {
      var (text, copied) = ("", range.lowerBound)
      for edit in edits
      where edit.range.lowerBound >= copied && edit.range.upperBound <= range.upperBound {
        text += entity.file.text(of: copied..<edit.range.lowerBound) + edit.text
        copied = edit.range.upperBound
      }
      return text + entity.file.text(of: copied..<range.upperBound)
    }

    func entering(_ entity: Entity, at region: Range<Int>) -> Scope {
      Scope(
        entity: entity, region: region, receiver: receiver, mayInvent: mayInvent, mayRead: mayRead,
        depth: depth + 1)
    }
  }

  private static let deepestLift: Int = 10

  /// Nil if it needs something that cannot be had outside its declaration.
  func lift(_ range: Range<Int>, in scope: Scope, except outer: NameChain? = nil) -> String? {
    guard scope.depth <= Self.deepestLift else { return nil }
    let mentions = scope.entity.mentions(in: range).filter { mention in
      !(mention.chain.offset == outer?.offset && mention.chain.links == outer?.links)
    }.sorted { ($0.chain.offset, $1.range.upperBound) < ($1.chain.offset, $0.range.upperBound) }
    var text = ""
    var copied = range.lowerBound
    for mention in mentions where mention.chain.offset >= copied {
      guard !scope.edits.contains(where: { $0.range.contains(mention.chain.offset) }) else {
        continue
      }
      guard let (piece, end) = lift(mention, in: scope) else { return nil }
      text += scope.text(of: copied..<mention.chain.offset) + piece
      copied = min(end, range.upperBound)
    }
    return text + scope.text(of: copied..<range.upperBound)
  }

  /// A chain up to and including its link at `last`.
  func lift(_ chain: NameChain, through last: Int, in scope: Scope) -> String? {
    guard let spans = chain.spans else { return nil }
    let file = scope.entity.file
    let steps = resolver.resolve(chain, in: scope.entity)
    let made = steps.lazy.filter { $0.index <= last }.compactMap { self.product(of: $0, in: scope) }
      .first
    guard let head = made?.text ?? root(of: chain, in: scope) else { return nil }
    // A property that unwraps itself is used with no `?`.
    let isOptional = head.hasPrefix("Optional(") || head.hasSuffix("?)")
    var text = head + (isOptional && last > 0 && file.hasText(".", at: spans[0].end) ? "!" : "")
    var copied = made.map { spans[$0.index].end } ?? spans[0].name.upperBound
    for index in 0...last where index > made?.index ?? -1 {
      let parameters = self.parameters(
        of: steps.first { $0.index == index }, link: chain.links[index])
      for (position, range) in spans[index].arguments.enumerated() {
        let parameter = parameters.dropFirst(position).first.flatMap(\.self)
        guard let value = argument(range, for: parameter, in: scope) else { return nil }
        text += file.text(of: copied..<range.lowerBound) + value
        copied = range.upperBound
      }
    }
    return text + file.text(of: copied..<max(copied, spans[last].end))
  }

  /// What a factory makes, as the app has written it, so that its container is not needed.
  private func product(of step: ResolvedLink, in scope: Scope) -> (text: String, index: Int)? {
    guard step.link.labels != nil, let factory = step.targets.first,
      resolver.product(of: factory) != nil,
      let closure = factory.statements.flatMap(\.blocks).first(where: { $0.kind == .closure }),
      closure.statements.count == 1, let range = closure.statements.first?.range
    else { return nil }
    return lift(range, in: scope.entering(factory, at: range)).map { ("(\($0))", step.index) }
  }

  /// The app's own text where that is constant, and otherwise a made-up value of the same form.
  func argument(_ range: Range<Int>, for parameter: Wanted?, in scope: Scope) -> String? {
    var strict = scope
    strict.mayInvent = false
    let constant = lift(range, in: strict)
    if let constant, !scope.mayInvent || !code.isCostly(constant) { return constant }
    guard scope.mayInvent else { return nil }
    let whole = scope.entity.mentions.first { $0.range == range }?.chain
    let made = parameter.flatMap { wanted in
      let name = whole?.links.last?.name ?? wanted.name
      let choices = values(of: wanted.type, named: name, in: wanted.scope, depth: scope.depth / 2)
      return chosen(among: choices, of: wanted.type, in: wanted.scope)
    }
    let isBare =
      whole.map { $0.links.allSatisfy { $0.labels == nil } && !hasValue($0, in: scope) } == true
    if isBare, constant == nil, parameter?.isGeneric == false, let made { return made }
    let lifted = constant ?? lift(range, in: scope)
    let invented = made ?? (whole?.links.last).map { Hole.named($0.name) }
    // A value that takes much of the app to compute is some user's, unless it is a key.
    guard let lifted else { return invented }
    let isSpared =
      !scope.mayRead && code.isCostly(lifted) && !code.wrappers.isConstant(range, in: scope.entity)
    return isSpared ? invented ?? lifted : lifted
  }

  func lift(construction: Mention, of type: String, in entity: Entity, depth: Int) -> String? {
    let scope = Scope(entity: entity, region: construction.range, depth: 2 * depth)
    let chain = construction.chain
    guard let text = lift(chain, through: chain.links.count - 1, in: scope) else { return nil }
    let isFailable = catalog.members(ofType: type).contains {
      $0.detail.isFailable && $0.accepts(chain.links.last?.labels)
    }
    return (text.hasPrefix(".") ? spelling(ofType: type) + text : text) + (isFailable ? "!" : "")
  }

  /// What an argument is for.
  struct Wanted {
    let name: String
    let type: WrittenType
    let scope: Entity

    var isGeneric: Bool {
      type.name.map { $0 == "Any" || scope.detail.genericParameters.contains($0) } == true
    }
  }

  private func parameters(of step: ResolvedLink?, link: NameChain.Link) -> [Wanted?] {
    guard let step else { return [] }
    let callees = resolver.callees(of: step).filter { !$0.detail.parameters.isEmpty }
    let callee = callees.first { $0.detail.genericParameters.isEmpty } ?? callees.first
    if let callee {
      let parameters = link.labels.map(callee.parameters(forLabels:)) ?? callee.detail.parameters
      return parameters.map { $0.map { Wanted(name: $0.name, type: $0.type, scope: callee) } }
    }
    guard let target = step.targets.first else { return [] }
    if case .function(let types, _) = target.detail.result {
      return types.map { Wanted(name: link.name, type: $0, scope: target) }
    }
    return (link.labels ?? []).map { label in
      target.members.first { $0.isInstanceStorage && $0.name == label }.flatMap { property in
        type(ofProperty: property).map { Wanted(name: label, type: $0, scope: property) }
      }
    }
  }

  private func hasValue(_ chain: NameChain, in scope: Scope) -> Bool {
    chain.root == .local && chain.links.count == 1
      && (scope.entity.local(startingChain: chain)?.value != nil
        || chosenCall?.callee == scope.entity)
  }

  /// The text of a mention, and the offset at which what it replaces ends.
  private func lift(_ mention: Mention, in scope: Scope) -> (text: String, end: Int)? {
    let (chain, file) = (mention.chain, scope.entity.file)
    guard let spans = chain.spans else {
      let isType = chain.use == .type || chain.use == .cast
      let outer =
        isType ? resolver.resolve(chain, in: scope.entity).first?.targets.first?.owner : nil
      return (outer.map { spelling(ofType: $0) + "." } ?? "", chain.offset)
    }
    guard !spans.isEmpty else {
      let own = scope.receiver ?? ownInstance(in: scope)
      return (file.hasText("Self", at: chain.offset) ? scope.entity.owner : own).map {
        ($0, chain.offset + 4)
      }
    }
    var strict = scope
    strict.mayInvent = false
    let isInterpolated =
      file.lexed[file.tokens(in: mention.range).lowerBound - 1].kind == .interpolationStart
    let text =
      isInterpolated && scope.mayInvent && !hasValue(chain, in: scope)
      ? lift(chain, through: spans.count - 1, in: strict).flatMap { code.isCostly($0) ? nil : $0 }
        ?? Hole.named(chain.links[spans.count - 1].name)
      : lift(chain, through: spans.count - 1, in: scope)
    return text.map { ($0, mention.range.upperBound) }
  }

  /// What stands for a chain up to the end of its first name.
  private func root(of chain: NameChain, in scope: Scope) -> String? {
    guard let first = chain.spans?.first else { return nil }
    let written = scope.entity.file.text(of: chain.offset..<first.name.upperBound)
    switch chain.root {
    case .text: return written
    case .unknown:
      return lift(chain.offset..<first.name.upperBound, in: scope, except: chain)
    case .local:
      let isInside = chain.declaredAt.map(scope.region.contains) ?? isInClosure(chain, of: scope)
      return isInside
        ? written : local(starting: chain, in: scope) ?? text(starting: chain, in: scope)
    case .name, .enclosingType:
      let step = resolver.resolve(chain, in: scope.entity).first { $0.index == 0 }
      if chain.links[0].name == "init" { return scope.entity.owner.map { spelling(ofType: $0) } }
      guard let target = step?.targets.first else {
        guard chain.root == .enclosingType else { return written }
        return scope.receiver.map { $0 + "." + chain.links[0].name }
      }
      if target.isType { return spelling(ofType: target.path, module: target.file.module) }
      guard target.parent != nil, !target.has(.isStatic), target.kind != .enumCase else {
        return spelling(ofStatic: target)
      }
      return member(target, in: scope)
    }
  }

  /// Whether `$0` or the like is that of a closure which is lifted along with it.
  private func isInClosure(_ chain: NameChain, of scope: Scope) -> Bool {
    scope.entity.statements.flatMap(\.blocks).contains {
      $0.range.contains(chain.offset) && scope.region.contains($0.range.lowerBound)
    }
  }

  /// A local with no written type is text if what follows it is a member of text.
  private func text(starting chain: NameChain, in scope: Scope) -> String? {
    let members = ["utf8", "data", "lowercased", "uppercased", "trimmingCharacters"]
    guard scope.mayInvent, chain.links.count > 1, members.contains(chain.links[1].name),
      chain.links[1].name != "data" || chain.links[1].labels?.first == "using"
    else { return nil }
    let isUnwrapped = chain.spans.map { scope.entity.file.hasText("?", at: $0[0].end) } == true
    return isUnwrapped
      ? "Optional(\(Hole.named(chain.links[0].name)))" : Hole.named(chain.links[0].name)
  }

  private func member(_ target: Entity, in scope: Scope) -> String? {
    let boxes = ["State", "StateObject", "ObservedObject", "AppStorage", "Published"]
    let isInjected =
      target.has(.hasCustomAttribute) && !code.graph.contains(target)
      && !target.detail.attributes.contains { boxes.contains($0.typeName) }
    if let receiver = scope.receiver, !isInjected { return receiver + "." + target.name }
    guard target.kind == .property,
      !code.graph.contains(target) || target.has(.isStored) && !target.has(.hasCustomAttribute)
    else {
      return ownInstance(in: scope).map {
        $0 + (target.kind == .subscriptMember ? "" : "." + target.name)
      }
    }
    let type = type(ofProperty: target)
    // A new text field is empty.
    guard type?.name.map(catalog.descendsFromUI) != true else { return nil }
    if let (entity, range) = source(of: target),
      let value = lift(range, in: scope.entering(entity, at: range))
    {
      return typed(value, as: target.detail.result, in: target)
    }
    return type.flatMap { madeUp($0, named: target.name, in: target, for: scope) }
  }

  private func ownInstance(in scope: Scope) -> String? {
    let made = scope.entity.owner.flatMap {
      instances(of: $0, named: "", depth: scope.depth / 2 + 1).first
    }
    return made.flatMap { scope.mayInvent || Hole.names(in: $0).isEmpty ? $0 : nil }
  }

  /// The expression that gives a property its value, unless that is only what it starts with.
  private func source(of property: Entity) -> (Entity, Range<Int>)? {
    guard property.has(.isStored) else {
      let statements = property.detail.bodies.first?.statements ?? []
      guard statements.count == 1, let start = statements[0].expressionOffset else { return nil }
      return (property, start..<statements[0].range.upperBound)
    }
    if let value = property.detail.values.first?.range {
      // A user who has never chosen has the default.
      let isSavedNumber =
        property.hasAttribute("AppStorage") && Int(property.file.text(of: value)) != nil
      let isComputed = property.has(.computesValue) && property.file.text(of: value) != "Data()"
      let isFixed =
        property.file.hasText("let", at: property.detail.keywordOffset)
        || isComputed || isSavedNumber || !property.file.literals(in: value).isEmpty
      // A screen's state is the user's choice.
      let isChosen =
        property.has(.hasCustomAttribute)
        && type(ofProperty: property).map { isChoice($0, in: property) } == true
      return isFixed && !isChosen ? (property, value) : nil
    }
    let initializers = catalog.members(ofType: property.owner ?? "").filter {
      $0.kind == .initializer
    }
    return initializers.lazy.compactMap { initializer in
      initializer.mentions.map(\.chain)
        .first {
          $0.root != .local && $0.links.map(\.name) == [property.name] && $0.assignedValue != nil
        }?
        .assignedValue.map { (initializer, $0) }
    }.first
  }

  /// One of the app's stores is no invention, so it is had even where nothing may be made up.
  func madeUp(_ type: WrittenType, named name: String, in entity: Entity, for scope: Scope)
    -> String?
  {
    let choices = values(of: type, named: name, in: entity, depth: scope.depth / 2)
    // Of an enum's cases, one that holds a text can be traced.
    let traceable = scope.mayInvent ? choices.first { !Hole.names(in: $0).isEmpty } : nil
    guard let value = traceable ?? chosen(among: choices, of: type, in: entity) else { return nil }
    let path = catalog.typeName(type.name ?? "", from: entity.owner)
    let isOwnObject =
      catalog.declares(path) && !isData(path) && catalog.types[path]?.first?.kind != .enumeration
    let isSystemObject = ["UserDefaults", "FileManager", "Bundle", "JSONEncoder", "JSONDecoder"]
      .contains(path)
    guard scope.mayInvent || isSystemObject || (isOwnObject && Hole.names(in: value).isEmpty) else {
      return nil
    }
    guard case .optional = type else { return value }
    return "Optional(\(value))"
  }

  /// `.shared` and `.init()` need the type that their declaration gave them.
  func typed(_ value: String, as type: WrittenType?, in entity: Entity) -> String {
    guard let name = type?.name else { return "(\(value))" }
    let path = spelling(ofType: catalog.typeName(name, from: entity.owner))
    let text = value.hasPrefix(".") ? path + value : "(\(value))"
    guard case .optional = type else { return text }
    return "(\(text) as \(path)?)"
  }
}
