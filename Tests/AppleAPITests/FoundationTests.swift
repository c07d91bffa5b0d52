#if !canImport(Darwin)
  import DropIn
  import Foundation
  import Testing

  struct FoundationTests {
    @Test func aWeakTableForgetsWhatNobodyOwns() {
      let table = NSMapTable<NSString, NSObject>.strongToWeakObjects()
      let kept = NSObject()
      table.setObject(kept, forKey: "kept")
      table.setObject(NSObject(), forKey: "dropped")
      #expect(table.object(forKey: NSString(string: "kept")) === kept)
      #expect(table.object(forKey: "dropped") == nil)
    }

    @Test func formatsPrintFoundationObjects() {
      let text = String(
        format: "%@ %@ %d %@", NSNumber(value: 7), ["a"], 3, NSError(domain: "d", code: 1))
      #expect(text.hasPrefix(#"7 ["a"] 3 Error Domain=d Code=1"#))
    }

    @Test func unfairLocksExclude() {
      let total = OSAllocatedUnfairLock(initialState: 0)
      DispatchQueue.concurrentPerform(iterations: 500) { _ in total.withLock { $0 += 1 } }
      #expect(total.withLock { $0 } == 500)
      var lock = os_unfair_lock()
      os_unfair_lock_lock(&lock)
      let wasFree = os_unfair_lock_trylock(&lock)
      #expect(!wasFree)
    }

    @Test(arguments: [1, 400]) func anArchiveHasItsKeysInOneOrder(count: Int) throws {
      let texts = (0..<count).map { "text \($0)" }
      let archive = try FoundationRepairs.archive(texts, securely: false)
      let keys = ["$top", "$objects", "$version", "$archiver"]
      let places = keys.compactMap { archive.range(of: Data($0.utf8))?.lowerBound }
      #expect(places.count == keys.count && places == places.sorted())
      #expect(try FoundationRepairs.unarchiveRoot(archive) as? [String] == texts)
    }

    @Test func aBadArchiveThrows() throws {
      let archive = try NSKeyedArchiver.archivedData(
        withRootObject: ["a": "b"], requiringSecureCoding: true)
      let root = try FoundationRepairs.unarchiveRoot(archive, ofClasses: [NSDictionary.self])
      #expect(root as? [String: String] == ["a": "b"])
      #expect(throws: CocoaError.self) {
        try FoundationRepairs.unarchiveRoot(archive, ofClasses: [NSNumber.self])
      }
      #expect(throws: (any Error).self) { try FoundationRepairs.unarchiveRoot(archive.prefix(70)) }
    }

    @Test func aFileIsReplaced() throws {
      let folder = FileManager.default.temporaryDirectory.appendingPathComponent(UUID().uuidString)
      try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
      defer { try? FileManager.default.removeItem(at: folder) }
      let (old, new) = (folder.appendingPathComponent("old"), folder.appendingPathComponent("new"))
      try Data([1]).write(to: old)
      try Data([2]).write(to: new)
      #expect(try FoundationRepairs.replace(old, with: new, backupName: nil) == old)
      #expect(try Data(contentsOf: old) == Data([2]))
    }

    @MainActor @Test func protectedDataFollowsTheLock() {
      TestPhone.run { phone in
        #expect(UIApplication.shared.isProtectedDataAvailable)
        phone.device.lock()
        #expect(!UIApplication.shared.isProtectedDataAvailable)
        #expect(UIApplication.shared.applicationState == .background)
      }
    }
  }
#endif
