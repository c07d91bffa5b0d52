/// A declaration together with its file.
package struct Symbol: Sendable {
  package var file: SourceFile
  package var declaration: Declaration

  package init(file: SourceFile, declaration: Declaration) {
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
      body = body.file[open + 1..<max(open + 1, body.file.source.partner(of: open))]
    }
    guard let last = body.topLevel.last(where: { body.file[$0].text == "return" }) else {
      return body.bare
    }
    return body.file[body.file.source.expression(from: last + 1)].bare
  }
}

/// A set of source files, in which names are looked up across files.
package struct Project: Sendable {
  package let files: [SourceFile]
  private var members: [String: [Symbol]] = [:]
  private var parents: [String: Set<String>] = [:]

  package init(_ files: [SourceFile]) {
    self.files = files
    for file in files {
      for declaration in file.outline.declarations where declaration.scope == nil {
        members[declaration.name, default: []].append(Symbol(file: file, declaration: declaration))
      }
      for type in file.outline.types { parents[type.name, default: []].formUnion(type.inherits) }
      for (alias, target) in file.outline.aliases { parents[alias, default: []].insert(target) }
    }
  }

  package func declaresType(_ name: String) -> Bool { parents[name] != nil }

  /// The members and globals of that name.
  package func symbols(named name: String) -> [Symbol] { members[name] ?? [] }

  package func calls(named name: String) -> [Reference] {
    files.flatMap { file in
      (file.outline.calls[name] ?? []).map { Reference(file: file, token: $0) }
    }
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
    let (file, name) = (reference.file, reference.name)
    if reference.base == nil, let local = local(name, at: reference.token, in: file) {
      return local
    }
    // An Objective-C property is also reached through its instance variable.
    let named =
      members[name] ?? (name.hasPrefix("_") ? symbols(named: String(name.dropFirst())) : [])
    let candidates = named.filter { accepts(reference, $0.declaration) }
    guard !candidates.isEmpty else { return nil }
    guard let base = reference.base else {
      let enclosing = file.types(around: reference.token).lazy.map { lineage(of: $0.name) }
      let member = enclosing.compactMap { best(of: candidates, ownedBy: $0, for: reference) }.first
      return member ?? nearest(candidates.filter(\.declaration.owners.isEmpty), to: reference)
    }
    if let type = typeName(of: base, fuel: &fuel) {
      return best(of: candidates, ownedBy: lineage(of: type), for: reference)
    }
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

  private func local(_ name: String, at token: Int, in file: SourceFile) -> Symbol? {
    file.outline.declarations.last {
      $0.scope?.contains(token) == true && $0.name == name && !$0.value.contains(token)
    }.map { Symbol(file: file, declaration: $0) }
  }

  private func accepts(_ reference: Reference, _ declaration: Declaration) -> Bool {
    guard declaration.kind == .function else { return true }
    guard reference.arguments != nil else { return !reference.file.isSwift }
    // Arguments with defaults may be left out.
    var remaining = declaration.labels[...]
    return reference.labels.allSatisfy { label in
      remaining = remaining.drop { $0 != label }
      return remaining.popFirst() != nil
    }
  }

  private func best(of symbols: [Symbol], ownedBy types: Set<String>, for reference: Reference)
    -> Symbol?
  {
    nearest(
      symbols.filter { $0.declaration.owners.last.map(types.contains) == true }, to: reference)
  }

  /// Many types have a nested `Keys`, so the one that shares most of the reference's context wins.
  private func nearest(_ symbols: [Symbol], to reference: Reference) -> Symbol? {
    guard symbols.count > 1 else { return symbols.first }
    let written = reference.base?.words ?? []
    let enclosing = reference.file.types(around: reference.token).map(\.name)
    let scores = symbols.map { symbol in
      let declaration = symbol.declaration
      let outer = declaration.owners.dropLast()
      let context = outer.map { written.contains($0) ? 16 : enclosing.contains($0) ? 8 : -8 }
      let isDefined = !declaration.value.isEmpty || !declaration.body.isEmpty
      return context.reduce(0, +) + (isDefined ? 2 : 0) + (symbol.file === reference.file ? 1 : 0)
    }
    return scores.max().flatMap(scores.firstIndex).map { symbols[$0] }
  }
}
