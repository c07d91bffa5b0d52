import Basics
import Foundation
import OSSupport
import Synchronization

/// Builds units into the cache, side by side where they do not need each other.
struct Compiler: Sendable {
  private static let swiftFlags: [String] = [
    "-parse-as-library", "-wmo", "-no-emit-module-separately-wmo", "-suppress-warnings",
    "-diagnostic-style", "llvm",
    "-no-color-diagnostics", "-Xfrontend", "-no-serialize-debugging-options",
    // These check the compiler and not the code, and take an eighth of the time.
    "-Xfrontend", "-disable-llvm-verify", "-Xfrontend", "-sil-verify-none", "-Xfrontend",
    "-disable-round-trip-debug-types",
  ]
  private static let interfaceFlags: [String] = [
    "-emit-module", "-Xfrontend", "-experimental-skip-non-inlinable-function-bodies",
  ]
  private static let prunedCaches: Mutex<Set<String>> = Mutex([])

  let toolchain: Toolchain
  let cache: BuildCache

  /// The folder that holds the unit's output.
  func build(_ target: Unit) throws -> String {
    if cache.has(key(of: target)) { return folder(of: target) }
    let units = target.dependencies + [target]
    let finished = Dictionary(uniqueKeysWithValues: units.map { ($0.key, DispatchGroup()) })
    let failures = Mutex<[String: any Error]>([:])
    let slots = DispatchSemaphore(value: ProcessInfo.processInfo.activeProcessorCount)
    for group in finished.values { group.enter() }
    for unit in units {
      Thread.detachNewThread {
        defer { finished[unit.key]?.leave() }
        for dependency in unit.dependencies { finished[dependency.key]?.wait() }
        guard failures.withLock({ all in !unit.dependencies.contains { all[$0.key] != nil } })
        else { return }
        slots.wait()
        defer { slots.signal() }
        do {
          _ = try cache.entry(key(of: unit)) { try make(unit, in: $0) }
        } catch {
          failures.withLock { $0[unit.key] = error }
        }
      }
    }
    finished[target.key]?.wait()
    let failed = failures.withLock { $0 }
    if let error = units.lazy.compactMap({ failed[$0.key] }).first { throw error }
    if Self.prunedCaches.withLock({ $0.insert(cache.entries).inserted }) { cache.prune() }
    return folder(of: target)
  }

  private func key(of unit: Unit) -> String {
    let parts = [keydrillVersion, unit.key] + Self.swiftFlags
    guard case .executable(let suffix) = unit.kind else {
      return Unit.key(of: [toolchain.release] + parts)
    }
    // Only a program names the toolchain's folder, so the rest can be compiled on another machine.
    return Unit.key(of: [toolchain.version] + parts) + suffix
  }

  private func folder(of unit: Unit) -> String { cache.folder(for: key(of: unit)) }

  private func make(_ unit: Unit, in scratch: String) throws -> [String] {
    for (name, text) in unit.files {
      try AtomicFile.write(Data(text.utf8), to: scratch + "/" + name)
    }
    let sources = unit.files.keys.sorted().filter { $0.hasSuffix(".swift") || $0.hasSuffix(".c") }
    let inputs = sources.map { "./" + $0 }
    var outputs = unit.files.keys.filter { !sources.contains($0) }
    switch unit.kind {
    case .cLibrary:
      try run("clang", unit.flags + ["-c"] + inputs, for: unit, in: scratch)
      outputs += sources.map { $0.dropLast() + "o" }
    case .swiftModule, .swiftInterface:
      let (object, module) = (unit.name + ".o", unit.name + ".swiftmodule")
      var arguments = ["-module-name", unit.name, "-emit-module-path", module]
      arguments += unit.kind == .swiftModule ? ["-c", "-o", object] : Self.interfaceFlags
      arguments += Self.swiftFlags + unit.flags + inputs
      arguments += unit.dependencies.flatMap { ["-I", folder(of: $0)] }
      try compileSwift(arguments, for: unit, in: scratch)
      outputs += unit.kind == .swiftModule ? [object, module] : [module]
    case .executable:
      // Through links, because the driver writes a file of its own beside the first object.
      var objects: [String] = []
      for folder in unit.dependencies.map(folder) {
        for name in Paths.names(in: folder) where name.hasSuffix(".o") {
          objects.append("\(objects.count)-\(name)")
          symlink(folder + "/" + name, scratch + "/" + (objects.last ?? name))
        }
      }
      try run("swiftc", unit.flags + objects + ["-o", unit.name], for: unit, in: scratch)
      outputs.append(unit.name)
    }
    return outputs
  }

  /// The compiler keeps the C modules that it has read in a cache of its own, which can be damaged
  /// too. A failure that names no source line is tried once more without it.
  private func compileSwift(_ arguments: [String], for unit: Unit, in scratch: String) throws {
    let shared = cache.moduleFolder(for: toolchain.version)
    utimes(shared, nil)
    do {
      try run("swiftc", arguments + ["-module-cache-path", shared], for: unit, in: scratch)
    } catch let failure as CompileFailure where failure.mayComeFromModuleCache {
      try run("swiftc", arguments + ["-module-cache-path", "modules"], for: unit, in: scratch)
      try? FileManager.default.removeItem(atPath: shared)
    }
  }

  private func run(_ tool: String, _ arguments: [String], for unit: Unit, in scratch: String) throws
  {
    let words = arguments.map { $0 == Unit.hostLibraries ? toolchain.hostLibraryFolder : $0 }
    let result = try toolchain.run(tool, words, in: scratch)
    guard result.status != 0 else { return }
    let output = result.timedOut ? "\(tool) did not finish" : result.errorText + result.outputText
    throw CompileFailure(unitName: unit.name, output: output)
  }
}

extension Compiler {
  init(options: HostOptions) throws {
    self.init(
      toolchain: try Toolchain.find(environment: options.environment),
      cache: try BuildCache(folder: options.cacheFolder))
  }
}
