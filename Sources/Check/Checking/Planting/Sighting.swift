import DeviceModel
import Scenarios
import Wire

/// A state of the device in which an unharmed launch runs to its end and moves values.
struct Sighting: Sendable {
  /// Who the launch runs as.
  let client: Client
  let plants: [Plant]
  let moves: [Move]
  /// Whether the moves are the same with any other values in place of the samples.
  let takesAnyValue: Bool
  /// Whether the launch lists a whole class of the keychain, and so means to touch every item.
  let sweepsKeychain: Bool
  /// What the plants make of an empty device.
  let store: Store
}

/// Why some of what a launch does could not be followed.
enum Hindrance: Sendable {
  /// The launch does not reach its end.
  case unfinished(LaunchFailure)
  /// It does only with this flag set, so what the flag guards was left out.
  case avoided(flag: Place, LaunchFailure)
  /// The keychain refuses the value that was planted at this place.
  case refused(Place, Status, CallSite)
  /// The value planted here is removed, and what goes into the keychain does not resemble it.
  case transformed(Place, CallSite)
  /// There were more places to try than launches to try them with.
  case tooManyPlaces
}
