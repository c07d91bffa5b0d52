import Declarations

/// The version that some code is compared with, and what it has of that code.
struct Counterpart {
  private let other: AppCode
  private let accesses: [Access]
  private let code: AppCode

  /// `accesses` are those of `other` among which a call may have moved to another declaration.
  init(_ other: AppCode, accesses: [Access], of code: AppCode) {
    self.other = other
    self.accesses = accesses
    self.code = code
  }

  /// Whether it has the same call, which there may only read.
  func has(_ access: Access) -> Bool {
    let twins = other.graph.entities.filter { $0.title == access.holder.title }
    let own = code.fingerprints.own(access)
    return (twins.flatMap(other.graph.accesses(in:)) + accesses).contains {
      other.fingerprints.own($0) == own
    }
  }

  func has(_ entity: Entity) -> Bool { other.twin(of: entity, in: code) != nil }
}
