import Basics
import SourceIndex
import SourceLexer

/// A function, an initialiser or a property: something whose use runs code.
struct Routine {
  let symbol: Symbol
  let modifiers: Set<String>
  /// The tokens that run when it is called or read.
  private(set) var body: Range<Int>
  /// The tokens that run when a property is assigned.
  private(set) var setter: Range<Int> = 0..<0

  init(_ symbol: Symbol) {
    self.symbol = symbol
    let (file, declaration) = (symbol.file, symbol.declaration)
    let hasOwnKeyword = ["init", "subscript"].contains(declaration.name)
    modifiers = file.modifiers(before: declaration.token - (hasOwnKeyword ? 0 : 1))
    body = declaration.body.isEmpty ? declaration.value : declaration.body
    guard declaration.kind == .variable else { return }
    var accessors = declaration.body
    let next = declaration.value.upperBound
    if !declaration.value.isEmpty, file[next].text == "{" {
      accessors = next + 1..<max(next + 1, file.source.partner(of: next))
      // Unless it has observers, the braces are a closure that the initial value takes.
      if !["didSet", "willSet"].contains(file[next + 1].text) {
        body = body.lowerBound..<accessors.upperBound
      }
    }
    for index in file[accessors].topLevel where file[index - 1].text != "." {
      guard ["get", "set", "didSet", "willSet"].contains(file[index].text),
        let brace = (index + 1...index + 4).first(where: { file[$0].text == "{" })
      else { continue }
      let block = brace + 1..<max(brace + 1, file.source.partner(of: brace))
      if file[index].text == "get" {
        body = block
      } else {
        setter = block
        if body == accessors { body = 0..<0 }
      }
    }
  }

  var file: IndexedFile { symbol.file }
  var name: String { symbol.declaration.name }
  var owners: [String] { symbol.declaration.owners }
  var isProperty: Bool { symbol.declaration.kind == .variable }
  var isAvailable: Bool { !modifiers.contains("unavailable") }
  var isInitializer: Bool { name == "init" }
  var isStatic: Bool { !modifiers.isDisjoint(with: ["static", "class"]) }
  var parameters: [Declaration] { isProperty ? [] : file.parameters(of: symbol.declaration) }

  /// From just after its name to the end of its code.
  var tokens: Range<Int> {
    let start = symbol.declaration.token + 1
    return start..<max(start, body.upperBound, setter.upperBound)
  }

  /// Whether making an instance of its type runs it.
  var runsAtInit: Bool {
    let hasInitialValue = isProperty && !symbol.declaration.value.isEmpty
    return isInitializer
      || (hasInitialValue && !owners.isEmpty && !isStatic && !modifiers.contains("lazy"))
  }

  /// Whether code in another file cannot name it.
  var isPrivate: Bool {
    let outer = file.types(around: symbol.declaration.token).map { DeclaredType($0, in: file) }
    return ([modifiers] + outer.map(\.modifiers)).contains {
      !$0.isDisjoint(with: ["private", "fileprivate"])
    }
  }

  /// The words between its parameters and its code, such as `async` and `throws`.
  var signatureWords: [String] {
    let start = symbol.declaration.token
    let end = max(start, body.lowerBound)
    return isProperty ? file[start..<end].words : file[start..<end].topLevel.map { file[$0].text }
  }

  /// `Session.migrate(from:)`.
  var title: String {
    let labels = symbol.declaration.labels.map { ($0.isEmpty ? "_" : $0) + ":" }.joined()
    return (owners + [name]).joined(separator: ".") + (isProperty ? "" : "(\(labels))")
  }

  var lines: ClosedRange<Int> {
    let first = file[symbol.declaration.token].line
    return first...max(first, file[body.upperBound - 1].line)
  }

  var position: SourcePosition { SourcePosition(file: file.path, line: lines.lowerBound) }

  /// Whether a use of its name has arguments that fit it.
  func accepts(_ reference: Reference) -> Bool {
    guard !isProperty else { return true }
    guard reference.arguments != nil else {
      return reference.file[reference.token + 1].text == "{" || parameters.isEmpty
    }
    return reference.fits(labels: symbol.declaration.labels)
  }
}
