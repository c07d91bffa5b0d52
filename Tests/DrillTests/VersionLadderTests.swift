import Testing
import Wire

@testable import Drill

struct VersionLadderTests {
  /// The versions that are tried for code that makes `remarks` on each version.
  private func climb(
    from target: VersionNumbers? = nil, remarks: (VersionNumbers) -> [DeviceRemark]
  ) -> [String] {
    var ladder = VersionLadder(deploymentTarget: target)
    var made = remarks(DeviceProfile.newestSystemVersion)
    var tried: [String] = []
    while let rung = ladder.next(after: made) {
      tried.append("\(rung.version.major).\(rung.version.minor)" + (rung.isGuess ? "?" : ""))
      made += remarks(rung.version)
    }
    return tried
  }

  private func test(_ major: Int, _ minor: Int = 0) -> DeviceRemark {
    .testedSystemVersion(VersionNumbers(major, minor, 0))
  }

  @Test func codeThatNeverAsksIsJudgedOnce() {
    #expect(climb { _ in [] }.isEmpty)
    #expect(climb { _ in [test(9999)] }.isEmpty)
  }

  @Test func aTestInsideAnOlderBranchIsFollowed() {
    let tried = climb { $0.major >= 17 ? [test(17)] : [test(17), test(16, 4), test(14)] }
    #expect(tried == ["16.0", "16.4", "13.0"])
  }

  @Test func nothingBelowTheDeploymentTargetIsTried() {
    let tried = climb(from: VersionNumbers(16, 2, 0)) { _ in [test(16, 4), test(16), test(13)] }
    #expect(tried == ["16.2"])
  }

  @Test func aBranchForALaterSystemIsTriedAndNoneThatAppleSkipped() {
    #expect(climb { _ in [test(28), test(26)] } == ["28.0", "18.0"])
  }

  @Test func aReadOfTheVersionTriesEachMajorOne() {
    let tried = climb(from: VersionNumbers(16, 0, 0)) { _ in [.readSystemVersion, test(18)] }
    #expect(tried == ["17.0", "26.0?", "18.0?", "16.0?"])
  }
}
