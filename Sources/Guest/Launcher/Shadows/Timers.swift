import DropIn
import Foundation

#if !canImport(Darwin)
  extension Foundation.Timer {
    @preconcurrency convenience init(
      timeInterval interval: Swift.Double, repeats: Swift.Bool,
      block: @escaping @Sendable (Foundation.Timer) -> Swift.Void
    ) {
      self.init(
        fire: Foundation.Date(timeIntervalSinceNow: interval), interval: interval, repeats: repeats,
        block: FoundationRepairs.skippingMissedFirings(block))
    }

    @preconcurrency @discardableResult static func scheduledTimer(
      withTimeInterval interval: Swift.Double, repeats: Swift.Bool,
      block: @escaping @Sendable (Foundation.Timer) -> Swift.Void
    ) -> Foundation.Timer {
      let timer = Foundation.Timer(timeInterval: interval, repeats: repeats, block: block)
      Foundation.RunLoop.current.add(timer, forMode: .default)
      return timer
    }
  }
#endif
