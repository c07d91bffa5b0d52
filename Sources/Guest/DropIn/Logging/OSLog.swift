/// A destination in the unified log.
public final class OSLog: Sendable {
  public struct Category: Sendable {
    public let rawValue: String

    public static let pointsOfInterest: Category = Category(rawValue: "PointsOfInterest")
  }

  public static let `default`: OSLog = OSLog(isOn: true)
  public static let disabled: OSLog = OSLog(isOn: false)

  private let isOn: Bool

  private init(isOn: Bool) { self.isOn = isOn }

  public convenience init(subsystem: String, category: String) { self.init(isOn: true) }
  public convenience init(subsystem: String, category: Category) { self.init(isOn: true) }

  /// Every level counts, because anyone with a cable can stream debug messages.
  public func isEnabled(type: OSLogType) -> Bool { isOn }

  func write(_ clearText: String) {
    if isOn { Runner.log(clearText) }
  }
}

public struct OSLogType: RawRepresentable, Hashable, Sendable {
  public let rawValue: UInt8

  public init(rawValue: UInt8) { self.rawValue = rawValue }
  public init(_ rawValue: UInt8) { self.rawValue = rawValue }

  public static let `default`: OSLogType = OSLogType(0)
  public static let info: OSLogType = OSLogType(1)
  public static let debug: OSLogType = OSLogType(2)
  public static let error: OSLogType = OSLogType(16)
  public static let fault: OSLogType = OSLogType(17)
}

public struct Logger: Sendable {
  private let destination: OSLog

  public static let disabled: Logger = Logger(.disabled)

  public init(_ logObj: OSLog = .default) { destination = logObj }
  public init(subsystem: String, category: String) { destination = .default }

  public func isEnabled(type: OSLogType) -> Bool { destination.isEnabled(type: type) }

  public func log(_ message: OSLogMessage) { destination.write(message.clearText) }
  public func log(level: OSLogType, _ message: OSLogMessage) { log(message) }
  public func trace(_ message: OSLogMessage) { log(message) }
  public func debug(_ message: OSLogMessage) { log(message) }
  public func info(_ message: OSLogMessage) { log(message) }
  public func notice(_ message: OSLogMessage) { log(message) }
  public func warning(_ message: OSLogMessage) { log(message) }
  public func error(_ message: OSLogMessage) { log(message) }
  public func critical(_ message: OSLogMessage) { log(message) }
  public func fault(_ message: OSLogMessage) { log(message) }
}
