import Audit
import Foundation
import OSSupport
import SourceIndex

/// Audits sources given by file name.
func audit(_ files: KeyValuePairs<String, String>) -> AuditResult {
  Auditor(sources: files.map { IndexedFile(path: $0, text: $1) }).audit()
}

func keys(in swift: String) -> [String] { audit(["A.swift": swift]).findings.map(\.key) }

/// Audits a folder that holds `files`.
func audit(folder files: [String: Data], excluding: [String] = []) throws -> AuditResult {
  let folder = try TemporaryFolder()
  defer { folder.remove() }
  for (path, data) in files { try AtomicFile.write(data, to: Paths.join(folder.path, path)) }
  return Auditor(ProjectFiles(at: [folder.path], excluding: excluding)).audit()
}

/// Made of parts, so that secret scanners leave this file alone.
let webToken: String = ["eyJhbGciOiJub25lIn0", "eyJzdWIiOiJ0ZXN0In0", "c2lnbmF0dXJl"].joined(
  separator: ".")
let randomValue: String = "q8Zr2LmX" + "7vKd91TbWc4N"
