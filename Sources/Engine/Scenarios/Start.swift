/// Whether the app can run its launch code with no user there, and so before the first unlock.
package enum Start: String, CaseIterable, Sendable {
  /// It can, as in prewarming, a push or a background task.
  case background
  /// It runs only once a user has opened the app.
  case foreground
  /// What goes wrong only before the first unlock neither fails nor passes.
  case unknown
}
