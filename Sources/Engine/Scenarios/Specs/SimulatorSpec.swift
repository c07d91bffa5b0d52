import Basics

/// A `simulator` body: a built app and the arguments of its launch.
package struct SimulatorSpec: Hashable, Sendable {
  package var position: SourcePosition
  package var app: String
  package var arguments: [String]

  package init(position: SourcePosition, app: String, arguments: [String] = []) {
    self.position = position
    self.app = app
    self.arguments = arguments
  }
}
