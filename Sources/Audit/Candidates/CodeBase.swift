import SourceIndex
import SourceLexer

/// The Swift of a target and of the libraries that it imports, indexed without a compiler.
package struct CodeBase {
  /// One file, as the build sees it.
  package struct File: Sendable {
    package var path: String
    package var text: String
    /// Nil for the module in which a scenario's code runs.
    package var module: String?
    /// Whether it is someone else's, and so is called but not judged.
    package var isDependency: Bool = false
    /// The bytes of the declarations that an iPhone compiles. Nil for all.
    package var compiled: [Range<Int>]?

    package init(path: String, text: String) {
      self.path = path
      self.text = text
    }
  }

  /// What marks the type that an app starts with.
  static let entryAttributes: Set<String> = ["@main", "@UIApplicationMain"]

  let project: Project
  /// Everything with code in it that can be called or read, in the order of the files.
  private(set) var routines: [Routine] = []
  private var types: [String: [DeclaredType]] = [:]
  private var members: [String: [Symbol]] = [:]
  private var origins: [String: File] = [:]

  package init(_ files: [File]) {
    let indexed = files.map { IndexedFile(path: $0.path, text: $0.text) }
    project = Project(indexed)
    for (file, origin) in zip(indexed, files) {
      origins[file.path] = origin
      for outline in file.outline.types {
        types[outline.name, default: []].append(DeclaredType(outline, in: file))
      }
      for declaration in file.outline.declarations where declaration.scope == nil {
        let offset = file[declaration.token].bytes.lowerBound
        guard origin.compiled?.contains(where: { $0.contains(offset) }) ?? true else { continue }
        let symbol = Symbol(file: file, declaration: declaration)
        let routine = Routine(symbol)
        // An initialiser that is ruled out still takes the implicit one away.
        guard routine.isAvailable || routine.isInitializer else { continue }
        if let owner = declaration.owners.last { members[owner, default: []].append(symbol) }
        if declaration.kind != .enumCase { routines.append(routine) }
      }
    }
  }

  func origin(of file: IndexedFile) -> File? { origins[file.path] }

  /// Whether no code names a function, and no system, Objective-C or other app's code could call it.
  func isNeverCalled(_ routine: Routine) -> Bool {
    let exposing: Set<String> = [
      "@objc", "@objcMembers", "@IBAction", "@_cdecl", "override", "public", "open", "package",
    ]
    let owners = routine.owners.flatMap { types[$0] ?? [] }
    // `perform` or `run` may be the requirement of a protocol from elsewhere.
    guard !routine.isProperty, routine.name.lowercased().contains("migrat"),
      routine.modifiers.isDisjoint(with: exposing),
      routine.isPrivate
        || (isWholeApp && owners.allSatisfy { $0.modifiers.isDisjoint(with: exposing) })
    else { return false }
    let mentions = project.files.lazy.flatMap(\.source.tokens).count { $0.text == routine.name }
    return mentions == 1
  }

  var isWholeApp: Bool {
    types.values.joined().contains { !$0.modifiers.isDisjoint(with: Self.entryAttributes) }
  }

  /// The type of that name, preferring one that is declared in or beside `context`.
  func type(named name: String, near context: Symbol? = nil) -> DeclaredType? {
    let declared = (types[name] ?? []).filter { $0.kind != .typeExtension }
    let owners = context?.declaration.owners ?? []
    return declared.first { $0.path.count > 1 && owners.starts(with: $0.path.dropLast()) }
      ?? declared.first { $0.path.count == 1 && $0.file === context?.file }
      ?? declared.first { $0.path.count == 1 } ?? declared.first
  }

  /// What a type and its extensions declare.
  func members(of type: DeclaredType) -> [Symbol] {
    (members[type.outline.name] ?? []).filter { $0.declaration.owners == type.path }
  }

  /// The classes and structures that conform to a protocol.
  func conformers(of name: String) -> [DeclaredType] {
    types.keys.sorted().filter { $0 != name && project.lineage(of: $0).contains(name) }
      .compactMap { type(named: $0) }.filter { $0.kind != .protocolType }
  }
}

/// A type's declaration or extension, with the file that it is in.
struct DeclaredType {
  enum Kind: String {
    case classType = "class"
    case structure = "struct"
    case enumeration = "enum"
    case actor
    case protocolType = "protocol"
    case typeExtension = "extension"
  }

  let outline: TypeOutline
  let file: IndexedFile
  let kind: Kind
  /// Its name, after those of the types around it.
  let path: [String]
  let modifiers: Set<String>

  init(_ outline: TypeOutline, in file: IndexedFile) {
    self.outline = outline
    self.file = file
    let brace = outline.body.lowerBound - 1
    let keyword = (max(0, brace - 100)..<brace).last {
      Kind(rawValue: file[$0].text) != nil && file[$0 + 1].isWord
    }
    kind = keyword.flatMap { Kind(rawValue: file[$0].text) } ?? .typeExtension
    modifiers = keyword.map(file.modifiers) ?? []
    let outer = file.types(around: brace).reversed().map(\.name)
    path = outer + [outline.name]
  }
}

extension IndexedFile {
  private static let modifierWords: Set<String> = [
    "static", "class", "private", "fileprivate", "internal", "package", "public", "open", "final",
    "override", "required", "convenience", "mutating", "nonisolated", "lazy", "weak", "dynamic",
  ]

  func declaresOrLabels(_ index: Int) -> Bool {
    let previous = self[index - 1].text
    return ["let", "var", "func", "case"].contains(previous)
      || (self[index + 1].text == ":" && (previous == "(" || previous == ","))
  }

  /// The modifiers and attributes before a keyword. Attributes keep their `@`, and one that rules
  /// the declaration out adds `unavailable`.
  func modifiers(before keyword: Int) -> Set<String> {
    var found: Set<String> = []
    var index = keyword - 1
    while index >= 0 {
      let hasArguments = self[index].text == ")"
      let word = hasArguments ? min(index, source.partner(of: index)) - 1 : index
      if self[word - 1].text == "@", self[word].isWord {
        found.insert("@" + self[word].text)
        let arguments = self[word..<index].words
        let isForIOS = self[word + 2].text == "*" || ["iOS", "swift"].contains(self[word + 2].text)
        if isForIOS, arguments.contains("unavailable") || arguments.contains("obsoleted") {
          found.insert("unavailable")
        }
        index = word - 2
      } else if Self.modifierWords.contains(self[word].text) {
        // `private(set)` hides nothing from a reader.
        if !hasArguments { found.insert(self[word].text) }
        index = word - 1
      } else {
        break
      }
    }
    return found
  }
}
