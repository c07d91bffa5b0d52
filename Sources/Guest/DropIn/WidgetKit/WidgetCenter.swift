/// A reload starts no widget here. A scenario's `processes` say when one runs.
public final class WidgetCenter: Sendable {
  public static let shared: WidgetCenter = WidgetCenter()

  public func reloadAllTimelines() {}
  public func reloadTimelines(ofKind kind: String) {}
}
