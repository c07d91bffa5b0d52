import Masking

/// Recognises the keys that a service issues to be shipped inside an app.
enum PublicKeys {
  /// Services whose SDK key only names the app. Written without the breaks between words.
  private static let services: Set<String> = Words.set(
    """
    adjust airship amplitude appboy appcenter appmetrica appsflyer aptabase branch braze bugsee bugsnag
    buglife countly crashlytics customerio datadog embrace fabric firebase flurry giphy googlemaps
    googleplaces gmsservices gmsplacesclient heap hockey hockeyapp instabug intercom kochava launchdarkly
    leanplum localytics mapbox maptiler matomo mixpanel newrelic onesignal optimizely posthog raygun
    revenuecat rollbar segment sentry singular smartlook statsig superwall adapty qonversion
    telemetrydeck tenor uxcam zendesk
    """)
  private static let publicWords: Set<String> = Words.set("public publishable anon")
  /// Most of those services also issue keys for a server, which must not ship.
  private static let privateWords: Set<String> = Words.set(
    "secret private admin server master password auth signing upload management")

  /// `context` is what stands around the name: enclosing keys and types, or the call that takes it.
  static func includes(_ name: String, context: [String] = []) -> Bool {
    let own = Words.of(name)
    let named = ([name] + context).flatMap(runs(in:))
    // App Center calls the id of an app its secret.
    if named.contains("appcenter"), own.suffix(2) == ["app", "secret"] { return true }
    guard !own.contains(where: privateWords.contains) else { return false }
    return own.contains(where: publicWords.contains) || own.suffix(2) == ["client", "token"]
      || named.contains(where: services.contains)
  }

  /// Each word, and each two or three in a row, joined.
  private static func runs(in name: String) -> [String] {
    let words = Words.of(name)
    return words.indices.flatMap { start in (1...3).map { words[start...].prefix($0).joined() } }
  }
}
