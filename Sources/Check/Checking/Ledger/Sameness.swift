import Declarations

/// Tells that two versions have the same code at an access, where their fingerprints differ.
///
/// A type that is spelled out lets more names be followed, and so changes what a fingerprint takes in.
struct Sameness {
  private let first: AppCode
  private let second: AppCode
  private let hasSameSettings: Bool

  init(_ first: AppCode, _ second: AppCode) {
    self.first = first
    self.second = second
    let settings = [first, second].map { code in
      code.sources.missing.map { $0.name + ($0.revision ?? "") } + [code.sources.mainModule]
    }
    hasSameSettings =
      settings[0] == settings[1] && first.app.client == second.app.client
      && first.storageSettings == second.storageSettings
  }

  /// Whether each declaration that an access of the first rests on, in either version, is in the other.
  func holds(for access: Access) -> Bool {
    guard hasSameSettings, let twin = second.twin(of: access.caller, in: first) else {
      return false
    }
    let own = first.storage.fingerprints.basis(of: access, includesCallees: true).entities
    let accesses = second.graph.accesses(in: twin)
    let theirs = accesses.lazy.flatMap { [second] in
      second.storage.fingerprints.basis(of: $0, includesCallees: true).entities
    }
    return own.allSatisfy { second.twin(of: $0, in: first) != nil }
      && Set(theirs).allSatisfy { first.twin(of: $0, in: second) != nil }
  }
}

extension AppCode {
  /// Its declaration with the same name and text as another version's.
  func twin(of entity: Entity, in other: AppCode) -> Entity? {
    let catalog = storage.catalog
    let named = entity.parent == nil ? catalog.globals[entity.name] : catalog.members[entity.name]
    let hash = other.storage.fingerprints.hash(of: entity)
    return named?.first { $0.path == entity.path && storage.fingerprints.hash(of: $0) == hash }
  }
}
