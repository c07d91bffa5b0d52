import Basics
import Results

/// What must hold of a patched tree.
struct Goal {
  private let before: Review
  private let targets: [Finding]
  /// The errors with other causes than the one that was named, which may stay.
  private let tolerated: Set<[String?]>

  init(_ before: Review, cause: String?) {
    self.before = before
    let named = before.errors.filter { error in
      cause == nil || [error.case, error.cause, error.secret?.text, error.defect].contains(cause)
    }
    let causes = Set(named.map { $0.cause ?? $0.case })
    targets = before.errors.filter { causes.contains($0.cause ?? $0.case) }
    tolerated = Set(before.errors.map(\.kind)).subtracting(targets.map(\.kind))
  }

  func errors(in review: Review) -> [Finding] {
    review.errors.filter { !tolerated.contains($0.kind) }
  }

  /// One finding for each cause whose secrets have no error any more.
  func ended(in review: Review) -> [Finding] {
    let harmed = Set(review.errors.map(\.secret))
    let open = Set(targets.filter { harmed.contains($0.secret) }.map(\.cause))
    return targets.filter { !open.contains($0.cause) }.distinct(by: \.cause)
  }

  /// Why a tree is no better for having fewer errors: less was judged, or the update is undone.
  func objection(to review: Review) -> String? {

    if let record = before.storage.first(where: { mustStayJudged($0) && !review.follows($0) }) {
      return "'\(record.secret)' is no longer followed from where it was saved"
    }
    let undone = before.destinations.subtracting(review.destinations).map(\.label).min()
    return undone.map { "nothing is kept at \($0) any more, as the update meant it to be" }
  }

  /// A place that only the new code names may be the very mistake, and so may go.
  private func mustStayJudged(_ record: StorageRecord) -> Bool {
    guard record.status == .judged, record.readBy != nil else { return false }
    return record.baseline != nil || targets.contains { $0.secret == record.secret }
  }
}

extension Review {
  fileprivate func follows(_ record: StorageRecord) -> Bool {
    storage.contains { $0.place == record.place && $0.status == .judged && $0.outcome != .dropped }
  }
}
