/// Which system modules an iPhone has, and which this host has.
package enum PlatformModules {
  /// Compiled from the host's own toolchain.
  package static let shared: Set<String> = [
    "Swift", "Foundation", "Dispatch", "Observation", "Synchronization", "RegexBuilder",
    "Distributed", "_Concurrency", "_StringProcessing",
  ]

  static let onlyOnApple: Set<String> = words(
    """
    Accelerate Accessibility Accounts ActivityKit AdServices AdSupport AppClip AppIntents
    AppTrackingTransparency ARKit AudioToolbox AuthenticationServices AVFAudio AVFoundation AVKit
    BackgroundTasks CallKit CarPlay CFNetwork Charts CloudKit Combine CommonCrypto Compression
    Contacts ContactsUI CoreAudio CoreBluetooth CoreData CoreFoundation CoreGraphics CoreHaptics
    CoreImage CoreLocation CoreMedia CoreML CoreMotion CoreNFC CoreServices CoreSpotlight
    CoreTelephony CoreText CoreTransferable CoreVideo CryptoKit CryptoTokenKit Darwin DeviceCheck
    EventKit FileProvider GameController GameKit HealthKit HomeKit ImageIO Intents IntentsUI
    JavaScriptCore LinkPresentation LocalAuthentication MachO MapKit MediaPlayer MessageUI Messages
    Metal MetalKit MetricKit MobileCoreServices MultipeerConnectivity NaturalLanguage Network
    NetworkExtension ObjectiveC os OSLog PassKit PDFKit Photos PhotosUI PushKit QuartzCore
    QuickLook SafariServices SceneKit Security simd Social Speech SpriteKit SQLite3 StoreKit
    SwiftData SwiftUI System SystemConfiguration TipKit UIKit UniformTypeIdentifiers
    UserNotifications UserNotificationsUI VideoToolbox Vision VisionKit WatchConnectivity WebKit
    WidgetKit zlib notify AlarmKit AVRouting ClassKit EventKitUI ExternalAccessory
    FamilyControls FoundationModels GroupActivities IOSurface ManagedSettings MusicKit PencilKit
    QuickLookThumbnailing RealityKit ReplayKit SharedWithYou ShazamKit Symbols Translation WeatherKit
    """)

  /// Names that a file may use with no import of their module, since Apple's Foundation, a
  /// bridging header or some library passes them on.
  static let implied: [String: Set<String>] = [
    "FoundationNetworking": words(
      """
      CachedURLResponse HTTPCookie HTTPCookieStorage HTTPURLResponse NSMutableURLRequest
      NSURLRequest URLAuthenticationChallenge URLCache URLCredential URLProtectionSpace URLProtocol
      URLRequest URLResponse URLSession URLSessionConfiguration URLSessionDataTask
      URLSessionDelegate URLSessionTask
      """),
    "Combine": ["ObservableObject", "Published", "@Published"],
    "Observation": ["@Observable", "@ObservationIgnored", "withObservationTracking"],
    "UIKit": ["UIApplication", "UIDevice"],
    "FoundationXML": ["XMLParser", "XMLParserDelegate"],
  ]

  /// Those for which `canImport` holds in any app.
  package static var onPhone: Set<String> { shared.union(onlyOnApple) }

  /// Those that no iPhone has, so that a `canImport` of one is rightly false.
  static let absentFromIOS: Set<String> = words(
    """
    Android AppKit Bionic Carbon Cocoa CRT FoundationEssentials FoundationInternationalization
    FoundationNetworking FoundationXML Glibc Musl ServiceManagement SwiftGlibc TVServices ucrt
    WASILibc WatchKit WinSDK
    """)

  package static func isSystem(_ name: String) -> Bool {
    shared.contains(name) || onlyOnApple.contains(name)
  }

  package static func words(_ list: String) -> Set<String> {
    Set(list.split(whereSeparator: \.isWhitespace).map(String.init))
  }
}
