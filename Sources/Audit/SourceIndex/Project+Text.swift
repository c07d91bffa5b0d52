import Foundation

/// As much of a string's value as the source shows.
package struct PartialText: Hashable, Sendable {
  package enum Part: Hashable, Sendable {
    case known(String)
    /// Only known at run time; holds the name of what supplies it.
    case unknown(String)
  }

  package var parts: [Part] = []
  /// The constants, cases and functions that the value came through, outermost first.
  package var names: [String] = []

  package init(parts: [Part] = []) {
    self.parts = parts
  }

  /// The whole value, when no part of it is unknown.
  package var exact: String? {
    let known = parts.compactMap { if case .known(let text) = $0 { text } else { nil } }
    return known.count == parts.count ? known.joined() : nil
  }

  /// The text with each unknown part written by `placeholder`.
  package func text(_ placeholder: (String) -> String) -> String {
    parts.map { part in
      switch part {
      case .known(let text): text
      case .unknown(let name): placeholder(name)
      }
    }.joined()
  }
}

extension Project {
  private static let passThroughMembers: Set<String> = ["rawValue", "stringValue", "description"]
  private static let conversions: Set<String> = ["String", "NSString", "CFSTR"]

  /// Works out a string from literals, interpolation, `+`, formats, constants and raw values.
  ///
  /// `type` is the type that the context expects, which tells whose case `.name` is.
  package func text(of code: Code, expecting type: String? = nil, fuel: inout Int) -> PartialText {
    let code = code.bare
    let unknown = PartialText(parts: [.unknown(code.words.last ?? "value")])
    fuel -= 1
    guard fuel > 0 else { return unknown }
    let terms = code.split(at: "+")
    if terms.count > 1 { return joined(terms, fuel: &fuel) }
    if code.first.kind == .stringStart, code.isOneGroup { return literal(code, fuel: &fuel) }
    if code.first.text == "#function",
      let function = code.file.function(around: code.range.lowerBound)
    {
      return PartialText(parts: [.known(function.name)])
    }
    guard let reference = code.reference else { return unknown }
    if let derived = derivedText(of: reference, fuel: &fuel) { return derived }
    let found =
      reference.base?.isEmpty == true
      ? implicitMember(reference.name, of: type) : symbol(for: reference, fuel: &fuel)
    var result = found.map { text(of: $0, calledAs: reference, fuel: &fuel) } ?? unknown
    let ownerType = found?.declaration.owners.last
    if let ownerType, isKeyProperty(reference.name, of: ownerType) {
      result.parts = [.unknown(reference.name)]
    }
    func isOwnKey(_ part: PartialText.Part) -> Bool {
      guard case .unknown(let name) = part else { return false }
      return name == "rawValue" || name == "self"
        || ownerType.map { isKeyProperty(name, of: $0) } == true
    }
    // A property that builds the key from a case or a key type's string, as in `Setting.token.key`.
    if let base = reference.base, !base.isEmpty,
      base.spelling != "self" || found?.declaration.body.isEmpty == false,
      let place = result.parts.firstIndex(where: isOwnKey)
    {
      let owner = text(of: base, fuel: &fuel)
      result.parts.replaceSubrange(place...place, with: owner.parts)
      result.names += owner.names
      return result
    }
    if result.parts.count == 1, result.exact == nil { result.parts = unknown.parts }
    result.names.insert(reference.name, at: 0)
    if reference.name == "key", let owner = reference.base?.words.last {
      result.names.append(owner)
    }
    return result
  }

  private func text(of symbol: Symbol, calledAs reference: Reference, fuel: inout Int)
    -> PartialText
  {
    let declaration = symbol.declaration
    if declaration.kind == .enumCase, declaration.value.isEmpty {
      return PartialText(parts: [.known(declaration.name)])
    }
    guard declaration.kind != .parameter else {
      return PartialText(parts: [.unknown(declaration.name)])
    }
    var result = text(of: symbol.result, expecting: Self.name(ofType: symbol.type), fuel: &fuel)
    // A function that builds a key from its arguments, as in `prefixed("token")`.
    for parameter in symbol.file.parameters(of: declaration) {
      guard reference.labels == declaration.labels, let argument = reference[parameter.position],
        let place = result.parts.firstIndex(of: .unknown(parameter.name))
      else { continue }
      let given = text(
        of: argument, expecting: Self.name(ofType: symbol.file[parameter.type]), fuel: &fuel)
      result.parts.replaceSubrange(place...place, with: given.parts)
    }
    return result
  }

  private func derivedText(of reference: Reference, fuel: inout Int) -> PartialText? {
    let name = reference.name
    if let base = reference.base, !base.isEmpty {
      if Self.passThroughMembers.contains(name) { return text(of: base, fuel: &fuel) }
      if name == "appending" || name == "stringByAppendingString", let suffix = reference[0] {
        return joined([base, suffix], fuel: &fuel)
      }
    }
    if name == "stringWithFormat", let list = reference[0] {
      return formatted(list.split(at: ","), fuel: &fuel)
    }
    if reference.labels.first == "format" {
      return formatted(reference.arguments?.map(\.value) ?? [], fuel: &fuel)
    }
    if Self.conversions.contains(name) {
      return reference[0].map { text(of: $0, fuel: &fuel) }
    }
    guard ["init", "Key", "Self"].contains(name) || carriesKey(name) else { return nil }
    return Self.keyArgument(of: reference).map { text(of: $0, fuel: &fuel) }
  }

  private func implicitMember(_ name: String, of type: String?) -> Symbol? {
    let candidates = symbols(named: name).filter {
      $0.declaration.kind == .enumCase || !$0.result.isEmpty
    }
    return candidates.first { $0.declaration.owners.last == (type ?? "String") }
      ?? candidates.first { $0.declaration.owners.last?.contains("Key") == true }
  }

  private func joined(_ terms: [Code], fuel: inout Int) -> PartialText {
    PartialText(parts: terms.flatMap { text(of: $0, fuel: &fuel).parts })
  }

  private func literal(_ code: Code, fuel: inout Int) -> PartialText {
    let file = code.file
    let parts = file[code.range.dropFirst().dropLast()].topLevel.flatMap {
      index -> [PartialText.Part] in
      guard file[index].kind == .interpolationStart else {
        return [.known(file.source.spelling(of: file[index]))]
      }
      return text(of: file[file.source.inside(index)], fuel: &fuel).parts
    }
    return PartialText(parts: parts)
  }

  private func formatted(_ arguments: [Code], fuel: inout Int) -> PartialText? {
    guard let format = arguments.first.flatMap({ text(of: $0, fuel: &fuel).exact }) else {
      return nil
    }
    let pieces = format.components(separatedBy: "%")
    var parts: [PartialText.Part] = [.known(pieces.first ?? "")]
    for (piece, argument) in zip(pieces.dropFirst(), arguments.dropFirst()) {
      let rest = piece.drop { !"@diusfx".contains($0) }.dropFirst()
      parts += text(of: argument, fuel: &fuel).parts + [.known(String(rest))]
    }
    return PartialText(parts: parts)
  }
}
