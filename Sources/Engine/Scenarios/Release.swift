import Basics
import DeviceModel

/// One entry of `builds`: an app, its extensions, and what happens before it is installed.
package struct Release: Sendable {
  package var id: String
  package var app: Program
  package var extensions: [Program] = []
  package var events: [DeviceEvent] = []

  package init(id: String, app: Program) {
    self.id = id
    self.app = app
  }
}

/// An app or an extension.
package struct Program: Sendable {
  package enum Body: Sendable {
    /// In the first build, writes every secret at its `from`. Later it does nothing.
    case none
    case steps([Step])
    /// Code that serves its own reads and writes, for the secrets named.
    case code(any Build, reads: [String], writes: [String])
    /// Stored state, given the value of each secret by name.
    case snapshot(@Sendable (_ secrets: [SecretPlacement]) throws -> Store)
  }

  /// Nil for the app itself.
  package var name: String?
  package var position: SourcePosition
  package var client: Client
  package var body: Body
  /// `read` and `write` by secret, for every body but `code`.
  package var readSteps: [String: [Step]] = [:]
  package var writeSteps: [String: [Step]] = [:]

  package init(name: String? = nil, position: SourcePosition, client: Client, body: Body) {
    self.name = name
    self.position = position
    self.client = client
    self.body = body
  }
}
