import CYAML

/// Owns a libyaml emitter and the bytes that it has written.
final class Emitter {
  private let emitter: UnsafeMutablePointer<yaml_emitter_t> = .allocate(capacity: 1)
  private var output: [UInt8] = []

  static func text(of value: YAMLValue) -> String {
    let emitter = Emitter()
    emitter.emit { yaml_stream_start_event_initialize($0, YAML_UTF8_ENCODING) }
    emitter.emit { yaml_document_start_event_initialize($0, nil, nil, nil, 1) }
    emitter.write(value, inFlow: false)
    emitter.emit { yaml_document_end_event_initialize($0, 1) }
    return String(decoding: emitter.output, as: UTF8.self)
  }

  private init() {
    yaml_emitter_initialize(emitter)
    yaml_emitter_set_unicode(emitter, 1)
    yaml_emitter_set_width(emitter, -1)
    yaml_emitter_set_output(
      emitter,
      { owner, bytes, count in
        guard let owner else { return 0 }
        Unmanaged<Emitter>.fromOpaque(owner).takeUnretainedValue().output +=
          UnsafeBufferPointer(start: bytes, count: count)
        return 1
      }, Unmanaged.passUnretained(self).toOpaque())
  }

  deinit {
    yaml_emitter_delete(emitter)
    emitter.deallocate()
  }

  private func write(_ value: YAMLValue, inFlow: Bool) {
    switch value {
    case .plain(let text): write(text, style: YAML_PLAIN_SCALAR_STYLE)
    case .text(let text): write(text, style: YAML_DOUBLE_QUOTED_SCALAR_STYLE)
    case .literal(let text): write(text, style: YAML_LITERAL_SCALAR_STYLE)
    case .flow(let collection): write(collection, inFlow: true)
    case .sequence(let items):
      let style = inFlow ? YAML_FLOW_SEQUENCE_STYLE : YAML_BLOCK_SEQUENCE_STYLE
      emit { yaml_sequence_start_event_initialize($0, nil, nil, 1, style) }
      for item in items { write(item, inFlow: inFlow) }
      emit(yaml_sequence_end_event_initialize)
    case .mapping(let entries):
      let style = inFlow ? YAML_FLOW_MAPPING_STYLE : YAML_BLOCK_MAPPING_STYLE
      emit { yaml_mapping_start_event_initialize($0, nil, nil, 1, style) }
      for (key, value) in entries {
        write(Self.readsAsText(key) ? .plain(key) : .text(key), inFlow: inFlow)
        write(value, inFlow: inFlow)
      }
      emit(yaml_mapping_end_event_initialize)
    }
  }

  private func write(_ text: String, style: yaml_scalar_style_t) {
    // With a terminator, so that the pointer is not null for empty text.
    let bytes = Array(text.utf8) + [0]
    emit {
      yaml_scalar_event_initialize($0, nil, nil, bytes, Int32(bytes.count - 1), 1, 1, style)
    }
  }

  private func emit(_ initialize: (UnsafeMutablePointer<yaml_event_t>?) -> Int32) {
    var event = yaml_event_t()
    let succeeded = initialize(&event) == 1 && yaml_emitter_emit(emitter, &event) == 1
    precondition(succeeded, "libyaml refuses only events that are out of order or not UTF-8")
  }

  /// libyaml quotes what would break the syntax, but not what would be read as another type.
  private static func readsAsText(_ key: String) -> Bool {
    let keywords = ["true", "false", "null", "yes", "no", "on", "off", "y", "n", "<<"]
    guard let first = key.first, first.isLetter || "_<".contains(first) else { return false }
    return !keywords.contains(key.lowercased()) && !key.contains(where: \.isNewline)
  }
}
