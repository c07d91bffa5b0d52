import Basics

/// The one document of a YAML file. Its errors never quote the file, which may hold secrets.
package struct YAMLDocument: Sendable {
  /// Bounds that keep a hostile file from costing more than a moment.
  package struct Limits: Sendable {
    package var depth: Int
    /// Counted with every alias expanded, like `textBytes`.
    package var nodes: Int
    package var textBytes: Int

    package init(depth: Int = 64, nodes: Int = 500_000, textBytes: Int = 32 << 20) {
      self.depth = depth
      self.nodes = nodes
      self.textBytes = textBytes
    }
  }

  /// Nil when the text could not be parsed; `errors` then says why.
  package var root: YAMLNode?
  /// With a root, mistakes that did not stop the parse, such as duplicate keys.
  package var errors: [InputError]
  /// Every scalar as written, keys included.
  package var scalarSpans: [YAMLSpan]

  /// Parses as much as it can, for a reader that adds mistakes of its own to `errors`.
  package init(text: String, file: String, limits: Limits = Limits()) {
    var builder = TreeBuilder(file: file, limits: limits)
    do {
      root = try builder.build(from: EventStream(text: text, file: file))
      errors = builder.errors
    } catch {
      errors = builder.errors + [error]
    }
    scalarSpans = builder.scalarSpans
  }

  /// The root of a file that has no mistake.
  package static func load(
    text: String, file: String, limits: Limits = Limits()
  ) throws(InputErrors) -> YAMLNode {
    let document = YAMLDocument(text: text, file: file, limits: limits)
    guard let root = document.root, document.errors.isEmpty else {
      throw InputErrors(document.errors)
    }
    return root
  }

  /// Splits `text` where libyaml counts a new line, so that a span indexes the result.
  package static func lines(of text: String) -> [[Unicode.Scalar]] {
    var lines: [[Unicode.Scalar]] = []
    var line: [Unicode.Scalar] = []
    var previous: UInt32 = 0
    for scalar in text.unicodeScalars {
      switch scalar.value {
      case 0x0A where previous == 0x0D: break
      case 0xFEFF where previous == 0: break
      case 0x0A, 0x0D, 0x85, 0x2028, 0x2029:
        lines.append(line)
        line = []
      default: line.append(scalar)
      }
      previous = scalar.value
    }
    return lines + [line]
  }
}
