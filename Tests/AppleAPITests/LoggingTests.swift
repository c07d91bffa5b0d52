import DropIn
import Foundation
import Testing

@MainActor struct LoggingTests {
  private let logger = Logger(subsystem: "com.example.app", category: "storage")
  private let token = "swordfish"

  @Test func textIsHiddenUnlessPublic() {
    TestPhone.run { phone in
      logger.info("\(token) \(token, privacy: .private) \(token, privacy: .sensitive(mask: .hash))")
      logger.debug("\(token, align: .left(columns: 9), privacy: .public)")
      #expect(phone.logged == ["<private> <private> <private>", "swordfish"])
    }
  }

  @Test func numbersAreShownUnlessPrivate() {
    TestPhone.run { phone in
      logger.error("\(Int32(-50)) \(true) \(255, format: .hex) \(1234, privacy: .private)")
      #expect(phone.logged == ["-50 true ff <private>"])
    }
  }

  @Test func formatsFollowTheirAnnotations() {
    TestPhone.run { phone in
      os_log("%@ %s 100%% %ld %{private}d %{public}@", type: .error, token, token, 7, 8, token)
      os_log(.info, log: .default, "%{public, name=x}.*s!", 3, token)
      os_log(.info, "\(token, privacy: .public)")
      os_log("plain")
      #expect(
        phone.logged == [
          "<private> <private> 100% 7 <private> swordfish", "swordfish!", "swordfish", "plain",
        ])
    }
  }

  @Test func aDisabledLogSaysNothing() {
    TestPhone.run { phone in
      Logger(.disabled).fault("\(token, privacy: .public)")
      os_log("%{public}@", log: .disabled, token)
      #expect(phone.logged.isEmpty)
    }
  }
}
