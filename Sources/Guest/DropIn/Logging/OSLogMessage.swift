/// A log message, reduced to what a device would show to someone who reads its log.
public struct OSLogMessage: ExpressibleByStringInterpolation {
  let clearText: String

  public init(stringLiteral value: String) { clearText = value }
  public init(stringInterpolation: OSLogInterpolation) { clearText = stringInterpolation.clearText }
}

public struct OSLogInterpolation: StringInterpolationProtocol {
  var clearText: String = ""

  public init(literalCapacity: Int, interpolationCount: Int) {}

  public mutating func appendLiteral(_ literal: String) { clearText += literal }

  public mutating func appendInterpolation<Value>(
    _ value: Value, format: OSLogFormatting? = nil, align: OSLogStringAlignment = .none,
    privacy: OSLogPrivacy = .auto, attributes: String = ""
  ) {
    clearText += privacy.text(for: value, inHex: format?.isHex ?? false)
  }
}

public struct OSLogPrivacy: Sendable {
  public enum Mask: Sendable { case hash, none }

  /// Nil leaves it to the value's type.
  private let isPublic: Bool?

  public static let auto: OSLogPrivacy = OSLogPrivacy(isPublic: nil)
  public static let `public`: OSLogPrivacy = OSLogPrivacy(isPublic: true)
  public static let `private`: OSLogPrivacy = OSLogPrivacy(isPublic: false)
  public static let sensitive: OSLogPrivacy = .private

  public static func auto(mask: Mask) -> OSLogPrivacy { .auto }
  public static func `private`(mask: Mask) -> OSLogPrivacy { .private }
  public static func sensitive(mask: Mask) -> OSLogPrivacy { .private }

  /// Unless told otherwise, the system shows numbers and Booleans and hides everything else.
  func text(for value: Any, inHex: Bool) -> String {
    let kind = type(of: value)
    let isScalar =
      kind is any BinaryInteger.Type || kind is any BinaryFloatingPoint.Type || kind is Bool.Type
    guard isPublic ?? isScalar else { return "<private>" }
    if let bytes = value as? UnsafeRawBufferPointer {
      return bytes.map { ($0 < 16 ? "0" : "") + String($0, radix: 16) }.joined()
    }
    if inHex, let number = value as? any BinaryInteger { return String(number, radix: 16) }
    return String(describing: value)
  }
}

/// Stands for Apple's integer, float and Boolean formats. Only the radix changes the text here.
public struct OSLogFormatting: Sendable {
  var isHex: Bool = false

  public static let decimal: OSLogFormatting = OSLogFormatting()
  public static let hex: OSLogFormatting = OSLogFormatting(isHex: true)
  public static let fixed: OSLogFormatting = .decimal
  public static let exponential: OSLogFormatting = .decimal
  public static let truth: OSLogFormatting = .decimal
  public static let answer: OSLogFormatting = .decimal
  public static let byteCount: OSLogFormatting = .decimal
  public static let darwinErrno: OSLogFormatting = .decimal

  public static func decimal(explicitPositiveSign: Bool = false, minDigits: Int = 1) -> Self {
    .decimal
  }

  public static func fixed(precision: Int = 6, explicitPositiveSign: Bool = false) -> Self {
    .fixed
  }

  public static func hex(
    includePrefix: Bool = false, uppercase: Bool = false, minDigits: Int = 1
  ) -> Self { .hex }
}

public struct OSLogStringAlignment: Sendable {
  public static let none: OSLogStringAlignment = OSLogStringAlignment()

  public static func left(columns: Int) -> OSLogStringAlignment { .none }
  public static func right(columns: Int) -> OSLogStringAlignment { .none }
}
