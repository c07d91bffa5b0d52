import Basics
import OSSupport

extension HostOptions {
  /// Why the app's code would run with no confinement, or nil if it is confined.
  package var whyUnconfined: String? {
    if isUnconfined { return "--unconfined was given" }
    guard !isInContainer else { return nil }
    return sandboxLack.map { "this machine lacks \($0)" }
  }

  /// Throws where confinement is required and there is none.
  package func checkConfinement() throws(NoVerdict) {
    guard requiresConfinement, !isUnconfined, let reason = whyUnconfined else { return }
    throw NoVerdict(
      """
      the app's code was not run, since it cannot be confined: \(reason)
        help: pass --container, or --unconfined to let it use your network and your files
      """)
  }

  /// What a process that runs the app's code is started in.
  func confining(to sandbox: Sandbox) throws(NoVerdict) -> Sandbox? {
    try checkConfinement()
    return isUnconfined ? nil : sandbox
  }
}
