import Apps
import FormatSupport
import Foundation
import OSSupport
import Projects
import SwiftHost
import Testing

struct DependencyTests {
  private var box: Sandbox
  /// The commits of the library Lock, whose one file gives its version.
  private let commits: [String]

  init() throws {
    let box = try Sandbox(Sandbox.project(in: "app"))
    commits = try ["1.0.0", "2.0.0"].map { version in
      try box.write(["Lock/Sources/Lock.swift": "// \(version)", "Lock/Demo/Demo.swift": ""])
      return try box.commit(tag: "v" + version, in: "Lock")
    }
    try box.write(["app/Code/Vault.swift": "import Lock"])
    self.box = box
  }

  private var options: HostOptions { HostOptions(environment: box.environment) }

  private func pin(_ revision: String, at url: String? = nil) throws {
    try box.write(["app/Cartfile.resolved": "git \"\(url ?? box.files["Lock"])\" \"\(revision)\""])
  }

  private func absent(from app: CheckedApp) throws -> [String] {
    try AbsentLibraries(of: app.spec, options: options).all.map(\.name)
  }

  /// The text of the library as a build of the app would get it.
  private func lock(in app: CheckedApp, given: [String] = []) throws -> String? {
    let workspace = try Workspace(.project(app.path), in: app.tree)
    let checkouts = Checkouts(
      given: given, roots: [workspace.path.folder], workspace: workspace, tree: app.tree,
      store: DependencyStore(cacheFolder: options.cacheFolder), environment: box.environment)
    guard case .found(let folder, let tree) = try checkouts.find(workspace.dependencies()[0]) else {
      return nil
    }
    return try tree.text(of: folder + "/Sources/Lock.swift")
  }

  private func fetch(_ modules: Set<String>? = ["Lock"]) throws -> CheckedApp.Fetched {
    try box.app("app").fetch(modules: modules, environment: box.environment)
  }

  @Test func eachTreeGetsTheVersionThatItPins() throws {
    try pin("1.0.0")
    try box.commit(tag: "1.0", in: "app")
    try pin(commits[1])
    #expect(try fetch(["Other"]).libraries.isEmpty)
    #expect(try fetch().libraries == ["Lock at " + commits[1]])
    #expect(try lock(in: box.oldApp("app")) == nil)
    try box.oldApp("app").fetch(modules: nil, environment: box.environment)
    try FileManager.default.removeItem(atPath: box.files["Lock"])
    #expect(try lock(in: box.oldApp("app")) == "// 1.0.0")
    #expect(try lock(in: box.app("app")) == "// 2.0.0")
  }

  @Test func aCheckoutAtAnotherCommitIsUsedOnlyIfItHasThePin() throws {
    try pin(commits[0])
    let checkout = "app/Carthage/Checkouts/Lock"
    try box.git("clone", "--depth=1", "file://" + box.files["Lock"], checkout)
    #expect(try absent(from: box.app("app")) == ["Lock"])
    try box.git("fetch", "--unshallow", in: checkout)
    #expect(try lock(in: box.app("app")) == "// 1.0.0")
  }

  @Test func aCheckoutOutsideTheRepositoryIsReadAtTheReleasesPin() throws {
    try pin(commits[0])
    try box.commit(tag: "1.0", in: "app")
    let folder = Paths.parent(of: box.files["Lock"])
    #expect(try lock(in: box.oldApp("app"), given: [folder]) == "// 1.0.0")
  }

  @Test func aPlainCopyIsTheVersionThatTheWorkTreePins() throws {
    try pin("1.0.0")
    try box.commit(tag: "1.0", in: "app")
    try pin("2.0.0")
    try box.write(["app/Carthage/Checkouts/Lock/Sources/Lock.swift": "// copy"])
    #expect(try lock(in: box.app("app")) == "// copy")
    #expect(try lock(in: box.oldApp("app")) == nil)
  }

  @Test func podsThatWereInstalledForAnotherLockFileAreNotUsed() throws {
    try box.write([
      "app/Podfile.lock": "PODS: [Lock (2.0.0)]", "app/Pods/Manifest.lock": "PODS: [Lock (1.0.0)]",
      "app/Pods/Lock/Sources/Lock.swift": "// installed",
    ])
    #expect(try lock(in: box.app("app")) == nil)
    try box.write(["app/Podfile.lock": "PODS: [Lock (1.0.0)]"])
    #expect(try lock(in: box.app("app")) == "// installed")
  }

  @Test(arguments: [
    (".home/Library/Developer/Xcode/DerivedData/Shop-abc/SourcePackages/checkouts/Lock", "--quiet"),
    (".home/Library/Caches/org.swift.swiftpm/repositories/Lock-1a2b3c4d", "--mirror"),
  ])
  func theCachesOfXcodeAndSwiftPMAreSearched(folder: String, option: String) throws {
    try box.git("clone", option, box.files["Lock"], folder)
    try pin("1.0.0", at: box.files["fork/Lock"])
    #expect(try lock(in: box.app("app")) == nil)
    try pin("1.0.0")
    #expect(try lock(in: box.app("app")) == "// 1.0.0")
  }

