import Wire

/// Picks versions of iOS until one has been tried between every two that the code tells apart.
struct VersionLadder {
  /// A version to search on.
  struct Rung: Equatable {
    let version: VersionNumbers
    /// True if no test for it was seen, only a read of the version that may have been one.
    let isGuess: Bool
  }

  /// Where the guesses start with no deployment target.
  private static let oldestGuess: Int = 12
  /// Apple went from 18 to 26.
  private static let skippedMajors: ClosedRange<Int> = 19...25
  /// From here on a test stands for "never", as in `#available(iOS 9999, *)`.
  private static let neverReleased: VersionNumbers = VersionNumbers(99, 0, 0)
  private static let firstRelease: VersionNumbers = VersionNumbers(2, 0, 0)

  private let deploymentTarget: VersionNumbers?
  private var tried: [Rung] = [Rung(version: DeviceProfile.newestSystemVersion, isGuess: false)]

  init(deploymentTarget: VersionNumbers?) {
    self.deploymentTarget = deploymentTarget
  }

  /// The next version, given all that the launches so far have asked. Nil when there is none.
  mutating func next(after remarks: [DeviceRemark]) -> Rung? {
    let tested = remarks.compactMap { remark in
      if case .testedSystemVersion(let version) = remark { version } else { nil }
    }
    var rung = untried(between: tested, among: tried.filter { !$0.isGuess })
      .map { Rung(version: $0, isGuess: false) }
    if rung == nil, remarks.contains(.readSystemVersion) {
      rung = untried(between: tested + majorVersions, among: tried)
        .map { Rung(version: $0, isGuess: true) }
    }
    if let rung { tried.append(rung) }
    return rung
  }

  private var oldest: VersionNumbers { deploymentTarget ?? Self.firstRelease }

  private var majorVersions: [VersionNumbers] {
    let first = (deploymentTarget?.major ?? Self.oldestGuess) + 1
    return stride(from: first, through: DeviceProfile.newestSystemVersion.major, by: 1)
      .filter { !Self.skippedMajors.contains($0) }.map { VersionNumbers($0, 0, 0) }
  }

  /// A version in the newest stretch between `limits` that none of `rungs` lies in.
  private func untried(between limits: [VersionNumbers], among rungs: [Rung]) -> VersionNumbers? {
    let limits = Set(limits).filter { oldest < $0 && $0 < Self.neverReleased }.sorted()
    guard let lowest = limits.first else { return nil }
    func stretch(of version: VersionNumbers) -> Int { limits.count { $0 <= version } }
    let covered = Set(rungs.map { stretch(of: $0.version) })
    let candidates = [max(oldest, Self.release(before: lowest))] + limits
    return candidates.last { !covered.contains(stretch(of: $0)) }
  }

  private static func release(before version: VersionNumbers) -> VersionNumbers {
    if version.patch > 0 { return VersionNumbers(version.major, version.minor, 0) }
    if version.minor > 0 { return VersionNumbers(version.major, 0, 0) }
    let major = version.major - 1
    return VersionNumbers(
      skippedMajors.contains(major) ? skippedMajors.lowerBound - 1 : major, 0, 0)
  }
}
