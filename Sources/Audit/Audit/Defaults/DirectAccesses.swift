import Foundation
import Masking
import SourceIndex

/// Finds the calls on UserDefaults itself, and the declarations that stand for one.
struct DirectAccesses {
  let project: Project

  private static let classes: Set<String> = ["UserDefaults", "NSUserDefaults"]
  private static let writers: [String] = ["set", "setValue", "setObject", "setURL"]
  private static let readers: [String] = [
    "string", "data", "object", "value", "dictionary", "removeObject", "stringForKey", "dataForKey",
    "objectForKey", "valueForKey", "dictionaryForKey", "removeObjectForKey",
  ]
  private static let dictionaryWriters: [String] = [
    "setValuesForKeys", "setValuesForKeysWithDictionary", "setPersistentDomain",
  ]
  /// SwiftUI's wrapper, and those of common libraries, whose own source is not read.
  private static let keyedTypes: [String] = [
    "AppStorage", "UserDefault", "UserDefaultsBacked", "UserDefaultsWrapper", "DefaultsKey",
    "WrappedDefault", "WrappedDefaultOptional", "appStorage",
  ]

  var all: [DefaultsAccess] { writes + reads + dictionaryWrites + preferenceWrites + declarations }

  func isDefaults(_ receiver: Code?, at token: Int, in file: IndexedFile) -> Bool {
    guard let receiver, receiver.spelling != "standard" else {
      return file.types(around: token).first.map { isDefaults(type: $0.name) } ?? false
    }
    if let type = project.typeName(of: receiver) { return isDefaults(type: type) }
    guard let reference = receiver.bare.reference else {
      return Self.classes.contains(receiver.bare.first.text)
    }
    if let symbol = project.symbol(for: reference) {
      guard symbol.type.isEmpty, !symbol.file.isSwift || symbol.result.first.text != "[" else {
        return false
      }
      if symbol.result.words.contains(where: Self.classes.contains) { return true }
    }
    // Declared out of sight, so its name is all that there is to go by.
    return Words.of(reference.name).last == "defaults"
      || reference.base.map { Self.classes.contains($0.last.text) } == true
  }

  /// The access that `Wrapper("key")` or `@Wrapper("key") var name` stands for.
  func declaration(_ call: Reference, key: Code, keyType: String? = nil) -> DefaultsAccess {
    var access = DefaultsAccess(
      file: call.file, token: call.token, key: project.text(of: key, expecting: keyType),
      isWrite: true)
    access.wrapper = call
    let initial = call["wrappedValue"] ?? call["defaultValue"] ?? call["default"]
    if call.file[call.token + 1].text == "<" { access.valueType = call.file[call.token + 2].text }
    let end = call.extent.upperBound
    let property = call.file.declarations(in: end..<end + 24).first
    if call.file[call.token - 1].text == "@", let property {
      access.key.names.append(property.name)
      access.valueType =
        Project.name(ofType: call.file[property.type])
        ?? ValueKind.plainType(of: call.file[property.value])
    }
    access.valueType = access.valueType ?? initial.flatMap(ValueKind.plainType)
    if call.name == "AppStorage" {
      access.domain = call["store"].map { domain(of: $0) } ?? .standard
    }
    return access
  }

  private func isDefaults(type: String) -> Bool {
    !project.lineage(of: type).isDisjoint(with: Self.classes)
      || project.lineage(of: "UserDefaults").contains(type)
  }

  private func calls(named names: [String]) -> [Reference] { names.flatMap(project.calls) }

  private func access(_ call: Reference, key: Code, value: Code?) -> DefaultsAccess? {
    guard isDefaults(call.base, at: call.token, in: call.file) else { return nil }
    return DefaultsAccess(
      file: call.file, token: call.token, key: project.text(of: key), isWrite: value != nil,
      value: value, domain: call.base.map { domain(of: $0) } ?? .unknown)
  }

  private var writes: [DefaultsAccess] {
    calls(named: Self.writers).compactMap { call in
      (call["forKey"] ?? call["forKeyPath"]).flatMap { access(call, key: $0, value: call[0]) }
    }
  }

  private var reads: [DefaultsAccess] {
    calls(named: Self.readers).compactMap { call in
      guard let key = call.file.isSwift ? call["forKey"] : call[0] else { return nil }
      let isFlag = ["Bool", "Int", "Double", "Date"].contains(
        call.file[call.extent.upperBound + 2].text)
      return isFlag || call.file[call.extent.upperBound].text == "boolValue"
        ? nil : access(call, key: key, value: nil)
    }
  }

  private var dictionaryWrites: [DefaultsAccess] {
    calls(named: Self.dictionaryWriters).flatMap { call in
      (call[0]?.bare.dictionaryEntries ?? []).compactMap {
        access(call, key: $0.key, value: $0.value)
      }
    }
  }

  private var preferenceWrites: [DefaultsAccess] {
    calls(named: ["CFPreferencesSetAppValue", "CFPreferencesSetValue"]).compactMap { call in
      call[0].map {
        DefaultsAccess(
          file: call.file, token: call.token, key: project.text(of: $0), isWrite: true,
          value: call[1])
      }
    }
  }

  private var declarations: [DefaultsAccess] {
    let libraryKeys = project.calls(named: "Key").filter { call in
      let isTyped = call.file[call.token + 1].text == "<"
      let hasKeyArguments = call["default"] != nil || call.labels == [""]
      let isListed =
        call.file.function(around: call.token) == nil
        && call.file.types(around: call.token).first?.name == "Keys"
      return call.base?.spelling == "Defaults" || (isTyped && hasKeyArguments && isListed)
    }
    return (calls(named: Self.keyedTypes) + libraryKeys).compactMap { call in
      (call["key"] ?? call[""]).map { declaration(call, key: $0) }
    }
  }

  private func domain(of receiver: Code, depth: Int = 0) -> SensitiveKey.Domain {
    guard depth < 6, let reference = receiver.bare.split(at: "??").first?.bare.reference else {
      return .unknown
    }
    if reference.name == "standard" || reference.name == "standardUserDefaults" { return .standard }
    if let suite = reference["suiteName"]
      ?? (reference.name == "initWithSuiteName" ? reference[0] : nil)
    {
      return project.text(of: suite).exact.map(SensitiveKey.Domain.suite) ?? .unknown
    }
    return project.symbol(for: reference).map { domain(of: $0.result, depth: depth + 1) }
      ?? .unknown
  }
}
