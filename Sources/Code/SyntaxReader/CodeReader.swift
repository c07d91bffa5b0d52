import SwiftSyntax

/// Reads one declaration's code as blocks of statements, each with the names that it uses.
final class CodeReader {
  /// A parameter or a local.
  struct Local {
    var name: String
    var offset: Int
    var origin: [String]?
  }

  /// The statement being read.
  var current: Statement
  /// Those in scope, innermost last.
  var locals: [Local] = []
  /// The count of `$0`, `$1` and so on in the innermost closure so far.
  var anonymousParameters: Int = 0
  /// Whether the last expression of a branch that starts here may be the value of its `if` or `switch`.
  private var branchesHaveValues: Bool = false
  /// How many blocks are open.
  private var depth: Int = 0
  private var values: [Statement] = []
  /// Every parameter and local so far, in scope or not.
  private var declared: [LocalDetail] = []
  private let root: SyntaxIdentifier

  private init(_ node: DeclSyntax) {
    current = Statement(form: .declaration, range: node.bytes)
    root = node.id
  }

  /// The declaration as a statement, and apart from that its initial values and its locals.
  static func read(_ node: DeclSyntax) -> (
    statement: Statement, values: [Statement], locals: [LocalDetail]
  ) {
    let reader = CodeReader(node)
    reader.scanChildren(of: node)
    return (reader.current, reader.values, reader.declared)
  }

  func scanChildren(of node: some SyntaxProtocol) {
    for child in node.children(viewMode: .sourceAccurate) where child.kind != .token { scan(child) }
  }

  func scan(_ node: Syntax) {
    if scanReference(node) { return }
    switch node.as(SyntaxEnum.self) {
    case .memberBlock where node.parent?.id == root: break
    case .codeBlock(let block): scan(block)
    case .closureExpr(let closure): scan(closure)
    case .accessorBlock(let block):
      guard case .getter(let items) = block.accessors else { return scanChildren(of: node) }
      let range = block.leftBrace.bytes.upperBound..<block.rightBrace.bytes.lowerBound
      addBlock(.body, items, range: range, hasValue: true)
    case .switchCase(let branch):
      scoped {
        scan(Syntax(branch.label))
        let range = branch.label.bytes.upperBound..<branch.bytes.upperBound
        addBlock(.branch, branch.statements, range: range, hasValue: branchesHaveValues)
      }
    case .patternBinding(let binding): scan(binding)
    case .optionalBindingCondition(let binding): scan(binding)
    case .identifierPattern(let pattern): declare(pattern.identifier.name, at: pattern)
    case .functionParameter(let parameter):
      scan(Syntax(parameter.attributes))
      scan(Syntax(parameter.type))
      if let value = parameter.defaultValue?.value { scan(value: value, isOwn: depth == 0) }
      let name = (parameter.secondName ?? parameter.firstName).name
      declare(name, at: parameter, origin: parameter.type.origin)
      describeLastLocal(type: parameter.type)
    case .closureParameter(let parameter):
      scanChildren(of: node)
      let name = (parameter.secondName ?? parameter.firstName).name
      declare(name, at: parameter, origin: parameter.type?.origin)
      describeLastLocal(type: parameter.type)
    case .closureShorthandParameter(let parameter): declare(parameter.name.name, at: parameter)
    case .closureCapture(let capture):
      scanChildren(of: node)
      if capture.initializer == nil { addName(capture.name) }
    case .catchClause(let clause):
      scoped {
        if clause.catchItems.isEmpty { declare("error", at: clause, origin: ["Error"]) }
        scanChildren(of: node)
      }
    case .accessorDecl(let accessor):
      scoped {
        let names = accessor.parameters.map { [$0.name.name] } ?? ["newValue", "oldValue"]
        for name in names { declare(name, at: accessor) }
        scanChildren(of: node)
      }
    case .functionDecl(let function):
      declare(function.name.name, at: function)
      scoped { scanChildren(of: node) }
    case .ifExpr, .forStmt, .whileStmt, .memberBlock: scoped { scanChildren(of: node) }
    default: scanChildren(of: node)
    }
  }

  private func scoped(_ work: () -> Void) {
    let count = locals.count
    work()
    locals.removeLast(locals.count - count)
  }

  private func declare(_ name: String, at node: some SyntaxProtocol, origin: [String]? = nil) {
    var origin = origin
    if let first = origin?.first, let local = locals.last(where: { $0.name == first }) {
      origin = local.origin.map { $0 + (origin ?? []).dropFirst() }
    }
    locals.append(Local(name: name, offset: node.bytes.lowerBound, origin: origin))
  }

