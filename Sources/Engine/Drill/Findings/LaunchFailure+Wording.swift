import Masking
import Scenarios

extension LaunchFailure {
  /// A trap's message is the build's own, so it is masked more strictly than keydrill's words are.
  func detail(hiddenBy mask: Mask) -> MaskedText {
    kind == .trapped ? mask.hideStrictly(detail) : mask.hide(detail)
  }
}

extension LaunchFailure.Kind {
  var phrase: String {
    switch self {
    case .trapped: "traps"
    case .hung: "does not finish"
    case .abandonedWork: "leaves work undone"
    }
  }

  /// Nil where the check's usual remedy fits.
  var help: String? {
    switch self {
    case .trapped: nil
    case .hung:
      "bound every wait and retry; if it only sleeps for long, raise --timeout, since sleeping "
        + "costs no real time"
    case .abandonedWork:
      "await that work in `launch`, or leave it out if it is no part of the update"
    }
  }
}
