import Declarations
import Probes

/// A place in the app's code from which a migration is run.
struct MigrationCall {
  enum Role {
    case read
    /// A removal, or a save that the old item is in the way of.
    case change
    case launch
  }

  let body: Body
  let role: Role
  /// That of the item which it is for, if that is one.
  let account: String?

  func code(running migration: Migration, named type: String, in code: StorageCode) -> String {
    let run = type + (migration.takesAccount ? ".run(for: \((account ?? "").literal))" : ".run()")
    guard migration.usesKeychain else { return run }
    if role == .change, migration.keepsSources {
      // Only after a move that has worked does an absent new item mean that the user removed it.
      let removal = "try? \(type).removeOrphans()"
      guard !body.canThrow else { return "try \(run)\ndefer { \(removal) }" }
      return "let isMigrated = (try? \(run)) != nil\ndefer { if isMigrated { \(removal) } }"
    }
    guard !body.canThrow else { return "try " + run }
    // What makes a value when it finds none must not go on after a move that failed.
    let mayReplace =
      role == .read && code.graph.effects(ofUsing: body.entity).contains(.writesKeychain)
    guard mayReplace, body.givesValue, let exit = body.emptyReturn else { return "try? " + run }
    return "guard (try? \(run)) != nil else { \(exit) }"
  }
}
