import Wire

/// What a call gave its caller, and what it did on the way.
package struct CallOutcome: Sendable {
  package var reply: StorageReply
  /// The slots whose value is in the reply. An existence or attributes check returns none.
  package var returned: [Slot] = []
  /// Every slot that was written or removed, even if its entry came out the same.
  package var changes: [Change] = []
  /// Whether a folder or an attribute changed, which no slot's entry shows.
  package var changedFileTree: Bool = false
  /// Whether a full disk would have refused the call.
  package var usedDiskSpace: Bool = false
  /// Whether the user was asked to authenticate.
  package var prompted: Bool = false
  /// Whether the result depended on the unspecified order of several matching items.
  package var dependedOnOrder: Bool = false
  /// A rule behind the result that Apple's source does not confirm.
  package var assumption: String?

  package init(_ reply: StorageReply) {
    self.reply = reply
  }

  package var changedStore: Bool { !changes.isEmpty || changedFileTree }
}

/// One slot before and after a call. An update that changes a primary key makes two.
package struct Change: Equatable, Sendable {
  package var slot: Slot
  package var old: Entry?
  package var new: Entry?

  package init(slot: Slot, old: Entry?, new: Entry?) {
    self.slot = slot
    self.old = old
    self.new = new
  }
}
