#if canImport(Security)
  import Conformance
  import Foundation
  import Security
  import Wire

  /// Checks keydrill's conformance cases against Apple's own keychain. Not yet run on a device.
  public enum KeychainConformance {
    public struct Report: Sendable {
      public var passed: [String] = []
      /// What differed, by the id of the case.
      public var failed: [String: String] = [:]
      /// The cases that need a lock, an event, a prompt or other entitlements.
      public var skipped: [String] = []
    }

    /// Thrown on a Mac, where the keychain is the user's own and follows other rules.
    public struct NotAnIOSDevice: Error {}

    /// Runs the cases in a file. Use a host app made for the purpose, on a device with no iCloud
    /// account: this **deletes every keychain item** that the app can reach, synchronized ones too.
    ///
    /// - Parameters:
    ///   - file: A file in the format of `fixtures/cases.json`.
    ///   - groups: All the host app's access groups, the default first. Most cases need two.
    /// - Returns: The ids of the cases, by outcome.
    /// - Throws: `NotAnIOSDevice`, or an error that says what is wrong with the file.
    public static func run(casesAt file: URL, erasingAccessGroups groups: [String]) throws -> Report
    {
      guard !isMac else { throw NotAnIOSDevice() }
      let text = try String(contentsOf: file, encoding: .utf8)
      var report = Report()
      for test in try CasesFile.parse(text, file: file.path) {
        switch appleFunctions.runUnattended(test, groups: groups) {
        case .passed: report.passed.append(test.id)
        case .failed(let difference), .notModelled(let difference):
          report.failed[test.id] = difference
        case nil: report.skipped.append(test.id)
        }
      }
      return report
    }

    private static var isMac: Bool {
      #if os(macOS)
        true
      #else
        // Also true of an iOS app that runs on a Mac.
        ProcessInfo.processInfo.isMacCatalystApp
      #endif
    }

    private static var appleFunctions: SecItemFunctions {
      SecItemFunctions(
        add: { SecItemAdd($0 as CFDictionary, &$1) },
        copy: { SecItemCopyMatching($0 as CFDictionary, &$1) },
        update: { SecItemUpdate($0 as CFDictionary, $1 as CFDictionary) },
        delete: { SecItemDelete($0 as CFDictionary) },
        makeAccessControl: {
          let flags = SecAccessControlCreateFlags(rawValue: CFOptionFlags($0.flags.rawValue))
          return SecAccessControlCreateWithFlags(nil, $0.protection as CFString, flags, nil)
        })
    }
  }
#endif
