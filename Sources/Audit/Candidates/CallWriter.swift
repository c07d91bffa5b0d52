import SourceIndex
import SourceLexer

/// Makes the receiver and the arguments that a call needs, from what the project declares.
struct CallWriter {
  /// A value of this type cannot be made.
  struct Unmakeable: Error { var type: String }

  private static let deepestNesting: Int = 4
  private static let testDoubles: [String] = [
    "Mock", "Fake", "Stub", "Preview", "Memory", "Dummy", "Test", "Noop",
  ]
  private static let usualInstances: [String] = [
    "shared", "default", "standard", "current", "live", "main", "instance",
  ]
  private static let systemValues: [String: String] = [
    "Bool": "false", "Int": "0", "Int64": "0", "UInt": "0", "Double": "0", "TimeInterval": "0",
    "Data": "Data()", "Date": "Date()", "UserDefaults": "UserDefaults.standard",
    "FileManager": "FileManager.default", "Bundle": "Bundle.main",
    "NotificationCenter": "NotificationCenter.default", "DispatchQueue": "DispatchQueue.main",
    "UIApplication": "UIApplication.shared", "JSONDecoder": "JSONDecoder()",
    "JSONEncoder": "JSONEncoder()", "Set": "[]", "Array": "[]", "Dictionary": "[:]",
    "AnyPublisher": "Empty(completeImmediately: false).eraseToAnyPublisher()",
    "LAContext": "LAContext()", "OperationQueue": "OperationQueue.main", "UInt64": "0",
    "Int32": "0",
    "UUID": "UUID(uuid: (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16))",
    "URL": "URL(fileURLWithPath: NSHomeDirectory() + \"/Documents/sample\")",
  ]

  private static let systemModules: [String: String] = [
    "AnyPublisher": "Combine", "LAContext": "LocalAuthentication",
  ]

  let code: CodeBase
  /// Stands for the first text that the routine takes, in place of something made up.
  var text: String?

  func call(of routine: Routine) throws(Unmakeable) -> WrittenCall {
    if routine.isInitializer, let type = owner(of: routine) {
      var call =
        routine.isPrivate
        ? try instance(of: type, depth: 0) : try initializing(type, with: routine, depth: 0)
      call.discardsResult = true
      return call
    }
    var call = try member(routine, depth: 0)
    call.discardsResult = routine.isProperty || !routine.symbol.declaration.type.isEmpty
    return call
  }

  private func member(_ routine: Routine, depth: Int) throws(Unmakeable) -> WrittenCall {
    var call = needs(of: routine)
    var receiver = routine.owners.joined(separator: ".")
    if routine.isStatic, let type = owner(of: routine), type.kind == .protocolType {
      guard let conformer = realConformers(of: type).first else { throw Unmakeable(type: receiver) }
      let named = naming(conformer, followedBy: WrittenCall(""))
      call.absorb(named)
      receiver = named.text
    } else if let name = routine.owners.last, !routine.isStatic {
      let value = try value(named: name, type: owner(of: routine), label: name, depth: depth)
      call.absorb(value)
      receiver = value.text
      // A method that changes its structure needs a variable.
      if routine.modifiers.contains("mutating"), depth == 0 {
        call.variable = receiver
        receiver = "receiver"
      }
    }
    call.text = (receiver.isEmpty ? "" : receiver + ".") + routine.name
    guard !routine.isProperty else { return call }
    let arguments = try arguments(of: routine, depth: depth, text: depth == 0 ? text : nil)
    call.absorb(arguments)
    call.text += arguments.text
    return call
  }

  private func owner(of routine: Routine) -> DeclaredType? {
    routine.owners.last.flatMap { code.type(named: $0, near: routine.symbol) }
  }

  /// What naming a routine takes, with no text yet.
  private func needs(of routine: Routine) -> WrittenCall {
    var call = WrittenCall("")
    let words = routine.signatureWords
    let type = owner(of: routine)
    let isIsolated = routine.modifiers.union(type?.modifiers ?? []).contains {
      $0.hasSuffix("Actor") && $0 != "@MainActor"
    }
    call.canThrow = words.contains("throws")
    call.awaits =
      words.contains("async") || isIsolated
      || (type?.kind == .actor && !routine.isStatic && !routine.isInitializer)
    call.isPrivate = routine.isPrivate
    if let module = code.origin(of: routine.file)?.module { call.modules = [module] }
    return call
  }

