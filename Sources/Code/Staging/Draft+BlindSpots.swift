import SourceLexer
import SyntaxFacts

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
      NameUse(name: name, range: source[index].bytes),
      "nothing posts \(name), so what observes it is not judged; post it in 'launch' if that "
        + "work touches storage")
  }

  mutating func noteDarwinObserver(at index: Int) {
    let name = source[index].text
    guard ["CFNotificationCenterAddObserver", "notify_register_dispatch"].contains(name) else {
      return
    }
    noteBlindSpot(
      NameUse(name: name, range: source[index].bytes),
      "a Darwin notification from another process never arrives, so what this observer then does "
        + "is not judged; post it in 'launch' if that work touches storage")
  }

  mutating func noteUnimportable(_ module: NameUse) {
    guard !PlatformModules.absentFromIOS.contains(module.name) else { return }
    noteBlindSpot(
      module,
      "canImport(\(module.name)) is false here; if the app links it, list it in 'modules' or "
        + "'packages'")
  }
}
