import Foundation
import OSSupport
import Synchronization
import Testing

@testable import SwiftHost

@Suite struct CacheTests {
  private final class Maker: Sendable {
    let runs = Atomic(0)

    func make(in folder: String) throws -> [String] {
      runs.add(1, ordering: .relaxed)
      for name in ["kept", "source"] {
        try AtomicFile.write(Data("whole".utf8), to: "\(folder)/\(name)")
      }
      return ["kept"]
    }
  }

  @Test func runsThatShareACacheMakeAnEntryOnce() throws {
    let (folder, maker) = (try TemporaryFolder(), Maker())
    DispatchQueue.concurrentPerform(iterations: 8) { _ in
      _ = try? BuildCache(folder: folder.path).entry("key", make: maker.make)
    }
    #expect(Paths.names(in: folder.path + "/builds/key") == ["contents", "kept"])
    #expect(maker.runs.load(ordering: .relaxed) == 1)
  }

  @Test(arguments: ["kept", "contents"], [true, false])
  func aDamagedEntryIsMadeAgain(name: String, isRemoved: Bool) throws {
    let (folder, maker) = (try TemporaryFolder(), Maker())
    let cache = try BuildCache(folder: folder.path)
    let path = try cache.entry("key", make: maker.make) + "/" + name
    _ = isRemoved ? unlink(path) : truncate(path, 0)
    let entry = try cache.entry("key", make: maker.make)
    #expect(try TextFile.read(entry + "/kept", limit: 10) == "whole")
    #expect(maker.runs.load(ordering: .relaxed) == 2)
  }

  @Test func aPrecompiledEntryIsCopiedUnlessItIsDamaged() throws {
    let (installed, maker) = (try TemporaryFolder(), Maker())
    let original = try BuildCache(folder: installed.path).entry("key", make: maker.make)
    for runs in [1, 2] {
      let folder = try TemporaryFolder()
      let cache = try BuildCache(folder: folder.path, precompiled: Paths.parent(of: original))
      let entry = try cache.entry("key", make: maker.make)
      #expect(try TextFile.read(entry + "/kept", limit: 10) == "whole" && cache.has("key"))
      #expect(maker.runs.load(ordering: .relaxed) == runs)
      truncate(original + "/kept", 0)
    }
  }

  @Test(arguments: [(1000, [0, 1, 2, 3]), (35, [0, 1, 2]), (0, [0, 1])])
  func theLeastUsedGoFirstAndThoseInUseStay(mostBytes: Int, kept: [Int]) throws {
    let folder = try TemporaryFolder()
    let cache = try BuildCache(folder: folder.path)
    let keys = (0...4).map { SwiftHost.Unit.key(of: ["\($0)"]) }
    for (key, hours) in zip(keys, [0, 1, 24, 48, 750] as [Double]) {
      try AtomicFile.write(Data(count: 10), to: cache.folder(for: key) + "/below/file")
      try FileManager.default.setAttributes(
        [.modificationDate: Date(timeIntervalSinceNow: -hours * 3_600)],
        ofItemAtPath: cache.folder(for: key))
    }
    cache.prune(mostBytes: mostBytes)
    #expect(keys.indices.filter { Paths.exists(cache.folder(for: keys[$0])) } == kept)
  }

  @Test func aCacheThatIsMovedLeavesItsModulesBehind() throws {
    let folder = try TemporaryFolder()
    let modules = try BuildCache(folder: folder.path + "/here").moduleFolder(for: "swiftc")
    try AtomicFile.write(Data(), to: modules + "/Shims.pcm")
    try FileManager.default.moveItem(atPath: folder.path + "/here", toPath: folder.path + "/there")
    #expect(
      try !Paths.exists(BuildCache(folder: folder.path + "/there").moduleFolder(for: "swiftc")))
  }

  @Test func aCacheThatCannotBeWrittenIsDoneWithout() throws {
    let cache = try BuildCache(folder: "/dev/null/cache")
    #expect(try Paths.exists(cache.entry("key", make: Maker().make) + "/kept"))
    withExtendedLifetime(cache) {}
  }

  @Test func linkingLeavesEveryEntryWhole() throws {
    let folder = try TemporaryFolder()
    let cache = try BuildCache(folder: folder.path)
    let toolchain = try Toolchain.find(environment: ProcessInfo.processInfo.environment)
    let library = SwiftHost.Unit(
      .cLibrary, name: "Main", files: ["main.c": "int main(void) { return 0; }"])
    _ = try Compiler(toolchain: toolchain, cache: cache).build(
      SwiftHost.Unit(.executable(bundleSuffix: ".app"), name: "App", files: [:], needs: [library]))
    let keys = Paths.names(in: folder.path + "/builds").filter { !$0.hasSuffix(".lock") }
    #expect(keys.map(cache.has) == [true, true])
  }

  /// SwiftPM can reuse its plan when a file is added to Launcher. `touch Package.swift` renews it.
  @Test func everySourceOfTheLauncherIsEmbedded() {
    let files = Glob.expand("Sources/Guest/Launcher/**/*.{swift,c,h}", relativeTo: Project.checkout)
    #expect(!files.isEmpty)
    #expect(
      files.filter { embeddedSources[Paths.relative($0, to: Project.checkout + "/Sources")] == nil }
        == [])
  }

  @Test func aChangeBeneathAUnitChangesItsKey() {
    let keys = ["a", "a", "b"].map { text in
      let library = SwiftHost.Unit(.swiftModule, name: "Library", files: ["1.swift": text])
      return SwiftHost.Unit(.swiftModule, name: "App", files: [:], needs: [library]).key
    }
    #expect(keys[0] == keys[1])
    #expect(keys[0] != keys[2])
  }
}
