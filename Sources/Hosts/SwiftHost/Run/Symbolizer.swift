import Basics
import Foundation
import OSSupport
import Scenarios
import Synchronization

/// Turns return addresses into source lines. Each address is looked up once.
final class Symbolizer: Sendable {
  private struct Answer: Decodable {
    struct Frame: Decodable {
      enum CodingKeys: String, CodingKey {
        case file = "FileName"
        case line = "Line"
        case function = "FunctionName"
      }

      var file: String
      var line: Int
      var function: String
    }

    enum CodingKeys: String, CodingKey { case frames = "Symbol" }

    var frames: [Frame]
  }

  private let executable: String
  private let toolchain: Toolchain
  private let known: Mutex<[UInt64: [SourceFrame]]> = Mutex([:])

  init(executable: String, toolchain: Toolchain) {
    self.executable = executable
    self.toolchain = toolchain
  }

  /// Innermost first. Empty when the toolchain has no symbolizer.
  func frames(at addresses: [UInt64]) -> [SourceFrame] {
    known.withLock { known in
      let new = Array(Set(addresses.filter { $0 > 0 && known[$0] == nil }))
      let answers = new.isEmpty ? [] : (try? lookUp(new)) ?? []
      for (index, address) in new.enumerated() {
        known[address] = index < answers.count ? answers[index] : []
      }
      return addresses.flatMap { known[$0] ?? [] }
    }
  }

  private func lookUp(_ addresses: [UInt64]) throws -> [[SourceFrame]] {
    // A return address is just past its call, which may be on the next line.
    let calls = addresses.map { "0x" + String($0 - 1, radix: 16) }
    let options = [
      "--output-style=JSON", "--no-demangle", "--no-debuginfod", "--obj=" + executable,
    ]
    let output = try toolchain.run("llvm-symbolizer", options + calls).output
    let answers = try JSONDecoder().decode([Answer].self, from: output)
      .map { $0.frames.filter { $0.line > 0 } }
    let symbols = answers.joined().map { $0.function.isEmpty ? "?" : $0.function }
    guard !symbols.isEmpty else { return [] }
    let demangled = try? toolchain.run("swift-demangle", ["--simplified", "--compact"] + symbols)
    var names = (demangled?.outputText ?? "").split(separator: "\n")[...]
    return answers.map { frames in
      frames.map { frame in
        SourceFrame(
          SourcePosition(file: frame.file, line: frame.line),
          function: names.popFirst().map(String.init))
      }
    }
  }
}
