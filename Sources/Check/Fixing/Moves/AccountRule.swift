import Checking

/// Which accounts of a service are moved, and what each is called afterwards.
enum AccountRule: Hashable {
  /// Both as Swift.
  case one(from: String, to: String)
  /// Those that the keychain lists and that meet the conditions. `to` is Swift, given `account`.
  case each(conditions: [String], to: String)

  /// Nil if the new name cannot be told from the old. `staysInService` is for a move that changes nothing else.
  init?(from old: String, to new: String, areConstant: Bool, staysInService: Bool) {
    if areConstant {
      self = .one(from: old.literal, to: new.literal)
      return
    }
    guard let (before, after) = Self.split(old).flatMap({ a in Self.split(new).map { (a, $0) } })
    else {
      guard old == new else { return nil }
      self = .each(conditions: [], to: "account")
      return
    }
    var conditions = Self.tests(for: before)
    guard let name = Self.renaming(from: before, to: after) else { return nil }
    if staysInService, old != new {
      // The moved items are listed too, and must not be moved again.
      let moved = Self.tests(for: after).filter { !conditions.contains($0) }
      let isGrowing = after.prefix.hasPrefix(before.prefix) && after.suffix.hasSuffix(before.suffix)
      if isGrowing { conditions.append(moved.first.map { "!" + $0 } ?? "account != \(name)") }
    }
    self = .each(conditions: conditions, to: name)
  }

  private typealias Parts = (prefix: String, id: String, suffix: String)

  /// A name around its run-time part.
  private static func split(_ name: String) -> Parts? {
    let uuid = /[0-9A-Fa-f]{8}(?:-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}/
    // What `check` makes up for a server.
    let address = /https:\/\/\w+\.example\.com\/?/
    let id = Diagnosis.sampleID
    let sample = [id, id.lowercased(), id.uppercased()].compactMap(name.firstRange(of:)).first
    return (sample ?? name.firstRange(of: uuid) ?? name.firstRange(of: address)).map {
      (String(name[..<$0.lowerBound]), String(name[$0]), String(name[$0.upperBound...]))
    }
  }

  private static func tests(for parts: Parts) -> [String] {
    [("hasPrefix", parts.prefix), ("hasSuffix", parts.suffix)].filter { !$1.isEmpty }
      .map { "account.\($0)(\($1.literal))" }
  }

  private static func renaming(from old: Parts, to new: Parts) -> String? {
    let casings = [
      (old.id, ""), (old.id.lowercased(), ".lowercased()"), (old.id.uppercased(), ".uppercased()"),
    ]
    guard let casing = casings.first(where: { $0.0 == new.id })?.1 else { return nil }
    guard old != new else { return "account" }
    let head = old.prefix.isEmpty ? "" : ".dropFirst(\(old.prefix.literal).count)"
    let tail = old.suffix.isEmpty ? "" : ".dropLast(\(old.suffix.literal).count)"
    let id = head.isEmpty && tail.isEmpty ? "account" : "String(account\(head)\(tail))"
    let parts = [new.prefix.literal, id + casing, new.suffix.literal]
    return parts.filter { $0 != "".literal }.joined(separator: " + ")
  }
}
