import Masking
import Probes
import Scenarios

/// Gives each secret a name of its own, for reports and scenarios.
package struct SecretNamer {
  private var taken: Set<String> = []

  package init() {}

  /// The last part of a name such as `com.example.token`, in letters, digits and `_`.
  package static func identifier(_ name: String) -> String {
    let endings: [Substring] = ["json", "plist", "txt", "dat", "data", "bin", "key"]
    let last =
      name.split(separator: ".").last { $0.count > 2 && !endings.contains($0) } ?? name[...]
    let words = last.split { !$0.isASCII || !($0.isLetter || $0.isNumber) }
    let joined = words.joined(separator: "_").prefix(60)
    return joined.first?.isLetter == true ? String(joined) : "secret" + joined
  }

  /// `choices` has the most telling first.
  package mutating func name(among choices: [String]) -> String {
    // A place may be named after an id, which says nothing and may look like a key.
    let usable = choices.filter { !$0.contains(/[0-9a-fA-F]{8}|AnnLee/) }.map(Self.identifier)
      .filter { $0 != "secret" && Mask(secrets: []).hide($0).text == $0 }
    let free = usable.filter { !taken.contains($0) }
    let base = free.first(where: \.namesASecret) ?? free.first ?? usable.first ?? "secret"
    var (name, number) = (base, 1)
    while !taken.insert(name).inserted {
      number += 1
      name = "\(base)_\(number)"
    }
    return name
  }

  /// Also puts first, in each save, the secrets that sound like one.
  static func name(_ saves: inout [Save]) {
    var namer = SecretNamer()
    for index in saves.indices {
      var save = saves[index]
      let marked = save.writer
      for (position, secret) in save.secrets.enumerated() {
        let name = namer.name(among: choices(for: secret, in: save))
        save.secrets[position].name = name
        guard let input = secret.input, let at = marked?.inputs.firstIndex(of: .secret(input))
        else {
          continue
        }
        save.writer?.inputs[at] = .secret(name)
      }
      save.secrets =
        save.secrets.filter(\.name.namesASecret) + save.secrets.filter { !$0.name.namesASecret }
      saves[index] = save
    }
  }

  private static func choices(for secret: SavedSecret, in save: Save) -> [String] {
    let isField = save.secrets.count { $0.slots == secret.slots } > 1
    let id = Call.firstID.lowercased()
    let places = secret.place.names.prefix(1).filter {
      !$0.lowercased().contains(id) && $0.count < 60
    }
    let reader = secret.topReadings.first?.probe
    let keyCase =
      reader?.distance == .onInstance
      ? reader?.key.firstMatch(of: /: [\w.]+\.([a-z]\w+)[,)]?/) : nil
    if let keyCase, !isField { return places + [String(keyCase.1)] }
    let others = [secret.input, reader?.entity.name].compactMap(\.self)
    return isField ? Array(others.prefix(1)) : places + others
  }
}
