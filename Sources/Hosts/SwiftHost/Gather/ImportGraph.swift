/// What modules may import, directly or not. Each is scanned once.
struct ImportGraph {
  private var scanned: [String: Set<String>] = [:]

  /// `names`, and all that those of them which are among `modules` import.
  mutating func closure(of names: Set<String>, among modules: [SourceModule]) -> Set<String> {
    var reached: Set<String> = []
    var pending = Array(names)
    while let name = pending.popLast() {
      guard reached.insert(name).inserted, let module = modules.first(where: { $0.name == name })
      else { continue }
      let imports = scanned[name] ?? ImportScan.modules(in: module.files)
      scanned[name] = imports
      pending += imports
    }
    return reached
  }
}
