import DeviceModel
import Scenarios
import Wire

/// What builds have done with the device besides their storage calls, and where each first did so.
struct DeviceRemarks {
  private var made: [(remark: DeviceRemark, blame: Blame)] = []
  /// What the launch of each earlier build first threw, with no fault to make it.
  private(set) var earlierErrors: [(program: Runnable, error: String)] = []
  /// The releases in which a launch has reached code that cannot run here.
  private(set) var stoppedStages: Set<Int> = []
  private var signals: ProcessSignals = ProcessSignals()
  fileprivate private(set) var relocatesDatabase: Bool = false

  var ofEveryBuild: [DeviceRemark] { made.map(\.remark) }
  var ofEarlierBuilds: [DeviceRemark] {
    made.filter { !$0.blame.program.isUnderTest }.map(\.remark)
  }

  /// One for each limit of the model that was met, and that cannot hide the loss of a secret.
  func notes(in plan: Plan) -> [Remark] { limits(in: plan, mayHideLoss: false) }

  /// Where the model differs from a device in a way that could hide a loss, so that nothing passes.
  func doubts(in plan: Plan) -> [Remark] { limits(in: plan, mayHideLoss: true) + signals.unheard }

  private func limits(in plan: Plan, mayHideLoss: Bool) -> [Remark] {
    let hasSecretInFile = plan.secrets.contains { $0.from.hasFile || $0.to.hasFile }
    return made.compactMap { remark, blame in
      guard case .met(let limit) = remark, blame.program.isUnderTest || limit.outlastsLaunch else {
        return nil
      }
      let mayHide = hasSecretInFile && limit.mayHideLossOfFile(in: blame.program, after: self)
      return mayHide == mayHideLoss ? Remark(limit.note, blame: blame) : nil
    }
  }

  func blame(for remark: DeviceRemark) -> Blame? { made.first { $0.remark == remark }?.blame }

  mutating func record(_ run: Run) {
    signals.record(run)
    if run.ends.contains(where: { $0.end.callsBeforeStop != nil }) {
      stoppedStages.insert(run.program.stage)
    }
    if !run.program.isUnderTest, run.job.faultCount == 0, run.origin.premise == .ordinary,
      let error = run.thrownError,
      !earlierErrors.contains(where: { $0.program.title == run.program.title })
    {
      earlierErrors.append((run.program, error))
    }
    if run.program.isUnderTest, run.program.isCode, run.relocatesDatabase {
      relocatesDatabase = true
    }
    for (program, end) in run.ends {
      for (remark, site) in end.remarks where remark.isAboutDevice {
        let isKnown = made.contains {
          $0.remark == remark && $0.blame.program.isUnderTest == program.isUnderTest
        }
        if !isKnown { made.append((remark, Blame(program, site: site))) }
      }
    }
  }
}

extension Run {
  /// Whether it puts an SQLite database in a new place, by moving it or copying it.
  fileprivate var relocatesDatabase: Bool {
    func isDatabase(_ entry: Entry?) -> Bool {
      entry?.value?.bytes?.exposed.starts(with: "SQLite format 3".utf8) == true
    }
    guard isUnharmed else { return false }
    return calls.filter(\.call.isFileCall).contains { call in
      call.changes.contains { change in
        isDatabase(change.new) && !isDatabase(change.old)
          && call.storeBefore.values.contains { $0.value == change.new?.value }
      }
    }
  }
}

extension DeviceRemark {
  fileprivate var isAboutDevice: Bool {
    switch self {
    case .testedSystemVersion, .readSystemVersion, .met: true
    case .listens, .postedNotification, .launchThrew, .failedToDecode: false
    }
  }
}

extension ModelLimit {
  fileprivate func mayHideLossOfFile(in program: Runnable, after remarks: DeviceRemarks) -> Bool {
    switch self {
    case .fileDates, .unwatchedWrite, .lockedRange: program.isUnderTest
    case .filePermissions, .links: true
    case .writeAheadLog: remarks.relocatesDatabase
    case .listedPreferences, .absentResource, .otherBundle, .network, .portableLauncher: false
    }
  }

  /// Whether it matters in an earlier build too, since that leaves the next one another state.
  fileprivate var outlastsLaunch: Bool {
    switch self {
    case .fileDates, .filePermissions, .links, .listedPreferences, .writeAheadLog, .absentResource,
      .otherBundle, .network:
      true
    case .unwatchedWrite, .lockedRange, .portableLauncher: false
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
