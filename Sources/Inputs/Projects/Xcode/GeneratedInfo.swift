import AppleFormats
import Basics

/// The keys that `GENERATE_INFOPLIST_FILE` adds. Xcode ignores an `INFOPLIST_KEY_` of any other.
enum GeneratedInfo {
  private static let prefix: String = "INFOPLIST_KEY_"
  private static let settingsByKey: [String: String] = [
    "CFBundleShortVersionString": "MARKETING_VERSION", "CFBundleVersion": "CURRENT_PROJECT_VERSION",
    "CFBundleName": "PRODUCT_NAME", "CFBundleExecutable": "EXECUTABLE_NAME",
    "CFBundleDevelopmentRegion": "DEVELOPMENT_LANGUAGE",
    "CFBundlePackageType": "PRODUCT_BUNDLE_PACKAGE_TYPE",
  ]
  private static let texts: Set<String> = [
    "CFBundleDisplayName", "LSApplicationCategoryType", "NSHumanReadableCopyright",
    "NSPrincipalClass", "ITSEncryptionExportComplianceCode", "NSMainNibFile",
    "NSMainStoryboardFile", "UILaunchStoryboardName", "UIMainStoryboardFile",
    "UIUserInterfaceStyle", "NSSensorKitPrivacyPolicyURL", "UIStatusBarStyle",
    "WKCompanionAppBundleIdentifier", "NSStickerSharingLevel",
  ]
  private static let flags: Set<String> = [
    "ITSAppUsesNonExemptEncryption", "LSBackgroundOnly", "LSUIElement",
    "LSSupportsOpeningDocumentsInPlace", "NSSupportsLiveActivities",
    "NSSupportsLiveActivitiesFrequentUpdates", "UIApplicationSupportsIndirectInputEvents",
    "UIRequiresFullScreen", "UIStatusBarHidden", "UISupportsDocumentBrowser", "MetalCaptureEnabled",
    "GCSupportsControllerUserInteraction", "GCSupportsGameMode",
  ]
  private static let lists: Set<String> = [
    "UIRequiredDeviceCapabilities", "UISupportedInterfaceOrientations",
  ]

  static func keys(from settings: BuildSettings) throws(InputError) -> [String: PlistValue] {
    var info: [String: PlistValue] = [:]
    for (key, name) in settingsByKey { info[key] = try settings.value(name).map(PlistValue.string) }
    for name in settings.names where name.hasPrefix(prefix) {
      let key = String(name.dropFirst(prefix.count))
      if texts.contains(key) || key.hasSuffix("UsageDescription") {
        info[key] = .string(try settings.value(name) ?? "")
      } else if flags.contains(key) {
        info[key] = .bool(try settings.isOn(name))
      } else if lists.contains(key) {
        info[key] = .array(try settings.words(name).map(PlistValue.string))
      }
    }
    if try settings.isOn(prefix + "UIApplicationSceneManifest_Generation") {
      info["UIApplicationSceneManifest"] = .dictionary([
        "UIApplicationSupportsMultipleScenes": .bool(true),
        "UISceneConfigurations": .dictionary([:]),
      ])
    }
    return info
  }
}
