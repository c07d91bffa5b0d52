import DeviceModel
import Wire

/// Why the keychain refuses a call that no fault has struck.
extension TracedCall {
  /// The defect that its status shows.
  var refusal: Defect? {
    guard call.isKeychainCall else { return nil }
    if status == .missingEntitlement { return .missingGroup }
    return [.param, .noSuchAttr, .noSuchClass].contains(status) ? .rejectedCall : nil
  }

  /// A clause such as "the delete gives -50 for kSecMatchLimit".
  var complaint: String? {
    guard let refusal else { return nil }
    let start = "the \(call.operation) gives \(status.code)"
    if refusal == .missingGroup {
      guard let group = foreignGroup else { return start }
      let own = program.client.groups.joined(separator: ", ")
      return "\(start) for the group \(group), and \(program.title) has only \(own)"
    }
    let keys = offendingKeys.map(\.appleName).joined(separator: " and ")
    return "\(start) for \(keys.isEmpty ? "its kSecClass" : keys)"
  }

  /// The group that it names and is not entitled to.
  var foreignGroup: String? {
    dictionaries.compactMap { $0[.accessGroup]?.bytes?.exposedText }
      .first { !program.client.groups.contains($0) }
  }

  private var dictionaries: [Attributes] {
    switch call {
    case .add(let attributes): [attributes]
    case .update(let query, let changes): [query, changes]
    default: call.query.map { [$0] } ?? []
    }
  }

  /// Builds the call up again key by key, and gives those that bring the refusal back.
  private var offendingKeys: [AttributeKey] {
    let whole = dictionaries
    var accepted = whole.map { $0.filter { $0.key == .itemClass } }
    guard !isRefused(with: accepted) else { return [] }
    var offenders: [AttributeKey] = []
    for (index, dictionary) in whole.enumerated() {
      for key in dictionary.keys.sorted() {
        var tried = accepted
        tried[index][key] = dictionary[key]
        if isRefused(with: tried) { offenders.append(key) } else { accepted = tried }
      }
    }
    return offenders
  }

  private func isRefused(with dictionaries: [Attributes]) -> Bool {
    let reduced: StorageCall =
      switch call {
      case .add: .add(dictionaries[0])
      case .update: .update(dictionaries[0], changes: dictionaries[1])
      case .delete: .delete(dictionaries[0])
      default: .copy(dictionaries[0])
      }
    var device = before.device
    return (try? device.perform(reduced, as: program.client))?.reply.status == status
  }
}
