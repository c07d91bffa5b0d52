/// Which traits of each package are on: those that anything asks for, and those that they turn on.
struct PackageTraits {
  private static let usual: String = "default"

  /// By identity. A package that nothing names has its default traits.
  private var asked: [String: Set<String>]

  /// `chosen` is what an Xcode project asks of the packages that it names.
  init(chosen: [String: Set<String>], packages: [(identity: String, manifest: PackageManifest)]) {
    asked = chosen
    for request in packages.flatMap(\.manifest.traitRequests) where asked[request.identity] == nil {
      asked[request.identity] = []
    }
    // A request may hold only under a trait that a later one turns on.
    var before: [String: Set<String>]?
    while before != asked {
      before = asked
      for (identity, manifest) in packages {
        let own = enabled(in: manifest, identity: identity)
        for request in manifest.traitRequests {
          let traits = request.traits?.filter { $0.condition?.holds(given: own) ?? true }
          asked[request.identity]?.formUnion(traits?.map(\.name) ?? [Self.usual])
        }
      }
    }
  }

  func enabled(in manifest: PackageManifest, identity: String) -> Set<String> {
    var enabled: Set<String> = []
    var pending = Array(asked[identity] ?? [Self.usual])
    while let name = pending.popLast() {
      guard enabled.insert(name).inserted else { continue }
      pending += manifest.traits?.first { $0.name == name }?.enabledTraits ?? []
    }
    return enabled.subtracting([Self.usual])
  }
}
