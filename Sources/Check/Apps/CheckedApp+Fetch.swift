import Basics
import Projects
import SwiftHost

extension CheckedApp {
  /// What came of a fetch.
  package struct Fetched: Sendable {
    /// Each as `NAME at REVISION`.
    package var libraries: [String] = []
    /// One for each library that is still absent.
    package var failures: [NoVerdict] = []
  }

  /// Brings into the cache the absent dependencies that have these modules, and those that they
  /// import, at the revisions that this version pins. Nil stands for every absent one.
  ///
  /// A build that is prepared afterwards finds them. `options` are for evaluating manifests.
  @discardableResult
  package func fetch(
    modules: Set<String>?, environment: [String: String], options: HostOptions? = nil
  ) throws -> Fetched {
    let options = options ?? HostOptions(environment: environment)
    let fetcher = DependencyFetcher(
      into: DependencyStore(cacheFolder: options.cacheFolder),
      for: opened.workspace.path.folder, environment: environment)
    var result = Fetched()
    var tried: Set<String> = []
    // Only a library's own source tells what it needs in turn.
    while true {
      let absent = try AbsentLibraries(of: spec, options: options)
      let wanted = (modules.map(absent.needed) ?? absent.all).filter {
        tried.insert($0.name).inserted
      }
      guard !wanted.isEmpty else { return result }
      for library in wanted {
        do {
          try fetcher.fetch(library)
          result.libraries.append(library.name + (library.revision.map { " at " + $0 } ?? ""))
        } catch {
          result.failures.append(error)
        }
      }
    }
  }

  /// The modules of others that the code which stores secrets appears to import.
  package func storageImports(options: HostOptions) throws -> Set<String> {
    try AbsentLibraries(of: spec, options: options).storageImports
  }
}
