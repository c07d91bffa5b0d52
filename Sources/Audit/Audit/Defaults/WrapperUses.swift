import Masking
import SourceIndex

/// Tells a key that the code only reads and removes, as a migration does, from one that it writes.
///
/// Whatever it cannot follow counts as a write.
struct WrapperUses {
  private enum Use {
    case read
    case clear
    case write
  }

  private static let readers: Set<String> = Words.set(
    "get read load fetch value exists has is contains")
  private static let clearers: Set<String> = Words.set("remove delete clear reset erase wipe")
  /// Methods that change a value in place, which runs its setter.
  private static let mutators: Set<String> = Words.set(
    "append insert update merge set add replace toggle sort swap form")

  private let names: NameUses

  init(names: NameUses) {
    self.names = names
  }

  /// Whether the wrapper or setter that `access` lies in is seen never to be given a value.
  func neverStores(_ access: DefaultsAccess) -> Bool {
    let file = access.file
    if let call = access.wrapper {
      let end = call.extent.upperBound
      guard file[call.token - 1].text == "@" else { return isNeverStoredThrough(call) }
      return file.declarations(in: end..<end + 24).first.map { isOnlyCleared($0, in: file) }
        ?? false
    }
    guard access.value?.bare.spelling == "newValue",
      let property = file.function(around: access.token),
      property.kind == .variable
    else { return false }
    return isOnlyCleared(property, in: file)
  }

  /// A property that nothing is seen to clear may be set by code that is out of sight.
  private func isOnlyCleared(_ property: Declaration, in file: IndexedFile) -> Bool {
    let setter = "set" + property.name.prefix(1).uppercased() + property.name.dropFirst()
    let uses = names.uses(of: Symbol(file: file, declaration: property)).map { use -> Use in
      let isBinding =
        use.name != property.name || use.base?.words.contains { $0.hasPrefix("$") } == true
      return isBinding ? .write : Self.use(ofValueEndingAt: use.token + 1, of: use)
    }
    return uses.contains(.clear) && !uses.contains(.write) && !names.isWritten(setter)
  }

  /// For `Wrapper(key: …).remove()`, or a wrapper that is kept in a variable.
  private func isNeverStoredThrough(_ call: Reference) -> Bool {
    let file = call.file
    let end = call.extent.upperBound
    if file[end].text == "." { return Self.use(ofWrapper: call, endingAt: end) != .write }
    // A library's key, declared as `var token: DefaultsKey<String?> { DefaultsKey("token") }`.
    if let property = file.function(around: call.token), property.kind == .variable,
      Symbol(file: file, declaration: property).result.range == call.extent
    {
      return isOnlyCleared(property, in: file)
    }
    let variable = file.declarations(in: max(0, call.extent.lowerBound - 24)..<call.token)
      .last { $0.value == call.extent && $0.kind == .variable }
    guard let variable else { return false }
    let uses = names.uses(of: Symbol(file: file, declaration: variable))
    return !uses.isEmpty
      && uses.allSatisfy { Self.use(ofWrapper: $0, endingAt: $0.token + 1) != .write }
  }

  private static func use(ofWrapper wrapper: Reference, endingAt end: Int) -> Use {
    let file = wrapper.file
    // As a key of a library, in `Defaults[.token]`.
    if file[wrapper.extent.lowerBound - 1].text == "[", file[end].text == "]",
      file[wrapper.extent.lowerBound - 2].isWord, file[wrapper.extent.lowerBound - 2].text != "in"
    {
      return use(ofValueEndingAt: end + 1, of: wrapper)
    }
    let dot = ["?", "!"].contains(file[end].text) ? end + 1 : end
    guard file[dot].text == ".", file[dot + 1].isWord else { return .write }
    let member = Reference(file: file, token: dot + 1)
    guard let arguments = member.arguments else {
      return use(ofValueEndingAt: dot + 2, of: member)
    }
    let isGivenNothing = arguments.map(\.value).map(ValueKind.isNothing) == [true]
    return isGivenNothing ? .clear : use(ofCallTo: member.name)
  }

  /// As in `Defaults.remove(\.token)` or `Defaults[\.token]`.
  private static func use(ofKeyPath path: Range<Int>, in file: IndexedFile) -> Use {
    let holder = Reference(file: file, token: path.lowerBound - 2)
    switch (file[path.lowerBound - 1].text, file[path.upperBound].text) {
    case ("[", "]") where file[holder.token].isWord:
      return use(ofValueEndingAt: path.upperBound + 1, of: holder)
    case ("(", ")"): return use(ofCallTo: holder.name)
    default: return .write
    }
  }

  private static func use(ofCallTo name: String) -> Use {
    let verb = Words.of(name).first ?? ""
    if clearers.contains(verb) { return .clear }
    return readers.contains(verb) ? .read : .write
  }

  private static func use(ofValueEndingAt end: Int, of value: Reference) -> Use {
    let file = value.file
    let start = value.extent.lowerBound
    if file[start - 1].text == "&" { return .write }
    if file[start - 1].text == "\\" { return use(ofKeyPath: start - 1..<end, in: file) }
    if file[end].text == "=" {
      return ValueKind.isNothing(file[file.source.expression(from: end + 1)]) ? .clear : .write
    }
    var next = end
    while true {
      if file[next].text == ".", file[next + 1].isWord {
        if file[next + 2].text == "(", mutators.contains(Words.of(file[next + 1].text).first ?? "")
        {
          return .write
        }
        next += 2
      } else if ["?", "!", "["].contains(file[next].text), !file[next].startsLine {
        next = file.source.index(skipping: next)
      } else {
        return ["=", "+="].contains(file[next].text) ? .write : .read
      }
    }
  }
}
