import Foundation
import Masking
import SourceIndex

/// Follows a key out of the project's own wrappers, to the callers that supply it.
final class ForwardedAccesses {
  let project: Project
  let direct: DirectAccesses

  /// `instance[key] = value`, with the expression before the bracket.
  private var assignments: [(base: Code, key: Code, value: Code)] = []
  /// The calls of each function name that has been asked about, by the type that they reach.
  private var resolvedCalls: [String: [String: [(call: Reference, target: Declaration)]]] = [:]

  init(_ direct: DirectAccesses) {
    self.direct = direct
    project = direct.project
    for file in project.files {
      for (index, token) in file.source.tokens.enumerated()
      where token.text == "]" && file[index + 1].text == "=" {
        let open = file.source.partner(of: index)
        guard open < index, file[open - 1].isWord else { continue }
        let base = file[Reference(file: file, token: open - 1).extent]
        let key = (open + 1..<index).dropFirst(file[open + 2].text == ":" ? 2 : 0)
        assignments.append((base, file[key], file[file.source.expression(from: index + 2)]))
      }
    }
  }

  /// Assignments through a subscript that an extension gives UserDefaults.
  var subscriptWrites: [DefaultsAccess] {
    assignments.filter {
      direct.isDefaults($0.base, at: $0.base.range.lowerBound, in: $0.base.file)
    }
    .map { write(at: $0.key, key: project.text(of: $0.key), value: $0.value) }
  }

  /// The accesses that supply the parts of `access`'s key that come from outside its function.
  func callers(of access: DefaultsAccess) -> [DefaultsAccess] {
    guard let function = access.file.function(around: access.token) else { return [] }
    return access.key.parts.indices.flatMap { part -> [DefaultsAccess] in
      guard case .unknown(let name) = access.key.parts[part],
        access.file.local(name, at: access.token)?.kind != .binding
      else { return [] }
      return suppliers(of: name, to: function, for: access).map { supplier in
        var caller = supplier
        caller.key.parts = access.key.parts
        caller.key.parts.replaceSubrange(part...part, with: supplier.key.parts)
        caller.isWrite = access.isWrite
        caller.domain = access.domain
        return caller
      }
    }
  }

  private func suppliers(of name: String, to function: Declaration, for access: DefaultsAccess)
    -> [DefaultsAccess]
  {
    let parameters = access.file.parameters(of: function)
    let valueWords = access.value?.words ?? []
    let owner = function.owners.last
    guard let parameter = parameters.first(where: { $0.name == name }) else {
      if name == "self" || name == "rawValue" {
        return calls(to: function).compactMap { call in
          call.base.map {
            write(at: $0, key: project.text(of: $0, expecting: owner), value: call[0])
          }
        }
      }
      return owner.map { instances(of: $0, keyedBy: name) } ?? []
    }
    let keyType = Project.name(ofType: access.file[parameter.type])
    if function.name == "subscript" {
      return assignments.filter { owner != nil && project.typeName(of: $0.base) == owner }
        .map {
          // The key may be a case of the type that another overload takes.
          let typed = project.text(of: $0.key, expecting: keyType)
          let key = typed.exact == nil ? project.text(of: $0.key) : typed
          return write(at: $0.key, key: key, value: $0.value)
        }
    }
    if function.name == "init" {
      return owner.map { instances(of: $0, keyedBy: function.labels[parameter.position]) } ?? []
    }
    let others = parameters.filter { $0.name != name }
    let value = others.first { valueWords.contains($0.name) } ?? others.first
    return calls(to: function).compactMap { call in
      guard let key = argument(of: call, for: parameter, of: function) else { return nil }
      var caller = write(
        at: key, key: project.text(of: key, expecting: keyType),
        value: value.flatMap { argument(of: call, for: $0, of: function) } ?? access.value)
      caller.token = call.token
      caller.valueType = value.flatMap { Project.name(ofType: access.file[$0.type]) }
      return caller
    }
  }

  private func write(at place: Code, key: PartialText, value: Code?) -> DefaultsAccess {
    DefaultsAccess(
      file: place.file, token: place.range.lowerBound, key: key, isWrite: true, value: value)
  }

  private func argument(of call: Reference, for parameter: Declaration, of function: Declaration)
    -> Code?
  {
    let label = function.labels[parameter.position]
    return label.isEmpty ? call[parameter.position] : call[label]
  }

  /// Where a type that keeps its key in a property, as a property wrapper does, is given that key.
  private func instances(of type: String, keyedBy label: String) -> [DefaultsAccess] {
    let property = project.symbols(named: label).first { $0.declaration.owners.last == type }
    let namesKey = label.isEmpty || Words.of(label).contains(where: ["key", "name"].contains)
    guard namesKey || project.isKeyProperty(label, of: type) else { return [] }
    return project.calls(named: type).compactMap { call in
      (call[label] ?? call["key"] ?? call[""]).map {
        direct.declaration(
          call, key: $0, keyType: property.flatMap { Project.name(ofType: $0.type) })
      }
    }
  }

  /// Overloads with the same labels cannot be told apart without types, so they count as one.
  private func calls(to function: Declaration) -> [Reference] {
    if resolvedCalls[function.name] == nil {
      let resolved = project.calls(named: function.name).compactMap { call in
        project.symbol(for: call).map { (call: call, target: $0.declaration) }
      }
      resolvedCalls[function.name] = Dictionary(grouping: resolved) { $0.target.owners.last ?? "" }
    }
    let owners = project.lineage(of: function.owners.last ?? "").sorted()
    return owners.flatMap { resolvedCalls[function.name]?[$0] ?? [] }.filter { call, target in
      let isOwn = target.owners == function.owners
      let isCertain = isOwn && call.base.flatMap(project.typeName) != nil
      let mayMeanIt = target.labels == function.labels && (isOwn || target.body.isEmpty)
      return mayMeanIt && (isCertain || !Self.namesKeychain(call))
    }.map(\.call)
  }

  /// A protocol may have a keychain behind it as well, and a library's type is out of sight.
  private static func namesKeychain(_ call: Reference) -> Bool {
    (call.base?.words ?? []).flatMap(Words.of).contains {
      ["keychain", "secure", "valet"].contains($0)
    }
  }
}
