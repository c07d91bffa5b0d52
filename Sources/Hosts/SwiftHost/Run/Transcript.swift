import Foundation
import Scenarios
import Wire

/// What one launch has said besides its calls, gathered into its `LaunchEnd`.
struct Transcript {
  static let mostOutput: Int = 4 << 20
  private static let signalNames: [Int32: String] = [
    SIGILL: "a trap, such as an overflow or running out of memory", SIGTRAP: "a trap",
    SIGABRT: "abort()",
    SIGSEGV: "a bad memory access or a stack overflow", SIGBUS: "a bad memory access",
    SIGXFSZ: "a file that grew past the limit",
  ]

  private var end: LaunchEnd = LaunchEnd()
  private var pieces: [(bytes: [UInt8], site: [UInt64]?)] = []
  private var outputCount: Int = 0

  init(reads: [String]) {
    for name in reads { end.reads[name] = .threw }
  }

  var isFlooded: Bool { outputCount > Self.mostOutput }

  /// One `print` arrives in several pieces, which have the same site.
  mutating func addOutput(_ bytes: [UInt8], site: [UInt64]?) {
    guard !isFlooded else { return }
    outputCount += bytes.count + (site == nil ? 0 : 16)
    if let last = pieces.indices.last, pieces[last].site == site {
      pieces[last].bytes += bytes
    } else {
      pieces.append((bytes, site))
    }
  }

  mutating func addRead(of secret: String, value: SecretBytes?) {
    end.reads[secret] = value.map(ReadResult.value) ?? .nothing
  }

  mutating func addReadError(of secret: String, _ error: SecretBytes) {
    end.readErrors[secret] = error.exposedText
  }

  mutating func add(_ remark: DeviceRemark, site: [UInt64]) {
    end.remarks.append((remark, CallSite(site)))
  }

  mutating func addStop(afterCalls count: Int) {
    end.callsBeforeStop = end.callsBeforeStop ?? count
  }

  mutating func addWriteFailure() { end.writeFailed = true }

  func ended(by failure: LaunchFailure?) -> LaunchEnd {
    var end = end
    end.failure = failure
    if failure != nil { end.reads = end.reads.filter { $0.value != .threw } }
    end.output = pieces.map { PrintedText(SecretBytes($0.bytes), site: $0.site.map(CallSite.init)) }
    return end
  }

  /// What the runtime or the loader wrote to standard error.
  var errorText: String {
    String(decoding: pieces.filter { $0.site == nil }.flatMap(\.bytes), as: UTF8.self)
  }

  /// Explains a death from its `waitpid` status and the runtime's last words.
  func death(status: Int32, site: [UInt64]) -> LaunchFailure {
    let site = site.isEmpty ? nil : CallSite(site)
    let signal = status & 0x7F
    guard signal != 0 else {
      return LaunchFailure(
        .trapped, detail: "it calls exit()", site: site)
    }
    let markers = ["Fatal error", "Precondition failed", "Assertion failed", "Could not cast"]
    let lastWords = errorText.split(separator: "\n").reversed().lazy.compactMap { line in
      markers.lazy.compactMap { line.range(of: $0) }.first.map { String(line[$0.lowerBound...]) }
    }.first
    let memory = ["failed to allocate", "Could not allocate", "unable to allocate", "bad_alloc"]
    if memory.contains(where: (lastWords ?? String(errorText.suffix(200))).contains) {
      return LaunchFailure(.hung, detail: "it uses more than 1 GiB of memory", site: site)
    }
    let cause = "it is stopped by " + (Self.signalNames[signal] ?? "signal \(signal)")
    // Addresses differ from run to run.
    let detail = lastWords?.replacingOccurrences(
      of: #" ?\(?0x[0-9a-f]{8,}\)?"#, with: "", options: .regularExpression)
    return LaunchFailure(.trapped, detail: detail ?? cause, site: site)
  }
}
