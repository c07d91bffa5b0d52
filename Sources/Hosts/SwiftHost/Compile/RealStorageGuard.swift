import Basics

/// Refuses an executable that could reach the real keychain or preferences of a Mac.
enum RealStorageGuard {
  private static let forbidden: [String] = [
    "SecItem", "SecKeychain", "SecKeyCreateRandomKey", "SecKeyGeneratePair", "CFPreferences",
    "OBJC_CLASS_$_NSUserDefaults", "OBJC_CLASS_$_NSURLCredentialStorage",
  ]

  static func check(_ executable: String, toolchain: Toolchain) throws {
    let result = try toolchain.run(
      "llvm-nm", ["--undefined-only", "--just-symbol-name", executable])
    guard result.status == 0 else {
      throw NoVerdict(
        "cannot tell whether the build would reach the real keychain: \(result.errorText)")
    }
    try check(imports: result.outputText.split(separator: "\n"))
  }

  static func check(imports: [Substring]) throws {
    let found = imports.map { $0.drop { $0 == "_" } }.filter {
      forbidden.contains(where: $0.hasPrefix)
    }
    guard found.isEmpty else {
      throw NoVerdict(
        """
        the build would call the system's own \(found.joined(separator: ", ")), so it is not run
          help: run keydrill in a Linux container, where nothing real can be reached
        """)
    }
  }
}
