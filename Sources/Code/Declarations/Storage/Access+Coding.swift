import SyntaxFacts

// The calls of Foundation's coders around an access, which decide the format of what is stored.
extension Access {
  private static let decoders: Set<String> = [
    "decode", "unarchivedObject", "unarchiveObject", "unarchiveTopLevelObjectWithData",
  ]
  private static let encoders: Set<String> = ["encode", "archivedData"]

  /// Whether its own declaration encodes what it saves, or decodes what it reads.
  package var isCoded: Bool { decoding != nil || isEncoded }

  /// The call that is given what it reads, and the link of that call's chain which decodes.
  package var decoding: (mention: Mention, linkIndex: Int)? {
    guard let own = mention, effects.overlaps(.reads), !isAssignment, own.chain.use != .performed
    else { return nil }
    let derived = caller.locals(holdingResultOf: own.statement)
    return calls(of: Self.decoders).first { call, _ in
      caller.mentions(in: call.range).contains { inner in
        inner.chain.offset != call.chain.offset
          && (inner.chain.offset == own.chain.offset
            || inner.chain.declaredAt.map(derived.contains) == true)
      }
    }
  }

  private var isEncoded: Bool {
    guard effects.overlaps(.changes) else { return false }
    let given = (span?.arguments ?? []) + [mention?.chain.assignedValue].compactMap(\.self)
    return calls(of: Self.encoders).contains { call, _ in
      let derived = caller.locals(derivedFrom: Set(caller.locals(setBy: call.statement)))
      return given.flatMap(caller.mentions(in:)).contains {
        $0.chain.offset == call.chain.offset || $0.chain.declaredAt.map(derived.contains) == true
      }
    }
  }

  private func calls(of names: Set<String>) -> [(mention: Mention, linkIndex: Int)] {
    guard !caller.mentionedNames.isDisjoint(with: names) else { return [] }
    return caller.mentions.compactMap { mention in
      let index = mention.chain.links.firstIndex { names.contains($0.name) && $0.labels != nil }
      return index.map { (mention, $0) }
    }
  }
}
