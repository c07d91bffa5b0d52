import Foundation
import Staging

/// What keydrill knows about names that the app does not declare.
///
/// The lists say what is safe, so a name that is missing from one gives a stop and never a pass.
package enum KnownNames {
  /// Types whose members give values of the app's own types.
  package static let containers: Set<String> = words(
    "Array Dictionary Set Optional Result Any AnyObject")

  /// Members that the compiler or a library calls, with no word of it in the app's source.
  package static let implicitMembers: Set<String> = words(
    """
    allCases appendInterpolation appendLiteral buildArray buildBlock buildEither buildExpression
    buildFinalResult buildLimitedAvailability buildOptional buildPartialBlock callAsFunction cancel
    CodingKeys contains copy count customMirror debugDescription decode decodeIfPresent deinit
    description distance dynamicallyCall encode encodeIfPresent endIndex errorCode errorDescription
    errorDomain errorUserInfo failureReason formIndex hash hashValue helpAnchor id index indices
    intValue isEmpty isEqual makeAsyncIterator makeIterator next objectWillChange projectedValue
    rawValue receive recoverySuggestion request shared sharedUnownedExecutor startIndex stringValue
    subscript supportsSecureCoding underestimatedCount unownedExecutor wrappedValue write advanced
    codingKey classForCoder awakeAfter replacementObject formUnion formIntersection
    formSymmetricDifference withUnsafeBytes regions replaceSubrange _code _domain
    applicationProtectedDataDidBecomeAvailable applicationProtectedDataWillBecomeUnavailable
    presentedItemURL presentedItemOperationQueue
    ActorType ArrayLiteralElement AsyncIterator Element Failure ID Index Indices Input Iterator Key
    Output RawValue StringInterpolation StringLiteralType SubSequence Value AllCases
    """)

  /// Those that the compiler may pick from an extension of one of the system's types.
  package static let implicitOverloads: Set<String> = words(
    "appendInterpolation callAsFunction decode decodeIfPresent encode encodeIfPresent == < ~=")

  /// Types and functions of Swift and Foundation that only compute, log or put work off.
  package static let standard: Set<String> = words(
    """
    abs Any AnyObject Array assert assertionFailure Bool Bundle Calendar Character Data Date
    DateComponents DateFormatter debugPrint Dictionary DispatchQueue DispatchTime Double dump Error
    Float Int Int32 Int64 ISO8601DateFormatter Locale MainActor max min NSAttributedString NSError
    NSLocalizedString NSLog NSMutableAttributedString NSNumber NSString NumberFormatter Optional
    os_log os_signpost OSLog OSSignposter OSStatus print ProcessInfo round Set StaticString String
    Substring Task Thread TimeInterval TimeZone type UInt UInt8 URL UUID file fileID function line
    """)

  /// Methods of those types, and of values whose type is not known, that do no more.
  package static let standardMethods: Set<String> = words(
    """
    append appending async asyncAfter compactMap components contains detached dropFirst dropLast enumerated
    filter first flatMap forEach formatted hasPrefix hasSuffix init joined lowercased map mapValues
    merging now prefix reduce removeAll removeValue replacingOccurrences reversed rounded run sorted split string
    subscript suffix sync timeIntervalSince trimmingCharacters uppercased
    """)

  /// What a view, a controller or a responder inherits.
  package static let viewMembers: Set<String> = words(
    """
    addArrangedSubview addChild addGestureRecognizer addSubview alpha backgroundColor
    becomeFirstResponder bounds dismiss endEditing frame isHidden layer layoutIfNeeded
    layoutSubviews loadView makeKeyAndVisible navigationController navigationItem
    overrideUserInterfaceStyle performSegue popViewController present pushViewController reloadData
    removeFromSuperview resignFirstResponder setNeedsDisplay setNeedsLayout
    setNeedsStatusBarAppearanceUpdate show tabBarController tableView tintColor title
    traitCollection view viewDidAppear viewDidDisappear viewDidLoad viewWillAppear
    viewWillDisappear
    """)

  private static let interfacePrefixes: Set<String> = words(
    """
    CAAnimation CABasicAnimation CAGradientLayer CALayer CAShapeLayer CATransaction CGAffine CGColor
    CGFloat CGPoint CGRect CGSize NSLayout UIAccessibility UIAction UIActivity UIAlert UIApplication
    UIBackground UIBar UIBezier UIBlur UIButton UICollection UIColor UIControl UIDevice UIEdge UIFont
    UIGesture UIGraphics UIHosting UIImage UIImpact UIInterface UILabel UIMenu UINavigation UINib
    UINotificationFeedback UIPage UIPanGesture UIPicker UIProgress UIRefresh UIResponder UIScene
    UIScreen UIScroll UISearch UISegmented UISelection UISlider UISplit UIStack UIStatusBar
    UIStoryboard UISwitch UITab UITapGesture UIText UIToolbar UITrait UIUserInterface UIView UIVisual
    UIWindow
    """)

  private static let interfaceNames: Set<String> = words(
    """
    AccessibilityNotification Animation AnyView App Button ButtonStyle Color Font HStack Image
    LocalizedStringKey NavigationPath Scene SKStoreReviewController Text View ViewModifier VStack
    WidgetCenter WindowGroup ZStack withAnimation
    """)

  /// Libraries that only log or count, and how their names begin.
  private static let loggers: [String: [String]] = [
    "Adjust": ["Adjust", "ADJ"], "Amplitude": ["Amplitude"], "AmplitudeSwift": ["Amplitude"],
    "AppCenterAnalytics": ["Analytics"], "AppCenterCrashes": ["Crashes"], "Bugsnag": ["Bugsnag"],
    "CocoaLumberjack": ["DD"], "CocoaLumberjackSwift": ["DD"],
    "Crashlytics": ["Crashlytics", "CLS", "Answers"],
    "DatadogLogs": ["Logger", "Logs"], "DatadogRUM": ["RUM"],
    "Firebase": ["Analytics", "Crashlytics", "Performance"], "FirebaseAnalytics": ["Analytics"],
    "FirebaseCrashlytics": ["Crashlytics"], "FirebasePerformance": ["Performance"],
    "FirebaseCoreExtension": ["FirebaseLogger"], "Logging": ["Logger", "LoggingSystem"],
    "Mixpanel": ["Mixpanel"], "NewRelic": ["NewRelic"], "os": ["Logger"], "OSLog": ["Logger"],
    "PostHog": ["PostHog"], "Pulse": ["LoggerStore"], "Segment": ["Analytics"],
    "Sentry": ["Sentry", "Breadcrumb"], "SwiftyBeaver": ["SwiftyBeaver", "ConsoleDestination"],
    "TelemetryClient": ["Telemetry"], "TelemetryDeck": ["Telemetry"], "Willow": ["Logger"],
    "XCGLogger": ["XCGLogger"],
  ]

  package static func isUserInterface(_ name: String) -> Bool {
    guard !StorageNames.suggestsStorage(name) else { return false }
    return interfaceNames.contains(name) || interfacePrefixes.contains(where: name.hasPrefix)
  }

  package static func isLoggingLibrary(_ module: String) -> Bool { loggers[module] != nil }

  /// Whether the name belongs to one of the logging libraries among `modules`.
  package static func isLogger(_ name: String, among modules: Set<String>) -> Bool {
    !StorageNames.suggestsStorage(name)
      && loggers.contains { modules.contains($0.key) && $0.value.contains(where: name.hasPrefix) }
  }

  private static func words(_ list: String) -> Set<String> { PlatformModules.words(list) }
}
