import Basics
import Foundation
import OSSupport

/// The image that holds the Linux keydrill and its toolchain.
struct ContainerImage {
  static let variable: String = "KEYDRILL_IMAGE"

  let name: String
  /// The folder to build it from. Nil for one that the user named, which the engine may pull.
  let sources: String?

  /// The one that `variable` names, or else one made from the sources of the running keydrill.
  init(environment: [String: String], executable: String) throws {
    if let chosen = environment[Self.variable], !chosen.isEmpty {
      guard !chosen.hasPrefix("-") else { throw InputError("\(Self.variable) is no image's name") }
      (name, sources) = (chosen, nil)
      return
    }
    guard let folder = Self.sources(near: Paths.resolved(executable) ?? executable) else {
      throw NoVerdict(
        "--container cannot find keydrill's sources to build its image from: "
          + "install it with 'make install', or name an image in \(Self.variable)")
    }
    // A name under localhost is never looked for in a registry, where anyone could have taken it.
    name = "localhost/keydrill:\(keydrillVersion)-\(try Self.digest(of: folder))"
    sources = folder
  }

  /// Where `make install` put them, or the checkout in which the executable was built.
  private static func sources(near executable: String) -> String? {
    let folder = Paths.parent(of: executable)
    // SwiftPM builds in .build/TRIPLE/debug, and from 6.4 in .build/out/Products/Debug.
    let ancestors = sequence(first: folder, next: Paths.parent).prefix(5)
    return ([Paths.join(folder, "../share/keydrill/source")] + ancestors).first {
      Paths.exists($0 + "/Dockerfile") && Paths.isFolder($0 + "/Sources/CLI/keydrill")
    }
  }

  /// Part of the name, so that an updated keydrill never runs an older one's image.
  private static func digest(of folder: String) throws -> String {
    var contents = Data()
    for path in ["Dockerfile", "Package.swift", "Sources"].flatMap({
      Glob.expand($0, relativeTo: folder)
    }) {
      contents.append(contentsOf: try TextFile.bytes(of: path, limit: 16 << 20))
    }
    return String(SHA256Digest.hex(contents).prefix(12))
  }
}
