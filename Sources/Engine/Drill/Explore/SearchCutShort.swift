import Scenarios

/// Why a search ended before its depth. It can then fail a scenario, but never pass one.
enum SearchCutShort: Error {
  /// `--max-launches` has been used up.
  case launchLimit
  case requested(StopRequest)
  /// A launch hung, and every run that follows from it would time out too.
  case hang
  /// A faulted launch did not begin with the calls of the launch that it was derived from.
  case unrepeatable(Runnable, site: CallSite, call: Int)
  /// `--depth all` cannot close, because launches keep changing something such as a counter.
  case endless(place: String)
}