  private func describeLastLocal(type: TypeSyntax?, value: Range<Int>? = nil, unwraps: Bool = false)
  {
    guard let local = locals.last else { return }
    declared.append(
      LocalDetail(
        name: local.name, offset: local.offset, type: type.map(WrittenType.init), value: value,
        unwraps: unwraps))
  }

  /// The declaration's own values are statements apart, and those of its locals are not.
  private func scan(value: ExprSyntax, isOwn: Bool) {
    guard isOwn else { return scan(Syntax(value)) }
    let outer = current
    current = Statement(form: .value, range: value.bytes)
    scan(Syntax(value))
    values.append(current)
    current = outer
  }

  private func scan(_ binding: PatternBindingSyntax) {
    let isProperty = binding.parent?.parent?.id == root
    if let value = binding.initializer?.value { scan(value: value, isOwn: isProperty) }
    if let type = binding.typeAnnotation { scan(Syntax(type)) }
    if let accessors = binding.accessorBlock { scan(Syntax(accessors)) }
    guard !isProperty else { return }
    for name in binding.pattern.names { declare(name, at: binding, origin: binding.origin) }
    guard binding.pattern.is(IdentifierPatternSyntax.self) else { return }
    let isConstant =
      binding.parent?.parent?.as(VariableDeclSyntax.self)?.bindingSpecifier.text == "let"
    describeLastLocal(
      type: binding.typeAnnotation?.type, value: isConstant ? binding.initializer?.value.bytes : nil
    )
  }

  private func scan(_ binding: OptionalBindingConditionSyntax) {
    if let type = binding.typeAnnotation { scan(Syntax(type)) }
    if let value = binding.initializer?.value {
      scan(Syntax(value))
    } else if let pattern = binding.pattern.as(IdentifierPatternSyntax.self) {
      addName(pattern.identifier)
    }
    for name in binding.pattern.names where name != "self" {
      declare(name, at: binding, origin: binding.initializer.map(\.value.origin) ?? [name])
      describeLastLocal(
        type: binding.typeAnnotation?.type,
        value: binding.initializer?.value.bytes ?? binding.pattern.bytes, unwraps: true)
    }
  }

  private func scan(_ block: CodeBlockSyntax) {
    var (kind, hasValue) = (StatementBlock.Kind.branch, false)
    switch block.parent?.as(SyntaxEnum.self) {
    case .functionDecl(let function):
      (kind, hasValue) = (.body, function.signature.returnClause?.type.isVoid == false)
    case .accessorDecl(let accessor):
      (kind, hasValue) = (.body, accessor.accessorSpecifier.text == "get")
    case .initializerDecl, .deinitializerDecl: kind = .body
    case .guardStmt: kind = .exit
    case .ifExpr: hasValue = branchesHaveValues
    default: break
    }
    let start = block.leftBrace.bytes.upperBound
    let range = start..<max(start, block.rightBrace.bytes.lowerBound)
    addBlock(kind, block.statements, range: range, hasValue: hasValue)
  }

  private func scan(_ closure: ClosureExprSyntax) {
    let outer = anonymousParameters
    anonymousParameters = 0
    scoped {
      if let signature = closure.signature { scan(Syntax(signature)) }
      let start = (closure.signature?.bytes ?? closure.leftBrace.bytes).upperBound
      let range = start..<max(start, closure.rightBrace.bytes.lowerBound)
      // A closure's value matters only if the result of the call that takes it does.
      addBlock(.closure, closure.statements, range: range, hasValue: current.form != .call)
    }
    current.blocks[current.blocks.count - 1].anonymousParameters = anonymousParameters
    anonymousParameters = outer
  }

  private func addBlock(
    _ kind: StatementBlock.Kind, _ items: CodeBlockItemListSyntax, range: Range<Int>, hasValue: Bool
  ) {
    var outer = current
    let outerBranchesHaveValues = branchesHaveValues
    var block = StatementBlock(kind: kind, range: range, statements: [])
    depth += 1
    defer { depth -= 1 }
    let isValue = hasValue && items.count == 1
    scoped {
      for item in items {
        current = Statement(Syntax(item.item), isValue: isValue)
        branchesHaveValues = current.form != .compound
        scan(Syntax(item.item))
        if current.form == .call, !current.references.isEmpty {
          current.references[0].use = .performed
        }
        block.statements.append(current)
      }
    }
    outer.blocks.append(block)
    (current, branchesHaveValues) = (outer, outerBranchesHaveValues)
  }
}
