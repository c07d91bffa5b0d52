import SourceLexer

extension Draft {
  private static let lifeCycleNotifications: Set<String> = [
    "didFinishLaunchingNotification", "didBecomeActiveNotification", "willResignActiveNotification",
    "willEnterForegroundNotification", "didEnterBackgroundNotification",
    "willTerminateNotification",
  ]

  mutating func noteLifeCycleObserver(at index: Int) {
    let name = source[index].text
    guard Self.lifeCycleNotifications.contains(name) else { return }
    noteBlindSpot(
      at: index,
      "nothing posts \(name), so what observes it is not judged; post it in 'launch' if that "
        + "work touches storage")
  }

  /// `index` is the module's name in a `canImport` that is left to the compiler.
  mutating func noteMissingModule(at index: Int) {
    let name = source[index].text
    guard !options.modules.contains(name) else { return }
    noteBlindSpot(
      at: index,
      "canImport(\(name)) is false here; if the app links it, list it in 'modules' or 'packages'")
  }
}