  private func arguments(of routine: Routine, depth: Int, text: String? = nil) throws(Unmakeable)
    -> WrittenCall
  {
    var text = text
    var wanted: [(label: String, name: String, type: Code, given: String?)] = []
    for parameter in routine.parameters where parameter.value.isEmpty {
      var type = routine.file[parameter.type]
      let isText = Project.name(ofType: type) == "String"
      let given = isText ? text.take() : nil
      // An initialiser that can fail most often does so for nil.
      if isText, routine.isFailable, type.last.text == "?" {
        type = routine.file[parameter.type.dropLast()]
      }
      wanted.append(
        (routine.symbol.declaration.labels[parameter.position], parameter.name, type, given))
    }
    return try list(wanted, near: routine.symbol, depth: depth)
  }

  private func list(
    _ wanted: [(label: String, name: String, type: Code, given: String?)], near symbol: Symbol?,
    depth: Int
  ) throws(Unmakeable) -> WrittenCall {
    var list = WrittenCall("")
    var texts: [String] = []
    for (label, name, type, given) in wanted {
      var value = WrittenCall(given ?? "")
      if given == nil {
        value = try self.value(of: type, label: name, near: symbol, depth: depth + 1)
      }
      list.absorb(value)
      texts.append((label.isEmpty ? "" : label + ": ") + value.text)
    }
    list.text = "(" + texts.joined(separator: ", ") + ")"
    return list
  }

  private func value(of type: Code, label: String, near symbol: Symbol?, depth: Int)
    throws(Unmakeable) -> WrittenCall
  {
    let (file, top) = (type.file, type.topLevel)
    if let arrow = top.first(where: { file[$0].text == "->" }) {
      guard ["Void", "("].contains(file[arrow + 1].text),
        let open = top.first(where: { file[$0].text == "(" })
      else { throw Unmakeable(type: type.spelling) }
      let ignored = file.source.elements(ofGroup: open).map { _ in "_" }.joined(separator: ", ")
      return WrittenCall(ignored.isEmpty ? "{}" : "{ \(ignored) in }")
    }
    if type.last.text.hasSuffix("?") { return WrittenCall("nil") }
    if type.first.text == "[" {
      let inside = file[type.range.dropFirst().dropLast()]
      if inside.split(at: ":").count > 1 { return WrittenCall("[:]") }
      guard inside.spelling == "String" else { return WrittenCall("[]") }
      var element = try value(named: "String", type: nil, label: label, depth: depth)
      element.text = "[\(element.text)]"
      return element
    }
    guard type.first.text != "inout", let name = Project.name(ofType: type) else {
      throw Unmakeable(type: type.spelling)
    }
    return try value(
      named: name, type: code.type(named: name, near: symbol), label: label, depth: depth)
  }

  private func value(named name: String, type: DeclaredType?, label: String, depth: Int)
    throws(Unmakeable) -> WrittenCall
  {
    if name == "String" {
      var text = WrittenCall("\"\(label)\"")
      text.hasMadeUpText = true
      return text
    }
    guard let type else {
      // Its lineage has what an alias stands for.
      let meanings = [name] + code.project.lineage(of: name).sorted()
      guard let known = meanings.first(where: { Self.systemValues[$0] != nil }) else {
        throw Unmakeable(type: name)
      }
      var value = WrittenCall(Self.systemValues[known] ?? "")
      if let module = Self.systemModules[known] { value.modules = [module] }
      return value
    }
    return try instance(of: type, depth: depth)
  }

  /// The one that is named for the keychain is the one that ships, so it comes first.
  private func realConformers(of type: DeclaredType) -> [DeclaredType] {
    let real = code.conformers(of: type.outline.name).filter { conformer in
      !Self.testDoubles.contains(where: conformer.outline.name.contains)
    }
    return real.filter { $0.outline.name.contains("Keychain") } + real
  }

