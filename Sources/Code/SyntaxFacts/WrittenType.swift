/// A type as the source spells it, as far as making a value of it depends on that.
package indirect enum WrittenType: Codable, Hashable, Sendable {
  /// A dotted name, with its generic arguments.
  case named(String, arguments: [WrittenType])
  case optional(WrittenType)
  case array(WrittenType)
  case dictionary(key: WrittenType, value: WrittenType)
  case function(parameters: [WrittenType], givesValue: Bool)
  case metatype(WrittenType)
  /// A tuple or a composition.
  case other

  /// Its name, through any optional.
  package var name: String? {
    switch self {
    case .named(let name, _): name
    case .optional(let wrapped): wrapped.name
    case .array, .dictionary, .function, .metatype, .other: nil
    }
  }

  package var isFunction: Bool {
    switch self {
    case .function: true
    case .optional(let wrapped): wrapped.isFunction
    case .named, .array, .dictionary, .metatype, .other: false
    }
  }
}

/// A parameter, as far as writing a call depends on it.
package struct ParameterDetail: Codable, Sendable {
  /// `_` for none.
  package var label: String
  package var name: String
  /// What its uses have as `declaredAt`.
  package var offset: Int
  package var type: WrittenType
  package var defaultValue: Range<Int>?

  package init(
    label: String, name: String, offset: Int, type: WrittenType, defaultValue: Range<Int>?
  ) {
    self.label = label
    self.name = name
    self.offset = offset
    self.type = type
    self.defaultValue = defaultValue
  }
}

/// A parameter or a local of some declaration's code.
package struct LocalDetail: Codable, Sendable {
  package var name: String
  /// What its uses have as `declaredAt`.
  package var offset: Int
  package var type: WrittenType?
  /// Its value, if that never changes.
  package var value: Range<Int>?
  /// Whether it is what `value` has inside its optional.
  package var unwraps: Bool = false
}
