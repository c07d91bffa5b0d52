import SwiftSyntax

extension WrittenType {
  init(_ type: TypeSyntax) {
    switch type.as(TypeSyntaxEnum.self) {
    case .optionalType(let type): self = .optional(WrittenType(type.wrappedType))
    case .implicitlyUnwrappedOptionalType(let type): self = .optional(WrittenType(type.wrappedType))
    case .arrayType(let type): self = .array(WrittenType(type.element))
    case .dictionaryType(let type):
      self = .dictionary(key: WrittenType(type.key), value: WrittenType(type.value))
    case .attributedType(let type): self.init(type.baseType)
    case .someOrAnyType(let type): self.init(type.constraint)
    case .metatypeType(let type): self = .metatype(WrittenType(type.baseType))
    case .tupleType(let type) where type.elements.count == 1:
      self = type.elements.first.map { WrittenType($0.type) } ?? .other
    case .functionType(let type):
      self = .function(
        parameters: type.parameters.map { WrittenType($0.type) },
        givesValue: !type.returnClause.type.isVoid)
    default:
      let clause =
        type.as(IdentifierTypeSyntax.self)?.genericArgumentClause
        ?? type.as(MemberTypeSyntax.self)?.genericArgumentClause
      let arguments = (clause?.arguments ?? []).compactMap { $0.argument.as(TypeSyntax.self) }
      let name = type.path?.joined(separator: ".")
      self = name.map { .named($0, arguments: arguments.map(WrittenType.init)) } ?? .other
    }
  }
}

extension DeclarationDetail {
  /// Adds what it takes to call the declaration or to give it a value.
  mutating func addInterface(of node: DeclSyntax) {
    let generics = node.asProtocol((any WithGenericParametersSyntax).self)?.genericParameterClause
    genericParameters = generics?.parameters.map(\.name.name) ?? []
    switch node.as(DeclSyntaxEnum.self) {
    case .functionDecl(let function):
      add(function.signature.parameterClause)
      result = function.signature.returnClause.map { WrittenType($0.type) }
    case .initializerDecl(let initializer):
      add(initializer.signature.parameterClause)
      isFailable = initializer.optionalMark != nil
    case .subscriptDecl(let member):
      add(member.parameterClause)
      result = WrittenType(member.returnClause.type)
      add(member.accessorBlock)
    case .variableDecl(let variable):
      addTypes(of: Array(variable.bindings))
      add(variable.bindings.first?.accessorBlock)
    case .typeAliasDecl(let alias): result = WrittenType(alias.initializer.value)
    case .enumCaseDecl(let cases):
      for element in cases.elements {
        payloads[element.name.name] = element.parameterClause?.parameters.map {
          ParameterDetail(
            label: $0.firstName?.name ?? "_", name: ($0.firstName ?? element.name).name,
            offset: $0.bytes.lowerBound, type: WrittenType($0.type),
            defaultValue: $0.defaultValue?.value.bytes)
        }
      }
    default: break
    }
  }

  /// In `var a, b: Int`, a name with no value takes the next type.
  private mutating func addTypes(of bindings: [PatternBindingSyntax]) {
    for (index, binding) in bindings.enumerated() {
      let typed = bindings[index...].first { $0.typeAnnotation != nil || $0.initializer != nil }
      let type = typed?.typeAnnotation.map { WrittenType($0.type) }
      if index == 0 {
        result = type
      } else {
        for name in binding.pattern.names { laterResults[name] = type }
      }
    }
  }

  private mutating func add(_ clause: FunctionParameterClauseSyntax) {
    parameters = clause.parameters.map {
      ParameterDetail(
        label: $0.firstName.name, name: ($0.secondName ?? $0.firstName).name,
        offset: $0.bytes.lowerBound, type: WrittenType($0.type),
        defaultValue: $0.defaultValue?.value.bytes)
    }
  }

  private mutating func add(_ block: AccessorBlockSyntax?) {
    guard case .accessors(let list) = block?.accessors else { return }
    // Filtering the syntax itself would make a new tree, with other offsets.
    setters = Array(list).filter {
      ["set", "willSet", "didSet"].contains($0.accessorSpecifier.text)
    }
    .map(\.bytes)
  }
}
