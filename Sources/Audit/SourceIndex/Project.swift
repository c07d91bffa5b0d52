/// A declaration together with its file.
package struct Symbol: Sendable {
  package var file: IndexedFile
  package var declaration: Declaration

  package init(file: IndexedFile, declaration: Declaration) {
    self.file = file
    self.declaration = declaration
  }

  package var type: Code { file[declaration.type] }

  /// The initial value, or what a function or computed property gives back last.
  package var result: Code {
    guard declaration.value.isEmpty else {
      let value = file[declaration.value]
      let isCalledClosure = value.first.text == "{" && value.last.text == ")"
      guard isCalledClosure else { return value.bare }
      return Self.result(of: file[declaration.value.dropFirst().dropLast(3)])
    }
    return Self.result(of: file[declaration.body])
  }

  private static func result(of body: Code) -> Code {
    var body = body
    if body.first.text == "get", body.range.count > 2 {
      let open = body.range.lowerBound + 1
      body = body.file[body.file.source.inside(open)]
    }
    guard let last = body.topLevel.last(where: { body.file[$0].text == "return" }) else {
      return body.bare
    }
    return body.file[body.file.source.expression(from: last + 1)].bare
  }
}

/// A set of source files, in which names are looked up across files.
package struct Project: Sendable {
  package let files: [IndexedFile]
  private var members: [String: [Symbol]] = [:]
  /// By `name`, `Owner.name` and `Outer.Owner.name`; the first holds only globals.
  private var qualified: [String: [Symbol]] = [:]
  /// The enums with raw values, whose instances are choices.
  package private(set) var choiceTypes: Set<String> = []
  let stringWrappers: Set<String>
  private var parents: [String: Set<String>] = [:]

  package init(_ files: [IndexedFile]) {
    self.files = files
    stringWrappers = Self.stringWrappers(in: files)
    for file in files {
      for declaration in file.outline.declarations where declaration.scope == nil {
        let symbol = Symbol(file: file, declaration: declaration)
        members[declaration.name, default: []].append(symbol)
        for depth in declaration.owners.isEmpty ? 0...0 : 1...min(2, declaration.owners.count) {
          let path = declaration.owners.suffix(depth) + [declaration.name]
          qualified[path.joined(separator: "."), default: []].append(symbol)
        }
      }
      for type in file.outline.types { parents[type.name, default: []].formUnion(type.inherits) }
      choiceTypes.formUnion(
        file.outline.types.filter {
          $0.isEnum && $0.inherits.contains { $0 == "String" || $0 == "Int" }
        }.map(\.name))
      for (alias, target) in file.outline.aliases { parents[alias, default: []].insert(target) }
    }
    // Keys may be sorted by their values' types, as in `Setting.String`, and a string stays one.
    choiceTypes.subtract(["String", "Data", "Int", "URL", "Array", "Dictionary"])
  }

  package func declaresType(_ name: String) -> Bool { parents[name] != nil }

  /// The members and globals of that name.
  package func symbols(named name: String) -> [Symbol] { members[name] ?? [] }

  package func calls(named name: String) -> [Reference] {
    files.flatMap { $0.calls(named: name) }
  }

  /// A type with all that it inherits from, conforms to or is an alias of.
  package func lineage(of type: String) -> Set<String> {
    var found: Set<String> = [type]
    var pending = [type]
    while let next = pending.popLast() {
      pending += (parents[next] ?? []).filter { found.insert($0).inserted }
    }
    return found
  }

  /// What a reference most likely means. `fuel` bounds the work, since definitions can be circular.
  package func symbol(for reference: Reference, fuel: inout Int) -> Symbol? {
    fuel -= 1
    guard fuel > 0 else { return nil }
    let file = reference.file
    if reference.base == nil, let local = file.local(reference.name, at: reference.token) {
      return Symbol(file: file, declaration: local)
    }
    // An Objective-C property is also reached through its instance variable.
    let name =
      members[reference.name] == nil ? String(reference.name.trimmingPrefix("_")) : reference.name
    guard let named = members[name] else { return nil }
    guard let base = reference.base else {
      for type in file.types(around: reference.token) {
        if let member = member(name, of: type.name, for: reference) { return member }
      }
      return nearest(qualified[name] ?? [], to: reference)
    }
    if let type = typeName(of: base, fuel: &fuel) { return member(name, of: type, for: reference) }
    let candidates = Array(named.lazy.filter { accepts(reference, $0.declaration) }.prefix(2))
    return candidates.count == 1 ? candidates.first : nil
  }

  /// The name of an expression's type, or of the type that it names.
  package func typeName(of code: Code, fuel: inout Int) -> String? {
    guard fuel > 0, let reference = code.bare.split(at: "??").first?.bare.reference else {
      return nil
    }
    let (file, name) = (reference.file, reference.name)
    if ["self", "Self", "super"].contains(name) {
      return file.types(around: reference.token).first?.name
    }
    if name == "newValue", let property = file.function(around: reference.token) {
      return Self.name(ofType: file[property.type])
    }
    if let symbol = symbol(for: reference, fuel: &fuel), name != "init" {
      if symbol.declaration.kind == .enumCase { return symbol.declaration.owners.last }
      let declared = Self.name(ofType: symbol.type)
      if declared == "instancetype" || declared == "Self" { return symbol.declaration.owners.last }
      return symbol.type.isEmpty ? typeName(of: symbol.result, fuel: &fuel) : declared
    }
    if name.first?.isUppercase == true { return name }
    guard Self.givesInstance(name), let base = reference.base else { return nil }
    fuel -= 1
    return typeName(of: base, fuel: &fuel)
  }

  /// The last part of a written type's name, or nil for a collection, tuple or function.
  package static func name(ofType type: Code) -> String? {
    let plain = type.range.lazy.map { type.file[$0] }.prefix { $0.text != "<" }
    guard !plain.contains(where: { $0.text == "[" || $0.text == "->" }) else { return nil }
    return plain.last { $0.text.first?.isUppercase == true || $0.text == "instancetype" }?.text
  }

  private static func givesInstance(_ name: String) -> Bool {
    ["init", "alloc", "new", "standard", "shared", "default"].contains(where: name.hasPrefix)
  }

  private func accepts(_ reference: Reference, _ declaration: Declaration) -> Bool {
    guard declaration.kind == .function else { return true }
    guard reference.arguments != nil else { return !reference.file.isSwift }
    return reference.fits(labels: declaration.labels)
  }

  /// Many types have a nested `Keys`, so the types written before it or around it are tried first.
  private func member(_ name: String, of type: String, for reference: Reference) -> Symbol? {
    let outers =
      (reference.base?.words ?? []) + reference.file.types(around: reference.token).map(\.name)
    let owners = outers.map { $0 + "." + type } + [type] + lineage(of: type).sorted()
    for owner in owners {
      if let found = nearest(qualified[owner + "." + name] ?? [], to: reference) { return found }
    }
    return nil
  }

  /// Prefers a type that is not nested elsewhere, then a definition, then the reference's own file.
  private func nearest(_ symbols: [Symbol], to reference: Reference) -> Symbol? {
    var best: (symbol: Symbol, score: Int)?
    for symbol in symbols where accepts(reference, symbol.declaration) {
      let isDefined = !symbol.declaration.value.isEmpty || !symbol.declaration.body.isEmpty
      let isOwn = symbol.file === reference.file
      let isHidden = !isOwn && symbol.declaration.owners.count > 1
      let score = (isHidden ? 0 : 4) + (isDefined ? 2 : 0) + (isOwn ? 1 : 0)
      if score == 7 { return symbol }
      if score > best?.score ?? -1 { best = (symbol, score) }
    }
    return best?.symbol
  }
}
