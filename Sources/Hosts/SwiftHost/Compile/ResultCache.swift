import Basics
import Foundation
import OSSupport
import Scenarios

/// Keeps results beside the compiled code, by a key that covers all the Swift which they rest on.
package final class ResultCache {
  private let options: HostOptions
  private let compiler: Compiler
  /// By location. An app and its extensions have most files in common.
  private var fileDigests: [String: String] = [:]

  package init(options: HostOptions) throws {
    self.options = options
    compiler = try Compiler(options: options)
  }

  /// Of every module that a build could compile, and of the libraries that it lacks. Nothing is parsed.
  package func digest(of spec: SwiftSpec) throws -> String {
    let modules = try BuildModules(
      spec, tree: SourceTree(spec, environment: options.environment),
      manifests: ManifestReader(compiler: compiler, options: options))
    var parts = modules.missing.map(\.advice) + modules.notes.map(\.value)
    for module in [modules.main] + modules.available.values.sorted(by: { $0.name < $1.name }) {
      parts += [module.name, module.packageName, "\(module.language)", "\(module.isDependency)"]
      parts += module.defines + module.features
      parts += module.files.flatMap { [$0.path, digest(of: $0)] }
    }
    return Unit.key(of: parts)
  }

  /// Of `parts`, and of this very program, its toolchain and its launcher.
  package func key(of parts: [String]) throws -> String {
    let program = Bundle.main.executablePath.flatMap(Paths.resolved) ?? ""
    let attributes = try FileManager.default.attributesOfItem(atPath: program)
    let built = (attributes[.modificationDate] as? Date)?.timeIntervalSince1970
    let host = [
      program, "\(built ?? 0)", compiler.toolchain.version, "\(options.usesPortableLauncher)",
      options.whyUnconfined ?? "",
    ]
    return Unit.key(of: host + parts)
  }

  package func value<Value: Decodable>(for key: String) -> Value? { compiler.cache.value(for: key) }

  package func set(_ value: some Encodable, for key: String) { compiler.cache.set(value, for: key) }

  private func digest(of file: SourceFile) -> String {
    let digest =
      fileDigests[file.location]
      ?? SHA256Digest.hex(FileManager.default.contents(atPath: file.location) ?? Data())
    fileDigests[file.location] = digest
    return digest
  }
}
