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
