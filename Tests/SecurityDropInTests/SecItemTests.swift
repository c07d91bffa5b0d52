import DropIn
import Foundation
import Testing

/// The ways in which iOS code spells its queries and casts its results.
@MainActor struct SecItemTests {
  let secret = Data("one".utf8)

  func connectWithOneItem() {
    connectFreshDevice()
    let item: [String: Any] = [
      kSecClass as String: kSecClassGenericPassword, String(kSecAttrAccount): "a",
      kSecValueData as String: secret, kSecAttrSynchronizable as String: kCFBooleanFalse as Any,
    ]
    SecItemAdd(item as CFDictionary, nil)
  }

  func copy(_ more: [CFString: Any]) -> (status: OSStatus, result: AnyObject?) {
    var result: AnyObject?
    let query = more.merging([kSecClass: kSecClassGenericPassword]) { $1 }
    return (SecItemCopyMatching(query as CFDictionary, &result), result)
  }

  @Test func resultsCastToEveryUsualType() throws {
    connectWithOneItem()
    #expect(copy([kSecReturnData: kCFBooleanTrue as Any]).result as? Data == secret)
    let all = copy([kSecReturnAttributes: true, kSecMatchLimit: kSecMatchLimitAll]).result
    let item = try #require((all as? [[String: Any]])?.first)
    #expect(item["acct"] as? String == "a" && item["cdat"] is Date)
    #expect(item["sync"] as? Bool == false && item["sync"] as? Int == 0)
    #expect((all as? [[CFString: Any]])?.first?[kSecAttrAccessible] as? String == "ak")
    #expect((all as? [[String: AnyHashable]])?.first?["acct"] as? String == "a")
    #expect((all as? [NSDictionary])?.first?[kSecAttrAccount] as? String == "a")
    #expect((all as? [[AnyHashable: Any]])?.first?[kSecAttrAccount] as? String == "a")
  }

  @Test func optionalsAreUnwrappedAndNilIsRefused() {
    connectWithOneItem()
    let (account, missing): (String?, String?) = ("a", nil)
    #expect(copy([kSecAttrAccount: account as Any]).status == noErr)
    #expect(copy([kSecAttrAccount: missing as Any]).status == errSecParam)
  }

  @Test func aNumberIsNotABoolean() {
    connectWithOneItem()
    #expect(copy([kSecReturnData: 1]).status == errSecParam)
    #expect(copy([kSecReturnData: NSNumber(value: true)]).status == errSecSuccess)
    #expect(CFGetTypeID(kCFBooleanFalse) != CFGetTypeID(NSNumber(value: 0)))
  }

  @Test func foundationHasTheInitializersThatIOSHas() {
    #expect(ProcessInfo() === ProcessInfo.processInfo && NSError().code == 0)
    #expect(NSFoundationVersionNumber > NSFoundationVersionNumber_iOS_9_x_Max)
  }

  @Test func refusedFlagsGiveAnError() {
    var error: Unmanaged<CFError>?
    let control = SecAccessControlCreateWithFlags(
      kCFAllocatorDefault, kSecAttrAccessibleWhenUnlocked, [.or, .and], &error)
    #expect(control == nil && CFErrorGetCode(error?.takeRetainedValue()) == Int(errSecParam))
  }
}
