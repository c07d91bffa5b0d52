import Basics
import Foundation
import OSSupport

/// A program that runs Linux containers, and has been seen to work.
struct ContainerEngine {
  /// In the order in which they are tried. The raw value is the program's name.
  enum Kind: String, CaseIterable {
    case docker
    case podman
    case apple = "container"

    /// Succeeds only while the engine's service or virtual machine is up.
    fileprivate var probe: [String] {
      switch self {
      case .docker: ["info", "--format", "{{.ServerVersion}} {{.SecurityOptions}}"]
      case .podman: ["info"]
      case .apple: ["system", "status"]
      }
    }

    fileprivate var howToStart: String {
      switch self {
      case .docker: "start Docker"
      case .podman: "run 'podman machine start'"
      case .apple: "run 'container system start'"
      }
    }
  }

  static let variable: String = "KEYDRILL_ENGINE"

  let kind: Kind
  let environment: [String: String]
  /// Whether root in a container is already the user, outside it.
  private let isRootless: Bool

  /// The one that `variable` names, or else the first that is installed and running.
  init(environment: [String: String]) throws {
    self.environment = environment
    let installed = try Self.candidates(environment[Self.variable]).filter {
      Subprocess.find($0.rawValue, environment: environment) != nil
    }
    for kind in installed {
      let probe = try Subprocess.run(
        kind.rawValue, kind.probe, environment: environment, timeout: 60)
      // With a format, Docker can succeed while its daemon is down, and names no version.
      let lacksServer = kind == .docker && probe.outputText.first?.isWhitespace != false
      guard probe.status == 0, !lacksServer else { continue }
      self.kind = kind
      isRootless = probe.outputText.contains("name=rootless")
      return
    }
    guard let stopped = installed.first else {
      let wanted = environment[Self.variable].flatMap(Kind.init)?.rawValue
      throw NoVerdict(
        "--container needs \(wanted ?? "Docker, Podman or Apple's 'container'") on the PATH")
    }
    throw NoVerdict("'\(stopped.rawValue)' is installed but does not answer: \(stopped.howToStart)")
  }

  func has(image: String) throws -> Bool {
    let result = try Subprocess.run(
      kind.rawValue, ["image", "inspect", image], environment: environment, timeout: 120)
    return result.status == 0
  }

  func buildArguments(image: String, context: String) -> [String] {
    // Apple's builder has 2 GB unless told, which is too little for the Swift compiler.
    let limits = kind == .apple ? ["--memory", "4G"] : []
    return ["build"] + limits + ["--tag", image, "--file", context + "/Dockerfile", context]
  }

  /// What `run` needs, on this engine, for files that the user owns and for room to work.
  var runOptions: [String] {
    switch kind {
    case .docker:
      let user = isRootless ? [] : ["--user", "\(getuid()):\(getgid())"]
      return ["--init", "--network", "none"] + user
    // Podman is rootless by default. Without labels, SELinux lets it read the user's folders.
    case .podman: return ["--init", "--network", "none", "--security-opt", "label=disable"]
    case .apple: return ["--init", "--network", "none", "--memory", "4G"]
    }
  }

  private static func candidates(_ chosen: String?) throws(InputError) -> [Kind] {
    guard let chosen, !chosen.isEmpty else { return Kind.allCases }
    guard let kind = Kind(rawValue: chosen) else {
      let names = Kind.allCases.map(\.rawValue).joined(separator: ", ")
      throw InputError("\(variable) takes one of \(names)")
    }
    return [kind]
  }
}
