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
    }
  }

  var defect: Defect {
    switch self {
    case .trapped: .traps
    case .hung: .hangs
    }
  }
}
