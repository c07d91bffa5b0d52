import Declarations
import SyntaxFacts

// Which code may take a value from one place to another.
extension StorageCode {
  /// How many types above the keychain code still stores and gives values as they are.
  private static let highestStore: Int = 3

  /// Whether a declaration hands a value that it has read to a call that writes the keychain.
  package func mayMove(_ entity: Entity) -> Bool {
    // A closure that a property is given lies in another declaration, and has its own locals.
    let accesses = graph.accesses(in: entity).filter { $0.caller == entity }.filter { access in
      access.callees.isEmpty
        || access.callees.contains { graph.height(of: $0) <= Self.highestStore }
    }
    let writes = accesses.filter {
      $0.effects.contains(.writesKeychain) && !storedValues(of: $0).isEmpty
    }
    guard !writes.isEmpty else { return false }
    let plainReads = plain.uses(in: entity).filter {
      $0.effects.contains(.readsPlain) && !isLongWork($0)
    }
    var reads =
      accesses.filter(givesStoredValue).compactMap(\.mention) + plainReads.compactMap(\.mention)
    reads.removeAll {
      isFlag($0, in: entity) || isSentAway($0, in: entity) || givesObject($0, in: entity)
    }
    let read = entity.locals(derivedFrom: Set(reads.flatMap { entity.locals(setBy: $0.statement) }))
    {
      !entity.asksServer(in: $0)
    }
    return writes.filter { !followsReply($0, to: read) }.flatMap(storedValues).contains { range in
      reads.contains { range.contains($0.chain.offset) }
        || entity.mentions(in: range).contains { $0.chain.declaredAt.map(read.contains) == true }
    }
  }

  /// A save may read on its way and gives nothing. A client reads its token to send it, and gives the reply.
  private func givesStoredValue(_ access: Access) -> Bool {
    let isSave =
      access.effects.contains(.writesKeychain) && access.mention?.chain.use == .performed
      && access.mention?.statement.blocks.isEmpty == true
    return access.effects.overlaps(.reads) && !access.isAssignment && !isSave
      && !graph.descendants(of: access.callees).contains {
        $0.mentionedNames.contains("URLRequest")
      }
  }

  /// What waits for more than one thing may look at a setting on its way, and gives something else.
  private func isLongWork(_ use: PlainStorage.Use) -> Bool {
    guard !use.isDirect, let chain = use.mention?.chain else { return false }
    let callees = resolver.resolve(chain, in: use.entity).last?.targets ?? []
    return callees.contains { $0.statements.count(where: $0.waits) > 1 }
  }

  /// A service may read its settings when it is made, and is no stored value for that.
  private func givesObject(_ read: Mention, in entity: Entity) -> Bool {
    guard case .own(let type) = resolver.resolve(read.chain, in: entity).last?.result else {
      return false
    }
    return catalog.members(ofType: type).contains { graph.effects(of: $0).overlaps(.keychain) }
      && !catalog.isCodable(type)
  }

  /// Whether a write lies in the handler of a request that was made with one of these locals, as when a token is renewed.
  private func followsReply(_ write: Access, to read: Set<Int>) -> Bool {
    let entity = write.caller
    return (write.mention?.enclosing ?? []).contains { request in
      guard entity.asksServer(in: request), !entity.waits(in: request),
        let subject = request.references.first,
        subject.declaredAt.map(read.contains) != true
      else { return false }
      return request.references.dropFirst().contains { $0.declaredAt.map(read.contains) == true }
    }
  }

  /// Whether it removes an item or changes defaults or a file, as a move does when it is done.
  package func removesSomething(in entity: Entity) -> Bool {
    plain.uses(in: entity).contains { $0.effects.contains(.changesPlain) && $0.isDirect }
      || graph.accesses(in: entity).contains {
        $0.effects.contains(.deletesFromKeychain) && $0.mention?.chain.use == .performed
          && $0.callees.allSatisfy { graph.height(of: $0) <= 1 }
      }
  }

  /// Whether it is only an argument of a call whose closure is given some other value.
  private func isSentAway(_ read: Mention, in entity: Entity) -> Bool {
    let statement = read.statement
    return statement.references.first?.offset != read.chain.offset && !entity.waits(in: statement)
      && entity.asksServer(in: statement)
  }

  private func isFlag(_ read: Mention, in entity: Entity) -> Bool {
    let step = resolver.resolve(read.chain, in: entity).last
    return step?.result == .foreign("Bool") || ["bool", "fileExists"].contains(step?.link.name)
  }

  /// The expressions whose values a write may put into the keychain.
  package func storedValues(of write: Access) -> [Range<Int>] {
    let assigned = write.isAssignment ? [write.mention?.chain.assignedValue].compactMap(\.self) : []
    let arguments = (write.span?.arguments ?? []).enumerated().filter { index, range in
      guard !write.caller.file.hasText("{", at: range.lowerBound) else { return false }
      let own = write.callees.filter { !$0.file.isDependency && $0.kind != .property }
      return write.takesArgumentsUnseen
        || own.contains { callee in
          let parameters =
            write.link?.labels.map(callee.parameters(forLabels:)) ?? callee.detail.parameters
          return parameters.dropFirst(index).first?.map { wrappers.stores($0, of: callee) } == true
        }
    }
    return assigned + arguments.map(\.element)
  }
}
