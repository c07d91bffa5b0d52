// swift-format-ignore-file: AlwaysUseLowerCamelCase

// The C interface to the same store as `UserDefaults`. iOS has one user and one host.

import Foundation
import Wire

public let kCFPreferencesCurrentApplication: CFString =
  "kCFPreferencesCurrentApplication" as CFString
public let kCFPreferencesCurrentUser: CFString = "kCFPreferencesCurrentUser" as CFString
public let kCFPreferencesAnyUser: CFString = "kCFPreferencesAnyUser" as CFString
public let kCFPreferencesCurrentHost: CFString = "kCFPreferencesCurrentHost" as CFString
public let kCFPreferencesAnyHost: CFString = "kCFPreferencesAnyHost" as CFString

public func CFPreferencesCopyAppValue(_ key: CFString, _ app: CFString) -> CFPropertyList? {
  read(key, app)?.object(context: nil)
}

public func CFPreferencesSetAppValue(_ key: CFString, _ value: CFPropertyList?, _ app: CFString) {
  let stored = value.map(UserDefaults.propertyList)
  Runner.send(.writeDefault(suite: suite(app), key: key as String, value: stored))
}

public func CFPreferencesGetAppBooleanValue(
  _ key: CFString, _ app: CFString, _ isValid: UnsafeMutablePointer<DarwinBoolean>?
) -> Bool {
  let flag = read(key, app)?.asBool
  isValid?.pointee = DarwinBoolean(flag != nil)
  return flag ?? false
}

public func CFPreferencesGetAppIntegerValue(
  _ key: CFString, _ app: CFString, _ isValid: UnsafeMutablePointer<DarwinBoolean>?
) -> CFIndex {
  let number = read(key, app)?.asInteger
  isValid?.pointee = DarwinBoolean(number != nil)
  return number ?? 0
}

public func CFPreferencesCopyValue(
  _ key: CFString, _ app: CFString, _ user: CFString, _ host: CFString
) -> CFPropertyList? {
  CFPreferencesCopyAppValue(key, app)
}

public func CFPreferencesSetValue(
  _ key: CFString, _ value: CFPropertyList?, _ app: CFString, _ user: CFString, _ host: CFString
) {
  CFPreferencesSetAppValue(key, value, app)
}

public func CFPreferencesCopyKeyList(
  _ app: CFString, _ user: CFString, _ host: CFString
) -> CFArray? {
  let keys = UserDefaults.contents(of: suite(app)).keys.sorted()
  return keys.isEmpty ? nil : keys as CFArray
}

@discardableResult public func CFPreferencesAppSynchronize(_ app: CFString) -> Bool { true }

@discardableResult
public func CFPreferencesSynchronize(_ app: CFString, _ user: CFString, _ host: CFString) -> Bool {
  true
}

private func suite(_ app: CFString) -> String? {
  app == kCFPreferencesCurrentApplication ? nil : app as String
}

private func read(_ key: CFString, _ app: CFString) -> StoredValue? {
  Runner.send(.readDefault(suite: suite(app), key: key as String)).value
}
