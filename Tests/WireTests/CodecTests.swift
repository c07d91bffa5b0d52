import Basics
import FormatSupport
import Testing
import Wire

@Suite struct CodecTests {
  @Test(arguments: 0..<4 as Range<UInt64>)
  func messagesSurviveAStreamThatIsCutAnywhere(seed: UInt64) throws {
    var maker = MessageMaker(seed: seed)
    let sent = (0..<60).map { _ in maker.buildMessage() }
    var stream = sent.flatMap(\.frame)[...]
    var frames = WireFrames()
    var received: [BuildMessage] = []
    while !stream.isEmpty {
      let count = 1 + maker.below(40)
      frames.feed(stream.prefix(count))
      stream = stream.dropFirst(count)
      while let message = try frames.nextBuildMessage() { received.append(message) }
    }
    #expect(received == sent)
  }

  @Test func whatTheHostSaysSurvives() throws {
    var maker = MessageMaker(seed: 1)
    var order = LaunchOrder()
    (order.seed, order.runsBody, order.isProtectedDataAvailable) = (.max, false, false)
    order.minute = 3
    order.secrets = ["a": maker.bytes()]
    order.writes = ["b": maker.bytes()]
    order.files = FileListing(
      files: [FilePath(path: "c"): maker.bytes()], folders: [FilePath(group: "g", path: "d")])
    order.profile.containerSeed = 7
    order.profile.systemVersion = VersionNumbers(16, 4, 1)
    order.reads = ["d"]
    let reply = StorageReply(
      .missingEntitlement, value: maker.value(), isProtectedDataAvailable: false)
    order.rehearsedReplies = [reply, StorageReply(.success)]
    for message in [HostMessage.start(order), .reply(reply), .stop] {
      var frames = WireFrames()
      frames.feed(message.frame[...])
      #expect(try frames.nextHostMessage() == message)
    }
  }

  @Test func damagedBytesAreRefusedOrReadButNeverTrap() {
    var maker = MessageMaker(seed: 2)
    var refused = 0
    for _ in 0..<Mutator.rounds * 7 {
      var bytes = maker.buildMessage().frame
      for _ in 0...maker.below(3) { bytes[maker.below(bytes.count)] = UInt8(maker.below(256)) }
      var frames = WireFrames()
      frames.feed(bytes[...])
      do { _ = try frames.nextBuildMessage() } catch { refused += 1 }
    }
    #expect(refused > Mutator.rounds)
  }

  @Test(
    arguments: [
      [0xFF, 0xFF, 0xFF, 0x7F],  // a frame of 2 GiB
      [7, 0, 0, 0, 1, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0x7F],  // more bytes than the frame holds
      [2, 0, 0, 0, 2, 0],  // a byte left over
      BuildMessage.call(
        .add([AttributeKey(""): (0..<150).reduce(.null) { inner, _ in .array([inner]) }]), site: [],
        context: CallContext()
      ).frame,
    ] as [[UInt8]])
  func aMessagePastALimitIsRefused(bytes: [UInt8]) {
    var frames = WireFrames()
    frames.feed(bytes[...])
    #expect(throws: MalformedMessage.self) { try frames.nextBuildMessage() }
  }
}

extension WireFrames {
  fileprivate mutating func feed(_ bytes: ArraySlice<UInt8>) {
    _ = receive { buffer, _ in
      buffer?.copyMemory(from: Array(bytes), byteCount: bytes.count)
      return bytes.count
    }
  }
}

private struct MessageMaker {
  private var random: SeededRandom

  init(seed: UInt64) { random = SeededRandom(seed: seed) }

  mutating func below(_ limit: Int) -> Int { Int(random.next() % UInt64(limit)) }
  mutating func bytes() -> SecretBytes {
    SecretBytes((0..<below(20)).map { _ in UInt8(below(256)) })
  }
  mutating func text() -> String { ["", "svce", "clé", "🔑\0"][below(4)] }
  mutating func flag() -> Bool { below(2) == 0 }

  mutating func attributes(depth: Int = 0) -> Attributes {
    Dictionary((0..<below(4)).map { _ in (AttributeKey(text()), value(depth: depth + 1)) }) { $1 }
  }

  mutating func value(depth: Int = 0) -> StoredValue {
    switch below(depth < 3 ? 12 : 10) {
    case 0: .string(bytes())
    case 1: .data(bytes())
    case 2: .bool(flag())
    case 3: .integer(Int64(truncatingIfNeeded: random.next()))
    case 4: .real(Double(below(1000)) / -7)
    case 5: .date(Double(below(1000)))
    case 6: .accessControl(AccessControl(protection: text(), flags: .init(rawValue: random.next())))
    case 7: .authenticationContext(.init(isAuthenticated: flag(), forbidsInteraction: flag()))
    case 8: .null
    case 9: .foreign(text())
    case 10: .array((0..<below(4)).map { _ in value(depth: depth + 1) })
    default: .row(attributes(depth: depth))
    }
  }

  mutating func call() -> StorageCall {
    let suite = flag() ? nil : text()
    let file = FilePath(group: suite, path: text())
    let calls: [StorageCall] = [
      .add(attributes()), .copy(attributes()), .update(attributes(), changes: attributes()),
      .delete(attributes()), .readDefault(suite: suite, key: text()),
      .writeDefault(suite: suite, key: text(), value: flag() ? nil : value()),
      .readDomain(suite: suite), .replaceDomain(suite: suite, values: attributes().byRawKey),
      .readFile(file), .writeFile(file, contents: flag() ? nil : bytes()),
      .moveFile(file, to: FilePath(path: text())), .checkProtectedData, .awaitUnlock,
      .lockFile(file, isShared: flag(), waits: flag()), .unlockFile(file),
      .lockFile(file, isShared: flag(), waits: flag(), on: .openFile),
      .writeFile(file, contents: bytes(), how: flag() ? .atomic(.complete) : .copy(of: file)),
      .manageFile(file, flag() ? .create(isExclusive: flag(), nil) : .protect(.unprotected)),
      .authenticate(biometryOnly: flag(), prompts: flag()),
      .wrapEnclaveKey(bytes(), AccessControl(protection: text(), flags: .biometryAny)),
      .useEnclaveKey(blob: bytes(), context: nil), .unsupported(text()),
    ]
    return calls[below(calls.count)]
  }

  mutating func buildMessage() -> BuildMessage {
    let site = (0..<below(4)).map { _ in random.next() }
    let others: [BuildMessage] = [
      .printed(bytes(), site: site), .beganWrite, .writeFailed, .ignoredSeed, .finished,
      .stuck(reason: text()),
      .read(secret: text(), value: flag() ? nil : bytes()), .died(status: -1, site: site),
      .readThrew(secret: text(), error: bytes()),
    ]
    var context = CallContext()
    (context.thread, context.round) = (below(4), below(300))
    context.secondsLate = flag() ? nil : below(300)
    context.chances = Reordering.allCases.prefix(below(3)).map { Preemption($0, chance: below(9)) }
    return below(3) == 0 ? others[below(others.count)] : .call(call(), site: site, context: context)
  }
}
