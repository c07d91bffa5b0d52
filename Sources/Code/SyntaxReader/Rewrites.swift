import SwiftSyntax

/// Finds what has to change for Swift that was written for iOS to mean the same here.
final class Rewrites: SyntaxVisitor {
  /// Attributes that only matter to callers outside Swift. The runner is the entry point.
  private static let inertAttributes: Set<String> = [
    "objc", "objcMembers", "nonobjc", "IBAction", "IBOutlet", "IBInspectable", "IBDesignable",
    "IBSegueAction", "GKInspectable", "main", "UIApplicationMain",
  ]

  var detail: FileDetail = FileDetail()

  func replace(_ node: some SyntaxProtocol, with text: String) {
    detail.edits.append(TextEdit(node.bytes, text))
  }

  func insert(_ text: String, after node: some SyntaxProtocol) {
    detail.edits.append(TextEdit(inserting: text, at: node.bytes.upperBound))
  }

  func refuse(_ node: some SyntaxProtocol, _ reason: SyntaxRefusal.Reason) {
    detail.refusals.append(SyntaxRefusal(reason: reason, offset: node.bytes.lowerBound))
  }

  /// Off Apple's platforms every version is available, so the launch is asked for its own.
  override func visitPost(_ node: AvailabilityConditionSyntax) {
    let platforms = node.availabilityArguments.compactMap {
      $0.argument.as(PlatformVersionSyntax.self)
    }
    let names = ["iOS", "iOSApplicationExtension", "anyAppleOS"]
    let tested = names.compactMap { name in platforms.first { $0.platform.text == name } }
    guard let version = tested.first?.version?.trimmedDescription else { return }
    let numbers = (version.split(separator: ".").map { Int($0) ?? 0 } + [0, 0]).prefix(3)
    let negation = node.availabilityKeyword.tokenKind == .poundUnavailable ? "!" : ""
    let arguments = numbers.map(String.init).joined(separator: ", ")
    replace(node, with: "\(negation)KeydrillSystem.isAtLeast(\(arguments))")
  }

  override func visitPost(_ node: DeclModifierSyntax) {
    if node.name.text == "dynamic" { replace(node, with: "") }
    if node.name.text == "optional" { refuse(node, .optionalRequirement) }
  }

  override func visitPost(_ node: AttributeSyntax) {
    let name = node.attributeName.trimmedDescription
    if name == "NSManaged" { refuse(node, .managedProperty) }
    guard Self.inertAttributes.contains(name) else { return }
    replace(node, with: "")
    guard name == "objc", let owner = node.parent?.parent else { return }
    if let declaration = owner.as(ProtocolDeclSyntax.self) { keepClassBound(declaration) }
    if let declaration = owner.as(ClassDeclSyntax.self), let name = node.arguments {
      keepArchiveName(name.trimmedDescription, of: declaration)
    }
  }

  /// Only with Objective-C can an actor inherit from `NSObject`, and only its callers there need that.
  override func visitPost(_ node: ActorDeclSyntax) {
    #if os(Linux)
      guard let base = node.inheritanceClause?.inheritedTypes.first?.type,
        base.path?.last == "NSObject"
      else { return }
      replace(base, with: "Swift.Sendable")
    #endif
  }

  override func visitPost(_ node: FunctionDeclSyntax) { stageKeyValueObserver(node) }

  override func visitPost(_ node: SequenceExprSyntax) { stageErrorCasts(in: node) }

  override func visitPost(_ node: IsTypePatternSyntax) {
    if node.type.isNSError { replace(node.type, with: "any Swift.Error") }
  }

  /// `@objc protocol` implies `AnyObject`, which `weak` properties of that type rely on.
  private func keepClassBound(_ node: ProtocolDeclSyntax) {
    guard let clause = node.inheritanceClause else {
      return insert(": AnyObject", after: node.name)
    }
    let inherited = clause.inheritedTypes.map(\.type.trimmedDescription)
    if !inherited.contains("AnyObject"), !inherited.contains("class") {
      insert(" AnyObject,", after: clause.colon)
    }
  }

  /// A keyed archive records the name in `@objc(Name)`, which lets an app rename the class.
  private func keepArchiveName(_ name: String, of node: ClassDeclSyntax) {
    #if os(Linux)
      let words = node.attributes.tokens(viewMode: .sourceAccurate).map(\.text)
      guard node.parent?.parent?.parent?.is(SourceFileSyntax.self) == true,
        !words.contains("unavailable")
      else { return }
      let type = node.name.text + ".self"
      replace(
        node.memberBlock.rightBrace,
        with: "}; @section(\".init_array\") @used private let keydrillName\(node.bytes.lowerBound):"
          + " @convention(c) () -> Void = { KeydrillSystem.name(\(type), as: \"\(name)\") }")
    #endif
  }
}
