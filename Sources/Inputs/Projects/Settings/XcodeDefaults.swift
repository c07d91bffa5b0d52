/// The settings that Xcode 26 itself gives an archive for an iPhone.
enum XcodeDefaults {
  static let sdk: String = "iphoneos26.0"

  /// Paths start from the project's folder.
  static let values: [String: String] = [
    "TARGETNAME": "$(TARGET_NAME)", "PROJECT": "$(PROJECT_NAME)", "SRCROOT": ".",
    "SOURCE_ROOT": ".", "PROJECT_DIR": ".", "PLATFORM_NAME": "iphoneos",
    "EFFECTIVE_PLATFORM_NAME": "-iphoneos", "PLATFORM_DISPLAY_NAME": "iOS",
    "PLATFORM_FAMILY_NAME": "iOS", "SWIFT_PLATFORM_TARGET_PREFIX": "ios", "IS_MACCATALYST": "NO",
    "PRODUCT_NAME": "$(TARGET_NAME)", "PRODUCT_MODULE_NAME": "$(PRODUCT_NAME:c99extidentifier)",
    "SWIFT_MODULE_NAME": "$(PRODUCT_MODULE_NAME)", "EXECUTABLE_NAME": "$(PRODUCT_NAME)",
    "WRAPPER_NAME": "$(PRODUCT_NAME).$(WRAPPER_EXTENSION)", "FULL_PRODUCT_NAME": "$(WRAPPER_NAME)",
    "SDK_NAME": sdk, "SDK_VERSION": "26.0", "SDK_VERSION_MAJOR": "260000",
    "SDK_VERSION_MINOR": "260000", "SDK_VERSION_ACTUAL": "260000", "XCODE_VERSION_MAJOR": "2600",
    "XCODE_VERSION_MINOR": "2600", "XCODE_VERSION_ACTUAL": "2600", "ACTION": "install",
    "ARCHS": "arm64", "ARCHS_STANDARD": "arm64", "SWIFT_ENABLE_BARE_SLASH_REGEX": "YES",
  ]

  /// Those whose value depends on the Mac that builds.
  static let unknowable: Set<String> = [
    "USER", "HOME", "BUILD_DIR", "BUILD_ROOT", "BUILT_PRODUCTS_DIR", "CONFIGURATION_BUILD_DIR",
    "DERIVED_FILE_DIR", "DEVELOPER_DIR", "OBJROOT", "SYMROOT", "PLATFORM_DIR", "SDK_DIR",
    "TARGET_BUILD_DIR", "TARGET_TEMP_DIR", "PROJECT_TEMP_DIR", "MAC_OS_X_VERSION_ACTUAL",
    "MAC_OS_X_PRODUCT_BUILD_VERSION", "SDK_PRODUCT_BUILD_VERSION", "XCODE_PRODUCT_BUILD_VERSION",
  ]
}
