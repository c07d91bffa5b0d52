/// Mutants that pass the gate, and why they should.
struct HarmlessMutants {
  var reason: String
  var mutants: [String]

  static let byRecipe: [String: [HarmlessMutants]] = [
    "biometric-protection": [readBackGuards("launch"), nothingFollows("delete")],
    "icloud-sync-on": [readBackGuards("launch"), nothingFollows("delete")],
    "shared-group": [readBackGuards("launch"), nothingFollows("delete")],
    "icloud-sync-off": [nothingFollows("add"), oldValueStays],
    "protection-class": [nothingFollows("update")],
    "defaults-to-keychain": [
      readBackGuards("launch > read"), oldValueStays,
      HarmlessMutants(
        reason: "Nothing trusts the marker, so it does not matter when it is written.",
        mutants: ["launch: swap read and mark"]),
    ],
    "first-launch-wipe": [
      nothingFollows("add", at: "launch > errSecItemNotFound"), nothingFollows("add", at: "write"),
      HarmlessMutants(
        reason: "While the wipe is still due the save fails either way, so nothing was promised.",
        mutants: ["write: swap read and add"]),
    ],
    "rename": [
      nothingFollows("update"), oldValueStays,
      HarmlessMutants(
        reason: "This branch only tidies away an old value that the user has since replaced.",
        mutants: [
          "drop delete", "drop read", "swap read and delete", "ignore the status of delete",
          "ignore the status of read", "read without account", "read without service",
        ].map { "launch > errSecDuplicateItem: " + $0 }),
    ],
  ]

  private static let oldValueStays: HarmlessMutants = HarmlessMutants(
    reason: "The caller is not told that a save failed, but the old value is still there.",
    mutants: ["write > errSecDuplicateItem: ignore the status of update"])

  private static func readBackGuards(_ path: String) -> HarmlessMutants {
    HarmlessMutants(
      reason: "After a failed add the read-back fails too, and ends the launch before the delete.",
      mutants: ["\(path): ignore the status of add"])
  }

  private static func nothingFollows(_ step: String, at path: String = "launch") -> HarmlessMutants
  {
    HarmlessMutants(
      reason: "It is the last step, so nothing goes on to rely on its success.",
      mutants: ["\(path): ignore the status of \(step)"])
  }
}
