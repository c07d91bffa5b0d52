import Results

extension Check: CaseIterable {
  /// Every check, in the order in which reports list them.
  static var checkers: [any Checker.Type] {
    [
      ReadableCheck.self, OrderCheck.self, IdempotentCheck.self, PreservedCheck.self,
      RecoversCheck.self, CleanupCheck.self, MarkerCheck.self, BystandersCheck.self,
      SecrecyCheck.self, CompletesCheck.self, AbsenceCheck.self, WritableCheck.self,
      SyncedCheck.self, RollbackCheck.self, ErasableCheck.self, DurableCheck.self,
      UndeclaredCheck.self,
    ]
  }

  package static var allCases: [Check] { checkers.map { $0.check } }

  package var wording: CheckWording {
    let unknown = CheckWording(
      harm: .risk, outcome: { "may lose \($0)" },
      summary: "A check of a later keydrill", meaning: "This keydrill does not have the check.",
      remedy: "update keydrill")
    return Self.checkers.first { $0.check == self }?.wording ?? unknown
  }
}
