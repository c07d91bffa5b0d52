import Conformance
import DropIn
import Foundation
import Synchronization
import Testing

@MainActor struct LAContextTests {
  let context = LAContext()

  func evaluate() -> (any Error)? {
    let answer = Mutex<(any Error)?>(nil)
    let done = DispatchSemaphore(value: 0)
    context.evaluatePolicy(.deviceOwnerAuthentication, localizedReason: "Test") { _, error in
      answer.withLock { $0 = error }
      done.signal()
    }
    done.wait()
    return answer.withLock { $0 }
  }

  @Test func anAuthenticatedContextAvoidsThePromptUntilItIsInvalidated() {
    let bench = connectFreshDevice()
    let control = SecAccessControlCreateWithFlags(
      nil, kSecAttrAccessibleWhenUnlocked, .userPresence, nil)
    let item = [kSecClass: kSecClassGenericPassword, kSecAttrAccessControl: control as Any]
    #expect(SecItemAdd(item as CFDictionary, nil) == errSecSuccess)
    let query = [kSecClass: kSecClassGenericPassword, kSecUseAuthenticationContext: context]
    #expect(evaluate() == nil)
    bench.arrange(.prompt(.cancel))
    #expect(SecItemCopyMatching(query as CFDictionary, nil) == errSecSuccess)
    context.invalidate()
    #expect(SecItemCopyMatching(query as CFDictionary, nil) != errSecSuccess)
  }

  @Test func aKeychainPromptAuthenticatesItsContextOnceApproved() {
    let bench = connectFreshDevice()
    let control = SecAccessControlCreateWithFlags(
      nil, kSecAttrAccessibleWhenUnlocked, .userPresence, nil)
    let item = [kSecClass: kSecClassGenericPassword, kSecAttrAccessControl: control as Any]
    #expect(SecItemAdd(item as CFDictionary, nil) == errSecSuccess)
    let query = [kSecClass: kSecClassGenericPassword, kSecUseAuthenticationContext: context]
    func statusWithNoPrompt() -> OSStatus {
      context.interactionNotAllowed = true
      defer { context.interactionNotAllowed = false }
      return SecItemCopyMatching(query as CFDictionary, nil)
    }
    bench.arrange(.prompt(.cancel))
    #expect(SecItemCopyMatching(query as CFDictionary, nil) == errSecUserCanceled)
    #expect(statusWithNoPrompt() == errSecInteractionNotAllowed)
    bench.arrange(.prompt(.approve))
    #expect(SecItemCopyMatching(query as CFDictionary, nil) == errSecSuccess)
    #expect(statusWithNoPrompt() == errSecSuccess)
  }

  @Test func failuresCarryTheirCodes() throws {
    let bench = connectFreshDevice()
    bench.arrange(.prompt(.cancel))
    #expect(LAError.userCancel ~= (try #require(evaluate())))
    bench.arrange(.prompt(.lockedOut))
    var error: NSError?
    #expect(!context.canEvaluatePolicy(.deviceOwnerAuthenticationWithBiometrics, error: &error))
    #expect(error?.code == LAError.biometryLockout.rawValue)
    #expect((error as? LAError)?.code == .biometryLockout)
    #expect(context.canEvaluatePolicy(.deviceOwnerAuthentication, error: nil))
  }

  @Test func theDomainStateFollowsTheEnrolledSet() {
    let bench = connectFreshDevice()
    func state() -> Data? {
      _ = context.canEvaluatePolicy(.deviceOwnerAuthenticationWithBiometrics, error: nil)
      return context.evaluatedPolicyDomainState
    }
    let before = state()
    #expect(before != nil && state() == before)
    bench.arrange(.event(.biometryReenrolled))
    #expect(state() != before)
  }
}
