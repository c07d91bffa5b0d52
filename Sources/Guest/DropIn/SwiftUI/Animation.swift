import Foundation

/// Nothing is drawn, so every animation is the same and is over at once.
public struct Animation: Hashable, Sendable {
  public static let `default`: Animation = Animation()
  public static let linear: Animation = Animation()
  public static let easeIn: Animation = Animation()
  public static let easeOut: Animation = Animation()
  public static let easeInOut: Animation = Animation()
  public static let spring: Animation = Animation()
  public static let smooth: Animation = Animation()
  public static let snappy: Animation = Animation()
  public static let bouncy: Animation = Animation()

  public static func linear(duration: TimeInterval) -> Animation { .default }
  public static func easeIn(duration: TimeInterval) -> Animation { .default }
  public static func easeOut(duration: TimeInterval) -> Animation { .default }
  public static func easeInOut(duration: TimeInterval) -> Animation { .default }

  public static func spring(
    duration: TimeInterval, bounce: Double = 0, blendDuration: Double = 0
  ) -> Animation { .default }

  public static func spring(
    response: Double = 0.5, dampingFraction: Double = 0.825, blendDuration: TimeInterval = 0
  ) -> Animation { .default }

  public static func smooth(duration: TimeInterval = 0.5, extraBounce: Double = 0) -> Animation {
    .default
  }

  public static func snappy(duration: TimeInterval = 0.5, extraBounce: Double = 0) -> Animation {
    .default
  }

  public static func bouncy(duration: TimeInterval = 0.5, extraBounce: Double = 0) -> Animation {
    .default
  }

  public func delay(_ delay: TimeInterval) -> Animation { self }
  public func speed(_ speed: Double) -> Animation { self }
}

public func withAnimation<Value>(
  _ animation: Animation? = .default, _ body: () throws -> Value
) rethrows -> Value {
  try body()
}

public func withAnimation<Value>(
  _ animation: Animation? = .default, _ body: () throws -> Value, completion: @escaping () -> Void
) rethrows -> Value {
  defer { DispatchQueue.main.async(execute: DispatchWorkItem(block: completion)) }
  return try body()
}
