import Staging

@testable import SwiftHost

/// Stages texts as files of a module in Swift 5 mode.
func stage(_ sources: [String], path: String = "A.swift", defines: Set<String> = []) throws
  -> [StagedSource]
{
  let compiler = Compiler(
    toolchain: try Toolchain.find(environment: HostOptions().environment),
    cache: try BuildCache(folder: HostOptions().cacheFolder))
  let parser = SourceParser(
    compiler: compiler, flags: ["-swift-version", "5"], defines: defines.sorted(), importable: [])
  let options = StagingOptions(defines: defines, modules: ["Combine"])
  return zip(try parser.outlines(of: sources.map { (path, $0) }), try parser.details(of: sources))
    .map { Stager.stage($0, detail: $1, options: options) }
}

func stage(_ source: String, path: String = "A.swift", defines: Set<String> = []) throws
  -> StagedSource
{
  try stage([source], path: path, defines: defines)[0]
}
