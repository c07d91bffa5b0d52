import SwiftSyntax

/// Lists a file's imports and declarations, and looks at none of their code.
struct Outliner {
  private static let modifierTraits: [String: DeclarationHead.Traits] = [
    "static": .isStatic, "class": .isStatic, "lazy": .isLazy, "override": .isOverride,
    "convenience": .isConvenience,
  ]
  private static let knownAttributes: Set<String> = [
    "MainActor", "Sendable", "IBOutlet", "IBAction", "IBInspectable", "ObservationIgnored",
  ]

  private let file: ActiveFile

  init(_ file: ActiveFile) {
    self.file = file
  }

  func outline() -> FileOutline {
    var outline = FileOutline()
    outline.hasSyntaxError = file.firstSyntaxError != nil
    for item in file.tree.statements {
      if let node = item.item.as(ImportDeclSyntax.self) {
        outline.imports.append(Self.describe(node))
      } else if let node = item.item.as(DeclSyntax.self) {
        outline.declarations.append(describe(node, range: item.bytes))
      } else {
        outline.declarations.append(DeclarationHead(kind: .other, names: [], range: item.bytes))
      }
    }
    return outline
  }

  private static func describe(_ node: ImportDeclSyntax) -> Import {
    let start = (node.importKindSpecifier?.bytes ?? node.path.bytes).lowerBound
    return Import(
      module: node.path.first?.name.name ?? "", range: node.bytes,
      path: start..<max(start, node.path.bytes.upperBound),
      accessLevel: node.modifiers.first?.bytes,
      isExported: DeclSyntax(node).attributeList.contains { $0.attributeName.path == ["_exported"] }
    )
  }

  /// `range` takes in any semicolon.
  private func describe(_ node: DeclSyntax, range: Range<Int>) -> DeclarationHead {
    var result = DeclarationHead(kind: Self.kind(of: node), names: [], range: range)
    if let named = node.asProtocol((any NamedDeclSyntax).self) { result.names = [named.name.name] }
    for modifier in node.modifierList {
      result.traits.formUnion(Self.modifierTraits[modifier.name.text] ?? [])
      if modifier.name.text.hasSuffix("private"), modifier.detail == nil {
        result.traits.insert(.isPrivate)
      }
    }
    for name in node.attributeList.compactMap(\.attributeName.path?.last)
    where name.first?.isUppercase == true && !Self.knownAttributes.contains(name) {
      result.traits.insert(.hasCustomAttribute)
    }
    var code = Self.addParticulars(of: node, to: &result)
    if let group = node.asProtocol((any DeclGroupSyntax).self) {
      result.inherited = group.inheritanceClause?.inheritedTypes.flatMap { Self.names(in: $0.type) }
      result.members = group.memberBlock.members.map { describe($0.decl, range: $0.bytes) }
      code = group.memberBlock.bytes
    }
    let end = max(range.lowerBound, code?.lowerBound ?? range.upperBound)
    result.signatureHash = StableHash.of(file.bytes[range.lowerBound..<end])
    return result
  }

  /// Gives the range of the code that no other declaration depends on.
  private static func addParticulars(of node: DeclSyntax, to result: inout DeclarationHead)
    -> Range<Int>?
  {
    switch node.as(DeclSyntaxEnum.self) {
    case .functionDecl(let function):
      add(function.signature, to: &result)
      if function.signature.returnClause?.type.isVoid ?? true {
        result.traits.insert(.returnsNothing)
      }
      return function.body?.bytes
    case .initializerDecl(let initializer):
      result.names = ["init"]
      add(initializer.signature, to: &result)
      return initializer.body?.bytes
    case .deinitializerDecl(let deinitializer):
      result.names = ["deinit"]
      result.traits.insert(.returnsNothing)
      return deinitializer.body?.bytes
    case .subscriptDecl(let member):
      result.names = ["subscript"]
      add(result: member.returnClause.type, to: &result)
      return member.accessorBlock?.bytes
    case .variableDecl(let variable):
      add(variable.bindings, to: &result)
      return variable.bindings.last?.accessorBlock?.bytes
    case .enumCaseDecl(let cases): result.names = cases.elements.map(\.name.name)
    case .typeAliasDecl(let alias):
      result.origin = alias.initializer.value.origin
      result.inherited = names(in: alias.initializer.value)
    case .extensionDecl(let node):
      result.names = [node.extendedType.origin?.joined(separator: ".") ?? "Optional"]
    default: break
    }
    return nil
  }

  private static func add(_ signature: FunctionSignatureSyntax, to result: inout DeclarationHead) {
    result.parameters = signature.parameterClause.parameters.map {
      Parameter(
        label: $0.firstName.name,
        isOptional: $0.defaultValue != nil || $0.ellipsis != nil
          || $0.type.is(PackExpansionTypeSyntax.self))
    }
    if signature.effectSpecifiers?.throwsClause != nil { result.traits.insert(.canThrow) }
    if let type = signature.returnClause?.type { add(result: type, to: &result) }
  }

  private static func add(result type: TypeSyntax, to result: inout DeclarationHead) {
    result.origin = type.origin
    result.emptyResult = type.emptyResult
    if type.as(SomeOrAnyTypeSyntax.self)?.someOrAnySpecifier.text == "some" {
      result.traits.insert(.infersType)
    }
  }

  private static func add(_ bindings: PatternBindingListSyntax, to result: inout DeclarationHead) {
    for binding in bindings {
      result.names += binding.pattern.names
      if let type = binding.typeAnnotation?.type {
        add(result: type, to: &result)
      } else {
        result.origin = binding.origin
        result.traits.insert(.infersType)
      }
      if binding.isStored { result.traits.insert(.isStored) }
      if binding.initializer?.value.isPlainLiteral == false { result.traits.insert(.computesValue) }
    }
  }

  private static func names(in type: TypeSyntax) -> [String] {
    let parts = type.as(CompositionTypeSyntax.self)?.elements.map(\.type) ?? [type]
    return parts.compactMap { $0.path?.joined(separator: ".") }
  }

  private static func kind(of node: DeclSyntax) -> DeclarationHead.Kind {
    switch node.kind {
    case .classDecl, .actorDecl: .classOrActor
    case .structDecl: .structure
    case .enumDecl: .enumeration
    case .protocolDecl: .protocolType
    case .typeAliasDecl: .typeAlias
    case .associatedTypeDecl: .associatedType
    case .extensionDecl: .typeExtension
    case .enumCaseDecl: .enumCase
    case .variableDecl: .property
    case .functionDecl: .function
    case .initializerDecl: .initializer
    case .deinitializerDecl: .deinitializer
    case .subscriptDecl: .subscriptMember
    default: .other
    }
  }
}
