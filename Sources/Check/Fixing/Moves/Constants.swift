import Checking
import Declarations
import Entitlements
import Probes

/// Tells the names that are the same for every user from those with a part that is made at run time.
struct Constants {
  /// What the code near storage and the app's settings spell out.
  private var pieces: Set<[UInt8]> = []

  init(of code: StorageCode, besides settings: [String]) {
    let near = code.sites.flatMap {
      code.fingerprints.basis(of: $0, includesCallees: true).entities
    }
    for entity in Set(near + code.sites.map(\.caller)) {
      let literals = entity.file.literals(in: entity.range)
      let owners = entity.path.split(separator: ".").map(String.init)
      pieces.formUnion((literals + entity.head.names + owners).map { Array($0.utf8) })
    }
    pieces.formUnion(settings.map { Array($0.utf8) })
    pieces.remove([])
  }

  /// Whether a name can be put together from them.
  func spell(_ name: String) -> Bool {
    guard !name.lowercased().contains(Diagnosis.sampleID.lowercased()),
      !name.contains(AppEntitlements.standInTeam)
    else { return false }
    let bytes = Array(name.utf8)
    var ends: Set<Int> = [0]
    for start in bytes.indices where ends.contains(start) {
      ends.formUnion(pieces.filter { bytes[start...].starts(with: $0) }.map { start + $0.count })
    }
    return ends.contains(bytes.count)
  }
}
