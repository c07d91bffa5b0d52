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
    case code(any Build, Accessors)
    /// Stored state, given the value of each secret by name.
    case snapshot(@Sendable (_ secrets: [SecretPlacement]) throws -> Store)

    /// Whether it makes storage calls of its own.
    package var isLaunched: Bool {
      switch self {
      case .steps, .code: true
      case .none, .snapshot: false
      }
    }
  }

  /// The secrets for which code has a `read`, a `write` and an `erase`.
  package struct Accessors: Sendable {
    package var reads: [String]
    package var writes: [String]
    package var erases: [String]
    /// Those of `reads` that cannot give the secret, and only tell whether a value is it.
    package var accepts: [String]

    package init(
      reads: [String] = [], writes: [String] = [], erases: [String] = [], accepts: [String] = []
    ) {
      self.accepts = accepts
      self.reads = reads
      self.writes = writes
      self.erases = erases
    }
  }

  /// Nil for the app itself.
  package var name: String?
  package var position: SourcePosition
  package var client: Client
  /// Whether its groups were given, by a list, an entitlements file or a project.
  package var declaresGroups: Bool = false
  package var body: Body
  /// `read`, `write` and `erase` by secret, for every body but `code`.
  package var readSteps: [String: [Step]] = [:]
  package var writeSteps: [String: [Step]] = [:]
  package var eraseSteps: [String: [Step]] = [:]

  package init(name: String? = nil, position: SourcePosition, client: Client, body: Body) {
    self.name = name
    self.position = position
    self.client = client
    self.body = body
  }
}