  @Test func aPackageWithNoLockFileGetsItsHighestVersionAndWhatThatImports() throws {
    func manifest(_ name: String, uses: String = "") -> String {
      """
      // swift-tools-version:5.9
      import PackageDescription
      let package = Package(name: "\(name)", dependencies: [\(uses)],
        targets: [.target(name: "\(name)", path: "Sources")])
      """
    }
    func use(_ name: String) -> String {
      ".package(url: \"https://libraries.test/\(name)\", from: \"1.0.0\"),"
    }
    try box.write([
      ".home/.gitconfig": "[url \"\(box.files[""])\"]\ninsteadOf = https://libraries.test/",
      "kit/Package.swift": manifest("Kit", uses: use("Safe")), "kit/Sources/A.swift": "import Safe",
      "Safe/Package.swift": manifest("Safe", uses: use("Lock") + use("Unused")),
      "Safe/Sources/Safe.swift": "import Lock",
    ])
    try box.commit(tag: "1.4.0", in: "Safe")
    let app = try box.app("kit")
    let fetched = try app.fetch(modules: ["Safe"], environment: box.environment)
    #expect(fetched.libraries == ["Safe", "Lock"] && fetched.failures.isEmpty)
    #expect(try absent(from: app) == ["Unused"])
  }

  @Test(arguments: ["git", "specs", "trunk"])
  mutating func aPodIsFetchedFromWhereItsPodspecSays(source: String) throws {
    let url = box.files["Lock"]
    var sources = "CHECKOUT OPTIONS: { Lock: { ':git': \(url), ':commit': '\(commits[0])' } }"
    if source == "specs" {
      try box.write([
        "specs/Lock/1.0.0/Lock.podspec": """
        Pod::Spec.new do |s|
          s.source = { :git => '\(url)',
            :tag => "v#{s.version}" }
        end
        """
      ])
      try box.commit(in: "specs")
      sources = "SPEC REPOS: { \(box.files["specs"]): [Lock] }"
    } else if source == "trunk" {
      let curl = """
        #!/bin/sh
        case "$*" in *cdn.cocoapods.org/Specs/b/4/8/Lock/1.0.0/Lock.podspec.json) ;; *) exit 22;; esac
        echo '{"source": {"git": "\(url)", "tag": "v1.0.0"}}'
        """
      chmod(try box.files.write(curl.utf8Data, to: "bin/curl"), 0o755)
      box.environment["PATH"] = box.files["bin"] + ":" + box.environment["PATH", default: ""]
      sources = "SPEC REPOS: { trunk: [Lock] }"
    }
    try box.write(["app/Podfile.lock": "PODS: [Lock (1.0.0)]\n" + sources])
    #expect(try fetch().failures == [])
    #expect(try lock(in: box.app("app")) == "// 1.0.0")
  }

  @Test(arguments: [
    ("ext::touch CANARY/Lock", "1"), ("--upload-pack=touch CANARY/Lock", "1"),
    ("http://user:TOKEN@localhost:0/Lock", "1"), ("git://localhost:0/Lock", "1"),
    ("LIBRARY", "--upload-pack=touch CANARY/Lock"), ("LIBRARY", "+refs/*:refs/*"),
  ])
  func anAddressAndAPinAreOnlyData(url: String, revision: String) throws {
    let fill = { [box] (text: String) in
      text.replacing("CANARY", with: box.files["app"]).replacing("LIBRARY", with: box.files["Lock"])
    }
    try pin(fill(revision), at: fill(url))
    let message = try #require(fetch(nil).failures.first).message
    #expect(message.contains("is not https") || message.contains("is not the name of a commit"))
    #expect(!message.contains("TOKEN") && !Paths.exists(box.files["app/Lock"]))
  }

  @Test func aLinkThatLeadsOutOfALibraryIsDropped() throws {
    let link = box.files["Lock/Sources/Lock.swift"]
    try FileManager.default.removeItem(atPath: link)
    symlink(box.files["app/Code/Vault.swift"], link)
    try pin(box.commit(in: "Lock"))
    #expect(try fetch().failures == [])
    #expect(throws: (any Error).self) { try lock(in: box.app("app")) }
  }

  @Test func onlyTheImportsBesideStorageCodeAreFetchedUnasked() throws {
    try box.write([
      "app/Code/Vault.swift": "import KeychainKit\nimport struct Crypto.Key",
      "app/Code/View.swift": "import Charts",
    ])
    #expect(try box.app("app").storageImports(options: options) == ["KeychainKit", "Crypto"])
  }
}
