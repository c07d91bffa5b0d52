import Basics
import Foundation
import OSSupport

/// Has SwiftPM evaluate a Package.swift as it would on a Mac, which is where Xcode builds for iOS.
struct ManifestReader {
  private static let macModules: Set<Substring> = [
    "Darwin", "ObjectiveC", "Security", "Combine", "SwiftUI", "CryptoKit", "CommonCrypto", "AppKit",
    "Cocoa", "CoreData", "Network", "os", "OSLog", "LocalAuthentication",
  ]
  private static let linuxModules: Set<Substring> = [
    "Glibc", "Musl", "FoundationNetworking", "FoundationEssentials", "FoundationXML",
  ]

  /// The compiler needs a linker and C headers. On a Mac, Xcode is among the applications.
  private static let systemTools: [String] = [
    "/bin", "/usr/bin", "/usr/lib", "/usr/libexec", "/usr/include", "/usr/local/include",
    "/Applications", "/Library/Developer",
  ]
  /// Those that choose the toolchain. Any other could be a token, and end up in the cache.
  private static let passedVariables: Set<String> = ["DEVELOPER_DIR", "SDKROOT", "TOOLCHAINS"]

  let compiler: Compiler
  let options: HostOptions

  /// The paths of its local dependencies come back relative to `folder`.
  func read(_ folder: SourceFile) throws -> PackageManifest {
    let position = SourcePosition(file: folder.appending("Package.swift").path)
    var texts: [String: String] = [:]
    for name in Paths.names(in: folder.location)
    where name == "Package.swift" || name.hasPrefix("Package@swift-") {
      texts[name] = Self.asOnAMac(try folder.appending(name).text())
    }
    let home = Paths.absolute(folder.path)
    let parts = texts.sorted { $0.key < $1.key }.flatMap { [$0.key, $0.value] }
    let key = Unit.key(of: ["confined manifest", compiler.toolchain.version, home] + parts)
    let entry = try compiler.cache.entry(key) { scratch in
      // As deep as the package itself, so that each path which climbs out of it can be undone.
      let copy = scratch + "/copy" + home
      try Self.copy(folder, to: copy, replacing: texts)
      let result = try describe(copy, of: folder, in: scratch)
      guard result.status == 0 else {
        let said = result.errorText.replacing(copy, with: folder.path)
        throw NoVerdict("SwiftPM cannot read this package:\n\(said)", at: position)
      }
      let description = result.outputText.replacing("\\/", with: "/")
        .replacing(scratch + "/copy", with: "")
      try AtomicFile.write(Data(description.utf8), to: scratch + "/package.json")
      return ["package.json"]
    }
    let json = try TextFile.bytes(of: entry + "/package.json", limit: 64 << 20)
    guard var manifest = try? JSONDecoder().decode(PackageManifest.self, from: Data(json)) else {
      throw NoVerdict(
        "keydrill cannot read SwiftPM's description of this package; list its targets in 'modules'",
        at: position)
    }
    for index in manifest.dependencies.indices {
      manifest.dependencies[index].fileSystem = manifest.dependencies[index].fileSystem?.map {
        PackageManifest.Requirement.Local(
          identity: $0.identity, path: Paths.relative($0.path, to: home), traits: $0.traits)
      }
    }
    return manifest
  }

  /// A manifest is a program. It sees its own package and the toolchain, and has an empty home.
  private func describe(_ copy: String, of folder: SourceFile, in scratch: String) throws
    -> Subprocess.Result
  {
    let toolchain = compiler.toolchain
    // Apart from the app's, since a manifest can write there.
    let modules = compiler.cache.moduleFolder(for: "SwiftPM of " + toolchain.version)
    mkdir(modules, 0o700)
    utimes(modules, nil)
    let sandbox = try options.confining(
      to: Sandbox(
        readable: [folder.location], writable: [scratch, modules],
        runnable: [toolchain.folder, scratch] + Self.systemTools))
    let variables = [
      "PATH": toolchain.folder + "/bin:/usr/bin:/bin", "HOME": scratch, "TMPDIR": scratch,
      "CFFIXED_USER_HOME": scratch, "SWIFTPM_MODULECACHE_OVERRIDE": modules,
      "CLANG_MODULE_CACHE_PATH": modules,
    ]
    let passed = options.environment.filter { Self.passedVariables.contains($0.key) }
    var arguments = ["package", "--package-path", copy, "--scratch-path", scratch + "/build"]
    // On a Mac, SwiftPM's own sandbox cannot be entered from inside another.
    if sandbox != nil { arguments.append("--disable-sandbox") }
    #if os(Linux)
      // GNU ld changes the mode of its output, which the sandbox refuses.
      arguments += ["-Xbuild-tools-swiftc", "-use-ld=lld"]
    #endif
    return try Subprocess.run(
      toolchain.path(of: "swift"), arguments + ["--manifest-cache", "none", "dump-package"],
      directory: scratch, environment: variables.merging(passed) { $1 }, sandbox: sandbox,
      timeout: 900)
  }

  /// The manifest with each test of the host answered for macOS. Lines keep their numbers.
  static func asOnAMac(_ manifest: String) -> String {
    manifest.split(separator: "\n", omittingEmptySubsequences: false).map { line -> String in
      let code = line.drop(while: \.isWhitespace)
      if code.starts(with: /import\s+(\w+\s+)?Darwin\b/.wordBoundaryKind(.simple)) {
        return "import Foundation"
      }
      guard code.hasPrefix("#if") || code.hasPrefix("#elseif") else { return String(line) }
      return String(line).replacing(/\b(os|canImport|_runtime)\s*\(\s*(\w+)[\w.]*\s*\)/) { test in
        answer(test.1, test.2).map { "\($0)" } ?? String(test.0)
      }
    }.joined(separator: "\n")
  }

  private static func answer(_ test: Substring, _ name: Substring) -> Bool? {
    if test == "os" { return name == "macOS" || name == "OSX" }
    if test == "_runtime" { return name == "_ObjC" }
    if macModules.contains(name) { return true }
    return linuxModules.contains(name) ? false : nil
  }

  /// A manifest may look at the files beside it, so they are linked.
  private static func copy(_ folder: SourceFile, to copy: String, replacing texts: [String: String])
    throws
  {
    for (name, text) in texts { try AtomicFile.write(Data(text.utf8), to: copy + "/" + name) }
    for name in Paths.names(in: folder.location) where texts[name] == nil && !name.hasPrefix(".") {
      symlink(Paths.absolute(Paths.join(folder.location, name)), copy + "/" + name)
    }
  }
}
