import Wire

extension Device {
  /// The match keys that need a certificate to be parsed or evaluated.
  private static let certificateMatchKeys: [AttributeKey: String] = [
    .matchPolicy: "kSecMatchPolicy", .matchIssuers: "kSecMatchIssuers",
    .matchTrustedOnly: "kSecMatchTrustedOnly", .matchValidOnDate: "kSecMatchValidOnDate",
    .matchEmailAddress: "kSecMatchEmailAddressIfPresent",
  ]

  mutating func copy(_ query: Attributes, as client: Client) throws(Refusal) -> StoredValue? {
    let groups = try client.usableGroups(writing: false)
    let request = try Request(query)
    try request.attributes.requireGroup(among: groups)
    try checkMatchKeys(of: request)
    guard request.reference == nil || request.attributes.isEmpty else { throw .status(.param) }

    let candidates = select(request, in: groups)
    // The limit comes before decryption, so a locked or dead row can hide one that would do.
    outcome.dependedOnOrder = candidates.count > request.limit
    let matches = try decrypt(candidates.prefix(request.limit), for: request.interaction)
    guard let first = matches.first else { throw .status(.itemNotFound) }
    for match in matches where match.revealsValue(request.returns) {
      outcome.returned += match.rows.map { .keychain($0.key) }
    }
    if request.limit == 1 || request.returns.isEmpty {
      return first.result(request.returns, isCopy: true)
    }
    return .array(matches.compactMap { $0.result(request.returns, isCopy: true) })
  }

  private func checkMatchKeys(of request: Request) throws(Refusal) {
    let keys = request.matchKeys
    if keys[.matchHostOrSubdomain] != nil, request.itemClass != .internetPassword {
      throw .status(.unimplemented)
    }
    if request.itemClass == nil || request.itemClass == .certificate {
      let name = keys.keys.compactMap { Self.certificateMatchKeys[$0] }.min()
      if let name { throw .unsupported(name) }
    } else if keys[.matchPolicy] != nil || keys[.matchIssuers] != nil {
      throw .status(.unimplemented)
    }
  }

  /// The matches that can be read. One locked or refused row fails them all.
  private mutating func decrypt(
    _ candidates: ArraySlice<Match>, for interaction: Interaction
  ) throws(Refusal) -> [Match] {
    var matches: [Match] = []
    for match in candidates {
      guard match.item.accessibility.isAvailable(in: lockState),
        match.holder.accessibility.isAvailable(in: lockState)
      else {
        if hidesLockedItems { outcome.assumption = Assumption.lockedReadsAsMissing }
        throw .status(hidesLockedItems ? .itemNotFound : .interactionNotAllowed)
      }
      if match.isDead {
        store.removeDeadItem(match.item.key)
      } else if !interaction.skips(match.holder.accessControl) {
        matches.append(match)
      }
    }
    for match in matches { try authenticate(match.holder.accessControl, interaction) }
    return matches
  }
}
