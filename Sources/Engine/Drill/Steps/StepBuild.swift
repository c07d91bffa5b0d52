import Basics
import Scenarios
import Wire

/// A build that is described in YAML.
final class StepBuild: Build {
  let instructions: [Instruction]
  let body: Instruction.Next
  let reads: [String: Instruction.Next]
  let writes: [String: Instruction.Next]
  let erases: [String: Instruction.Next]

  init(_ program: Program, secrets: [TrackedSecret], marker: Marker?) {
    var compiler = StepCompiler(secrets: secrets, marker: marker)
    if case .steps(let steps) = program.body {
      body = compiler.compile(steps)
    } else {
      body = .finished
    }
    reads = program.readSteps.mapValues { compiler.compile($0) }
    writes = program.writeSteps.mapValues { compiler.compile($0) }
    erases = program.eraseSteps.mapValues { compiler.compile($0) }
    instructions = compiler.instructions
  }

  var observesLock: Bool { false }

  func start(_ request: LaunchRequest) -> any Launch { StepLaunch(self, request) }

  func frames(at site: CallSite) -> [SourceFrame] {
    site.addresses.map { SourceFrame(instructions[Int($0)].position) }
  }
}

/// A steps build in mid-launch. It is a plain value, so a copy is a checkpoint.
private struct StepLaunch: Launch {
  private enum Section {
    case body
    case erase
    case write
    case read(Int)
  }

  private let build: StepBuild
  private let write: SecretWrite?
  private let erase: String?
  private let readNames: [String]
  private let secrets: [String: StoredValue]
  private var random: SeededRandom
  private var section: Section = .body
  private var next: Instruction.Next
  private var variables: [String: StoredValue]
  /// How the latest call failed, if it did.
  private var failure: Step.Outcome?
  private var end: LaunchEnd = LaunchEnd()

  init(_ build: StepBuild, _ request: LaunchRequest) {
    self.build = build
    write = request.write
    erase = request.erase
    readNames = request.reads
    secrets = request.secrets.mapValues(StoredValue.data)
    variables = secrets
    random = SeededRandom(seed: request.seed)
    next = request.runsBody ? build.body : .finished
  }

  var isCheckpoint: Bool { true }

  func abandon() {}

  mutating func resume(with reply: StorageReply?) -> LaunchEvent {
    if let reply, case .instruction(let index) = next {
      failure = failure(of: build.instructions[index].operation, given: reply)
      if let failure {
        let handlers = build.instructions[index].handlers
        next = handlers[failure] ?? handlers[.any] ?? .unhandled
      } else {
        next = build.instructions[index].success
      }
    }
    while true {
      if case .instruction(let index) = next {
        return .call(call(for: build.instructions[index].operation), build.instructions[index].site)
      }
      if let event = beginNextSection() { return event }
    }
  }

  private mutating func call(for operation: Instruction.Operation) -> StorageCall {
    switch operation {
    case .read(let call, _), .verify(let call, _), .send(let call), .testMarker(let call, _): call
    case .add(let target, let operand): target.add(value(of: operand))
    case .update(let target, let operand, let other):
      target.update(operand.map { value(of: $0) }, set: other)
    }
  }

  private mutating func failure(of operation: Instruction.Operation, given reply: StorageReply)
    -> Step.Outcome?
  {
    if case .read(_, let variable) = operation { variables[variable] = reply.value }
    guard reply.status == .success else { return .status(reply.status) }
    switch operation {
    case .verify(_, let operand):
      return reply.value?.flattened == value(of: operand).flattened ? nil : .mismatch
    case .testMarker(_, let wanted):
      return Marker.isSatisfied(wanted, by: reply.value) ? nil : .mismatch
    default: return nil
    }
  }

  private mutating func value(of operand: Step.Operand) -> StoredValue {
    switch operand {
    case .literal(let value): value
    case .variable(let name): variables[name] ?? .text("")
    case .text(let parts): .string(text(of: parts))
    case .random: .string(SecretBytes(random.lettersAndDigits(count: 32)))
    }
  }

  /// Inside a string of a JSON text, a value is escaped as an encoder would have it.
  private mutating func text(of parts: [Step.Operand]) -> SecretBytes {
    let (quote, backslash) = (UInt8(ascii: "\""), UInt8(ascii: "\\"))
    var text: [UInt8] = []
    var isInString = false
    for part in parts {
      let bytes = value(of: part).flattened.exposed
      if case .literal = part {
        for byte in bytes {
          if byte == quote, text.last != backslash { isInString.toggle() }
          text.append(byte)
        }
      } else if isInString, text.first.map("{[".utf8.contains) == true {
        text += bytes.flatMap { $0 == quote || $0 == backslash ? [backslash, $0] : [$0] }
      } else {
        text += bytes
      }
    }
    return SecretBytes(text)
  }

  /// Records how the current section ended and moves on: body, erase, write, then each read.
  private mutating func beginNextSection() -> LaunchEvent? {
    var readIndex = 0
    switch section {
    case .body:
      if let erase {
        begin(.erase, at: build.erases[erase])
        return .beganWrite
      }
      if let event = beginWrite() { return event }
    case .erase:
      end.writeFailed = endedAtFailure
      if let event = beginWrite() { return event }
    case .write: end.writeFailed = end.writeFailed || endedAtFailure
    case .read(let index):
      let value = variables["value"]?.flattened ?? SecretBytes([])
      let threw = endedAtFailure && failure != .status(.itemNotFound)
      let result: ReadResult = value.exposed.isEmpty ? .nothing : .value(value)
      end.reads[readNames[index]] = threw ? .threw : result
      if threw, case .status(let status) = failure {
        end.readErrors[readNames[index]] = status.name
      }
      readIndex = index + 1
    }
    guard readIndex < readNames.count else { return .ended(end) }
    begin(.read(readIndex), at: build.reads[readNames[readIndex]])
    return nil
  }

  private mutating func beginWrite() -> LaunchEvent? {
    guard let write else { return nil }
    begin(.write, at: build.writes[write.secret])
    variables["new"] = .data(write.value)
    return .beganWrite
  }

  /// Going on after a failure swallows it; stopping at one is how steps throw.
  private var endedAtFailure: Bool {
    if case .finished = next { false } else { failure != nil }
  }

  private mutating func begin(_ section: Section, at entry: Instruction.Next?) {
    self.section = section
    next = entry ?? .finished
    variables = secrets
    failure = nil
  }
}
