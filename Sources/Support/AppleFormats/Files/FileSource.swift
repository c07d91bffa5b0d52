import Foundation

/// Files under relative paths: a folder, or a zip archive.
package protocol FileSource {
  /// The names directly inside `folder`, in order. The root is "".
  func names(in folder: String) throws(Malformed) -> [String]
  /// Nil when there is no such file.
  func contents(of path: String) throws(Malformed) -> Data?
}

package struct FolderTree: FileSource {
  private let root: String

  package init(_ root: String) {
    self.root = root
  }

  package func names(in folder: String) throws(Malformed) -> [String] {
    try InputFile.names(in: "\(root)/\(folder)")
  }

  package func contents(of path: String) throws(Malformed) -> Data? {
    guard InputFile.exists("\(root)/\(path)") else { return nil }
    return try InputFile.contents("\(root)/\(path)", limit: .max)
  }
}
