import AppleFormats

extension PlistValue: ExpressibleByStringLiteral, ExpressibleByIntegerLiteral,
  ExpressibleByFloatLiteral,
  ExpressibleByBooleanLiteral, ExpressibleByArrayLiteral, ExpressibleByDictionaryLiteral
{
  package init(stringLiteral value: String) { self = .string(value) }
  package init(integerLiteral value: Int) { self = .integer(Int128(value)) }
  package init(floatLiteral value: Double) { self = .real(value) }
  package init(booleanLiteral value: Bool) { self = .bool(value) }
  package init(arrayLiteral elements: PlistValue...) { self = .array(elements) }
  package init(dictionaryLiteral elements: (String, PlistValue)...) {
    self = .dictionary(Dictionary(uniqueKeysWithValues: elements))
  }

  package static func bytes(_ text: String) -> PlistValue { .data(Array(text.utf8)) }
}
