import Masking
import SourceIndex

/// Finds the secrets that code writes to UserDefaults.
struct DefaultsScanner {
  let project: Project
  private let encoded: EncodedFields
  private let dictionaries: DictionaryFields
  private let wrappers: WrapperUses

  /// How many wrappers deep a key is followed.
  private static let deepestWrapper: Int = 4

  private struct Site: Hashable {
    var path: String
    var token: Int
    var key: PartialText
    var isWrite: Bool
    /// A call is taken for each overload of a wrapper, and one for numbers must not hide the rest.
    var takesText: Bool
  }

  init(project: Project) {
    self.project = project
    encoded = EncodedFields(project: project)
    let names = NameUses(project: project)
    dictionaries = DictionaryFields(project: project, names: names)
    wrappers = WrapperUses(names: names)
  }

  var harvest: Harvest {
    let direct = DirectAccesses(project: project)
    let forwarded = ForwardedAccesses(direct)
    var harvest = Harvest()
    var seen: Set<Site> = []
    var accesses = direct.all + forwarded.subscriptWrites
    for _ in 0...Self.deepestWrapper {
      accesses = accesses.flatMap { access -> [DefaultsAccess] in
        let site = Site(
          path: access.file.path, token: access.token, key: access.key, isWrite: access.isWrite,
          takesText: access.valueType.map { ValueKind.canHoldSecret(type: $0, named: "") } ?? true)
        guard seen.insert(site).inserted else { return [] }
        let key = access.key.text { _ in "." }
        let ownWords = Sensitivity(ofKey: key) { access.value.map(isOpaque) == true }
        let callers = ownWords == .silent ? forwarded.callers(of: access) : []
        if callers.isEmpty { harvest.add(judge(access, keySays: ownWords)) }
        return callers
      }
    }
    return harvest
  }

  private func judge(_ access: DefaultsAccess, keySays ownWords: Sensitivity) -> Harvest {
    let name = access.key.text { "\\(\($0))" }
    // An opaque key such as "k1" is given away by its constant's name, or by what is stored in it.
    let field = ownWords == .silent ? access.value.flatMap(secretField) : nil
    let valueName = field ?? access.value.flatMap(Self.name(ofValue:))
    let hints = access.key.names.map(Sensitivity.init(ofKeyConstant:))
    let byKey = ([ownWords] + hints).first { $0 != .silent }
    let sensitivity = byKey ?? valueName.map { Sensitivity(ofValue: $0, under: name) } ?? .silent
    guard sensitivity.isSensitive, canHoldSecret(access, key: name) else { return Harvest() }
    let isPush = sensitivity == .pushToken
    let finding = AuditFinding(
      isPush ? .pushTokenInDefaults : .secretInDefaults, in: access.file, at: access.token,
      key: name
    ) {
      byKey == nil
        ? "'\(valueName ?? "")' is written to UserDefaults, under '\($0)'"
        : "'\($0)' is written to UserDefaults"
    }
    let parts = access.key.parts.map {
      if case .known(let text) = $0 { text } else { String?.none }
    }
    let key = SensitiveKey(
      parts: parts, name: finding.key, domain: access.domain, file: finding.file, line: finding.line
    )
    let stores =
      access.isWrite && access.value.map(ValueKind.isNothing) != true
      && !wrappers.neverStores(access)
    return Harvest(findings: stores ? [finding] : [], keys: isPush ? [] : [key])
  }

  /// The entry of a dictionary, or the property of an encoded object, that holds a secret.
  private func secretField(of value: Code) -> String? {
    secretEntry(of: value) ?? encoded.secret(in: value)
  }

  private func secretEntry(of value: Code) -> String? {
    dictionaries.fields(in: value).lazy.compactMap { field -> String? in
      guard let key = project.text(of: field.key).exact, Sensitivity(of: key) == .secret,
        ValueKind.plainType(of: field.value) == nil, !ValueKind.isNothing(field.value)
      else { return nil }
      return key
    }.first
  }

  /// Whether the value is bytes, an archive or a dictionary, by its type or by what makes it.
  private func isOpaque(_ value: Code) -> Bool {
    // An Objective-C property may be declared only in a protocol, so it goes by its name.
    let symbols = value.bare.reference.map {
      value.file.isSwift
        ? project.symbol(for: $0).map { [$0] } ?? []
        : Array(project.symbols(named: $0.name).prefix(4))
    }
    let source = (symbols ?? []).flatMap { $0.result.words + $0.type.words }
    let names = value.words + source + [project.typeName(of: value) ?? ""]
    return names.flatMap(Words.of).contains(where: ["data", "encode", "dictionary"].contains)
  }

  private func canHoldSecret(_ access: DefaultsAccess, key: String) -> Bool {
    let types = [
      access.valueType, access.value.flatMap(ValueKind.plainType),
      access.value.flatMap(project.typeName),
    ]
    return types.allSatisfy {
      $0.map { ValueKind.canHoldSecret(type: $0, named: key) && !project.choiceTypes.contains($0) }
        ?? true
    }
  }

  private static func name(ofValue value: Code) -> String? {
    guard let reference = value.bare.reference, reference.arguments?.isEmpty ?? true else {
      return nil
    }
    guard reference.name == "newValue" else { return reference.name }
    return value.file.function(around: reference.token)?.name
  }
}
