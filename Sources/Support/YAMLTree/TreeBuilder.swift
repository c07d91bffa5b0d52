import Basics

/// Builds nodes from events, and does what libyaml leaves out: aliases, merges, duplicates, limits.
struct TreeBuilder {
  /// What a node costs once its aliases are expanded.
  private struct Weight {
    var nodes: Int = 0
    var bytes: Int = 0
    var height: Int = 0
  }

  private struct OpenCollection {
    var start: Event
    var before: Weight
    var children: [YAMLNode] = []
    var height: Int = 1
  }

  private static let coreTags: Set<String> = Set(
    ["str", "int", "float", "bool", "null", "map", "seq", "merge"].map { "tag:yaml.org,2002:" + $0 }
  )

  private let file: String
  private let limits: YAMLDocument.Limits
  private var open: [OpenCollection] = []
  private var anchors: [String: (node: YAMLNode, weight: Weight)] = [:]
  private var total: Weight = Weight()
  private var root: YAMLNode?
  private(set) var errors: [InputError] = []
  private(set) var scalarSpans: [YAMLSpan] = []

  init(file: String, limits: YAMLDocument.Limits) {
    self.file = file
    self.limits = limits
  }

  mutating func build(from events: EventStream) throws(InputError) -> YAMLNode {
    while true {
      let event = try events.next()
      if let tag = event.tag, !Self.coreTags.contains(tag) {
        report("text that starts with '!' is a YAML tag", at: event.span, help: "put it in quotes")
      }
      switch event.kind {
      case .scalar(let text, let style):
        scalarSpans.append(event.span)
        let style = style == .plain && event.tag?.hasSuffix(":str") == true ? .quoted : style
        let weight = Weight(nodes: 1, bytes: text.utf8.count)
        try count(weight, at: event.span)
        try finish(.scalar(text, style), begunBy: event, weight: weight)
      case .alias(let name): try expand(name, at: event)
      case .sequenceStart, .mappingStart:
        let before = total
        try count(Weight(nodes: 1, height: 1), at: event.span)
        if let anchor = event.anchor { anchors[anchor] = nil }
        open.append(OpenCollection(start: event, before: before))
      case .collectionEnd: try close()
      case .documentBoundary: break
      case .streamEnd:
        if let root { return root }
        throw InputError("the file is empty", at: SourcePosition(file: file, line: 1, column: 1))
      }
    }
  }

  private mutating func expand(_ name: String, at event: Event) throws(InputError) {
    // The name stays out of messages: it may be a secret that starts with an asterisk.
    guard let (node, weight) = anchors[name] else {
      if open.contains(where: { $0.start.anchor == name }) {
        throw InputError(
          "this alias is inside its own anchor, which makes a loop", at: position(event.span))
      }
      throw InputError(
        "this alias has no anchor above it", at: position(event.span),
        help: "define '&name' before '*name', or quote text that starts with '*'")
    }
    try count(weight, at: event.span)
    try attach(node, height: weight.height)
  }

  private mutating func close() throws(InputError) {
    guard let collection = open.popLast() else { return }
    let weight = Weight(
      nodes: total.nodes - collection.before.nodes, bytes: total.bytes - collection.before.bytes,
      height: collection.height)
    var content = YAMLNode.Content.sequence(collection.children)
    if case .mappingStart = collection.start.kind {
      content = .mapping(entries(from: collection.children))
    }
    try finish(content, begunBy: collection.start, weight: weight)
  }

  private mutating func finish(
    _ content: YAMLNode.Content, begunBy event: Event, weight: Weight
  ) throws(InputError) {
    let node = YAMLNode(content: content, file: file, span: event.span)
    if let anchor = event.anchor { anchors[anchor] = (node, weight) }
    try attach(node, height: weight.height)
  }

  private mutating func attach(_ node: YAMLNode, height: Int) throws(InputError) {
    if let last = open.indices.last {
      open[last].children.append(node)
      open[last].height = max(open[last].height, height + 1)
    } else if !node.isBlank {
      guard root == nil else {
        throw InputError(
          "a second YAML document starts here", at: node.position,
          help: "remove the '---' above, or give each document its own file")
      }
      root = node
    }
  }

  private mutating func count(_ weight: Weight, at span: YAMLSpan) throws(InputError) {
    total.nodes += weight.nodes
    total.bytes += weight.bytes
    if open.count + weight.height > limits.depth {
      throw InputError("nested deeper than the limit of \(limits.depth) levels", at: position(span))
    }
    if total.nodes > limits.nodes || total.bytes > limits.textBytes {
      throw InputError(
        "the file is past the limit of \(limits.nodes) values or \(limits.textBytes >> 20) MB, "
          + "counted with its aliases expanded", at: position(span))
    }
  }

  /// Pairs keys with values. A mapping's own keys win over merged ones, and earlier merges over later.
  private mutating func entries(from children: [YAMLNode]) -> [YAMLNode.Entry] {
    var own: [YAMLNode.Entry] = []
    var merged: [YAMLNode.Entry] = []
    var lines: [String: Int] = [:]
    for index in stride(from: 0, to: children.count - 1, by: 2) {
      let (keyNode, value) = (children[index], children[index + 1])
      guard let key = keyNode.text else {
        report(
          "a key must be text, not a list or a mapping", at: keyNode.span,
          help: "quote text that starts with { or [")
        continue
      }
      if key == "<<", keyNode.style == .plain {
        for source in value.items ?? [value] {
          if source.entries == nil { report("'<<' can merge only mappings", at: keyNode.span) }
          merged += source.entries ?? []
        }
      } else if let first = lines[key] {
        report(
          "duplicate key; it is also on line \(first)", at: keyNode.span,
          help: "keep one of the two")
      } else {
        lines[key] = keyNode.span.line + 1
        own.append(YAMLNode.Entry(keyNode: keyNode, value: value))
      }
    }
    return merged.filter { lines.updateValue(0, forKey: $0.key) == nil } + own
  }

  private mutating func report(_ message: String, at span: YAMLSpan, help: String? = nil) {
    errors.append(InputError(message, at: position(span), help: help))
  }

  private func position(_ span: YAMLSpan) -> SourcePosition {
    SourcePosition(file: file, line: span.line + 1, column: span.column + 1)
  }
}
