import AppleFormats

/// Turns stored values into snapshot values, looking inside their envelopes.
struct ValueOpener {
  /// Whether an envelope with these contents is shown open. Otherwise it stays one value.
  var keepsOpen: (SnapshotValue) -> Bool = { _ in true }
  /// Bytes that stay one value, whatever they look like.
  var isOpaque: ([UInt8]) -> Bool = { _ in false }
  var template: ([UInt8]) -> Template = { Template(pieces: [.literal($0)]) }
  /// Envelopes inside shared objects could multiply without end.
  private var budget: Int = 64 << 20

  mutating func open(_ value: PlistValue, depth: Int = 0) throws(Malformed) -> SnapshotValue {
    guard depth < SnapshotValue.depthLimit else {
      throw Malformed("a value nests more than \(SnapshotValue.depthLimit) deep")
    }
    try spend(128)
    switch value {
    case .string(let text): return try open(Array(text.utf8), isText: true, depth: depth)
    case .data(let bytes): return try open(bytes, isText: false, depth: depth)
    case .shortenedData: return .data(Template(.hidden))
    case .array(let elements):
      return .array(
        try elements.map { element throws(Malformed) in try open(element, depth: depth + 1) })
    case .dictionary(let entries):
      return .dictionary(
        try entries.sorted { $0.key < $1.key }.map { entry throws(Malformed) in
          try spend(entry.key.utf8.count)
          return .init(
            key: template(Array(entry.key.utf8)), value: try open(entry.value, depth: depth + 1))
        })
    default: return .scalar(value)
    }
  }

  private mutating func open(_ bytes: [UInt8], isText: Bool, depth: Int) throws(Malformed)
    -> SnapshotValue
  {
    try spend(bytes.count)
    if !isOpaque(bytes), let (envelope, contents) = Envelope.open(bytes, isText: isText) {
      let opened = try open(contents, depth: depth + 1)
      if keepsOpen(opened) { return .envelope(envelope, opened) }
    }
    return isText ? .text(template(bytes)) : .data(template(bytes))
  }

  private mutating func spend(_ cost: Int) throws(Malformed) {
    budget -= cost
    guard budget >= 0 else { throw Malformed("the values unfold to more than a snapshot can hold") }
  }
}
