import AppleFormats
import Basics
import Foundation

extension Importer {
  private static let fileLimit: Int = 200
  private static let openedSizeLimit: Int = 256 << 10
  /// What the system keeps in a container, or may purge from it.
  private static let skipped: Set<String> = [
    "tmp", "SystemData", "StoreKit", "Library/Caches", "Library/Preferences", "Library/SplashBoard",
    "Library/Saved Application State", "Library/WebKit", "Library/HTTPStorages", "Library/Cookies",
    ".com.apple.mobile_container_manager.metadata.plist",
  ]

  mutating func read(folder: String) throws(InputError) {
    guard let containers = try AppContainer.find(at: folder) else {
      return try read(preferencesFolder: folder)
    }
    let isSimulator =
      containers.count != 1 || containers[0].folder.dropFirst(folder.count).contains("/Containers/")
    note(source: isSimulator ? "simulator data folder" : "app container")
    guard isSimulator else { return try read(containers[0]) }
    let own = containers.filter { $0.identifier?.contains("com.apple.") != true }
    let apps = own.filter { !$0.isGroup && $0.identifier != nil }
    let ids = Set(apps.compactMap(\.identifier)).sorted()
    // An extension's id extends its app's.
    let roots = ids.filter { id in !ids.contains { id.hasPrefix($0 + ".") } }
    guard let app = snapshot.app ?? (roots.count == 1 ? roots.first : nil),
      let container = containers.first(where: { $0.identifier == app })
    else {
      throw InputError(
        snapshot.app.map { "this simulator has no container for \($0)" }
          ?? "this simulator holds \(ids.isEmpty ? "no app's data" : "several apps")",
        at: SourcePosition(file: folder),
        help: ids.isEmpty
          ? "launch the app once" : "pass --app with one of: " + ids.joined(separator: ", "))
    }
    guard containers.count(where: { $0.identifier == app }) == 1 else {
      throw InputError(
        "this simulator has several containers for \(app)", at: SourcePosition(file: folder),
        help: "pass the folder that 'xcrun simctl get_app_container booted \(app) data' prints")
    }
    try read(container)
    for group in own where group.isGroup && group.identifier != nil {
      note("Which app groups are the app's: every one that is not Apple's was read.")
      try read(group)
    }
    note("A simulator's keychain file has hashed names and encrypted values, and was not read.")
    if InputFile.exists(container.folder + "/../../../../Library/Preferences/\(app).plist") {
      note(
        "The simulator also has a device-wide preference file for the app, as 'simctl spawn defaults write' makes. It was not read."
      )
    }
  }

  private mutating func read(preferencesFolder folder: String) throws(InputError) {
    let names = try Malformed.blaming(folder) { try InputFile.names(in: folder) }
    let lists = names.filter { $0.hasSuffix(".plist") && !$0.hasPrefix(".") }
    guard !lists.isEmpty, !names.contains("Info.plist"), !names.contains("AppDataInfo.plist") else {
      throw InputError(
        folder.contains(".xcappdata")
          ? "this .xcappdata bundle is damaged: it has no AppData folder"
          : "this folder is not an .xcappdata bundle, a container, a simulator's data or a folder of preferences",
        at: SourcePosition(file: folder))
    }
    for name in lists { try read("\(folder)/\(name)") }
  }

  private mutating func read(_ container: AppContainer) throws(InputError) {
    if !container.isGroup, let identifier = container.identifier {
      guard snapshot.app == nil || snapshot.app == identifier else {
        throw InputError(
          "this is the container of \(identifier), not of \(snapshot.app ?? "")",
          at: SourcePosition(file: container.folder))
      }
      snapshot.app = identifier
    }
    for (domain, path) in try container.preferenceFiles()
    where !domain.hasPrefix("com.apple.") || domain == container.identifier {
      try Malformed.blaming(path) { try add(PropertyList.read(path), domain: domain, path: path) }
    }
    let owner = container.isGroup ? container.identifier.map { Template($0) } : nil
    // Breadth first, so that the limit costs the deepest files.
    var pending = [""][...]
    var count = 0
    while let parent = pending.popFirst() {
      let home = "\(container.folder)/\(parent)"
      for name in try Malformed.blaming(home, { try InputFile.names(in: home) })
      where !Self.skipped.contains(parent + name) {
        // Unlike most calls, this one does not follow a link out of the container.
        let type =
          (try? FileManager.default.attributesOfItem(atPath: home + name))?[.type]
          as? FileAttributeType
        if type == .typeDirectory { pending.append(parent + name + "/") }
        guard type == .typeRegular else { continue }
        count += 1
        guard count <= Self.fileLimit else {
          return note("A container has over \(Self.fileLimit) files; the deepest were left out.")
        }
        let value = try Malformed.blaming(home + name) {
          let data = try InputFile.contents(home + name, limit: .max)
          return try opener.open(
            data.count <= Self.openedSizeLimit ? .data(Array(data)) : .shortenedData)
        }
        snapshot.files.append(
          Snapshot.Record(owner: owner, name: Template(parent + name), value: value))
      }
    }
  }
}
