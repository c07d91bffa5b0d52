import Scenarios
import Wire

/// What builds have done with the device besides their storage calls, and where each first did so.
struct DeviceRemarks {
  private var made: [(remark: DeviceRemark, blame: Blame)] = []

  var ofEveryBuild: [DeviceRemark] { made.map(\.remark) }
  var ofEarlierBuilds: [DeviceRemark] {
    made.filter { !$0.blame.program.isUnderTest }.map(\.remark)
  }

  /// One for each limit of the model that bears on the verdict.
  var notes: [Remark] {
    made.compactMap { remark, blame in
      guard case .met(let limit) = remark, blame.program.isUnderTest || limit.outlastsLaunch else {
        return nil
      }
      return Remark(limit.note, blame: blame)
    }
  }

  func blame(for remark: DeviceRemark) -> Blame? { made.first { $0.remark == remark }?.blame }

  mutating func record(_ run: Run) {
    for (program, end) in run.ends {
      for (remark, site) in end.remarks {
        let isKnown = made.contains {
          $0.remark == remark && $0.blame.program.isUnderTest == program.isUnderTest
        }
        if !isKnown { made.append((remark, Blame(program, site: site))) }
      }
    }
  }
}

extension ModelLimit {
  /// Whether it matters in an earlier build too, since that leaves the next one another state.
  fileprivate var outlastsLaunch: Bool {
    switch self {
    case .fileDates, .filePermissions, .links, .listedPreferences, .writeAheadLog, .absentResource,
      .otherBundle, .network:
      true
    case .unwatchedWrite, .lockedRange, .vendorIdentifierWhileLocked, .portableLauncher: false
    }
  }

  fileprivate var note: String {
    switch self {
    case .unwatchedWrite:
      "a write to a file was seen only afterwards, as one through a stream or mapped memory is, "
        + "so a full disk or a locked device was not tried at it"
    case .fileDates: "the dates of files are not modelled, so what depends on them is not judged"
    case .filePermissions:
      "a file's permissions and flags do not carry over to the next launch, so what depends on "
        + "them is not judged"
    case .links: "a link is a plain copy in the next launch, so what depends on it is not judged"
    case .writeAheadLog:
      "SQLite's -wal and -shm files are not modelled, so moving or copying a database without them "
        + "is not judged"
    case .lockedRange: "a lock on part of a shared file was taken to hold all of it"
    case .listedPreferences:
      "a listing of Library/Preferences shows the app's own domain, and not the files of its suites"
    case .vendorIdentifierWhileLocked:
      "identifierForVendor is read while the device is locked; before the first unlock it can be "
        + "nil, which was not tried"
    case .absentResource:
      "the app's resources are not here, so what it does when it finds this one is not judged"
    case .otherBundle:
      "Bundle(identifier:) gave the main bundle, so what depends on the real one is not judged"
    case .network: "the phone is offline, so what the app does with a server's reply is not judged"
    case .portableLauncher:
      "off Linux, file reads, protection classes, file locks, the preferences file, writes outside "
        + "the containers, the hash seed, other orders of threads and late work are not judged; "
        + "use --container"
    }
  }
}