  private func instance(of type: DeclaredType, depth: Int) throws(Unmakeable) -> WrittenCall {
    let name = type.outline.name
    guard depth <= Self.deepestNesting else { throw Unmakeable(type: name) }
    if type.kind == .protocolType {
      if code.project.lineage(of: "UserDefaults").contains(name) {
        return WrittenCall("UserDefaults.standard")
      }
      for conformer in realConformers(of: type) {
        if let value = try? instance(of: conformer, depth: depth + 1) { return value }
      }
      throw Unmakeable(type: name)
    }
    let members = code.members(of: type).map(Routine.init)
    let singletons = members.filter { member in
      let made =
        member.symbol.type.isEmpty ? member.symbol.result.first.text : member.symbol.type.spelling
      return member.isStatic && !member.isPrivate
        && (made == name || made == "Self")
    }
    let usual = singletons.first { member in
      member.requiredCount == 0 && Self.usualInstances.contains(where: member.name.hasPrefix)
    }
    if let usual { return try member(usual, depth: depth + 1) }
    var failure = Unmakeable(type: name)
    let initializers = members.filter {
      $0.isInitializer && $0.symbol.declaration.labels != ["from"]
    }
    for initializer in initializers.sorted(by: { $0.requiredCount < $1.requiredCount })
    where !initializer.isPrivate && initializer.isAvailable {
      do { return try initializing(type, with: initializer, depth: depth) } catch {
        failure = error
      }
    }
    for factory in singletons {
      if let made = try? member(factory, depth: depth + 1) { return made }
    }
    // A slice opens what the call names, so a private initialiser will do as a last resort.
    for initializer in initializers where initializer.isPrivate && initializer.isAvailable {
      if let made = try? initializing(type, with: initializer, depth: depth) { return made }
    }
    if type.kind == .enumeration {
      let plain = members.first {
        $0.symbol.declaration.kind == .enumCase
          && $0.file[$0.symbol.declaration.token + 1].text != "("
      }
      guard let plain else { throw failure }
      return naming(type, followedBy: WrittenCall("." + plain.name))
    }
    // An initialiser in an extension leaves the implicit one.
    guard
      !initializers.contains(where: {
        $0.file === type.file && type.outline.body.contains($0.symbol.declaration.token)
      })
    else { throw failure }
    let unset = members.filter { type.kind == .structure && $0.needsInitialValue }
    let wanted = unset.map { ($0.name, $0.name, $0.symbol.type, String?.none) }
    return naming(type, followedBy: try list(wanted, near: unset.first?.symbol, depth: depth))
  }

  private func initializing(_ type: DeclaredType, with initializer: Routine, depth: Int)
    throws(Unmakeable) -> WrittenCall
  {
    var call = naming(type, followedBy: try arguments(of: initializer, depth: depth))
    call.absorb(needs(of: initializer))
    if initializer.isFailable { call.text += "!" }
    return call
  }

  private func naming(_ type: DeclaredType, followedBy rest: WrittenCall) -> WrittenCall {
    var call = rest
    call.text = type.path.joined(separator: ".") + rest.text
    if let module = code.origin(of: type.file)?.module { call.modules.insert(module) }
    if !type.modifiers.isDisjoint(with: ["private", "fileprivate"]) { call.isPrivate = true }
    return call
  }
}

extension Routine {
  fileprivate var requiredCount: Int { parameters.count { $0.value.isEmpty } }

  fileprivate var isFailable: Bool { file[symbol.declaration.token + 1].text == "?" }

  /// Whether each instance has storage for it.
  var isStored: Bool {
    guard isProperty, !isStatic else { return false }
    return symbol.declaration.body.isEmpty || (body.isEmpty && !setter.isEmpty)
  }

  fileprivate var needsInitialValue: Bool {
    let isOptionalVariable =
      symbol.type.last.text.hasSuffix("?") && file[symbol.declaration.token - 1].text == "var"
    let isWrapped = modifiers.contains { $0.hasPrefix("@") }
    return isStored && symbol.declaration.value.isEmpty && !isOptionalVariable && !isWrapped
  }
}
