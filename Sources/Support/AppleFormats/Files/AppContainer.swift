import Basics
import Foundation

/// The folder in which an app or an app group keeps its preferences and files.
package struct AppContainer: Sendable {
  package var folder: String
  /// The bundle id or the group's name, when the folder says.
  package var identifier: String?
  package var isGroup: Bool = false

  /// The containers at `path`: an .xcappdata bundle, one container, or a simulator's device or
  /// data folder. Nil when it is none of these.
  package static func find(at path: String) throws(InputError) -> [AppContainer]? {
    if InputFile.isFolder(path + "/AppData") {
      let info = path + "/AppDataInfo.plist"
      let identifier =
        InputFile.exists(info) ? try PropertyList.read(info).root["CFBundleIdentifier"] : nil
      return [AppContainer(folder: path + "/AppData", identifier: identifier?.string)]
    }
    for data in [path, path + "/data"] where InputFile.isFolder(data + "/Containers") {
      return try all(in: data + "/Containers/Data/Application", areGroups: false)
        + all(in: data + "/Containers/Shared/AppGroup", areGroups: true)
    }
    guard
      ["Library", "Documents", metadataName].contains(where: { InputFile.exists("\(path)/\($0)") })
    else { return nil }
    return [try container(at: path, isGroup: false)]
  }

  /// Each preference file, with the defaults domain that its name gives.
  package func preferenceFiles() throws(InputError) -> [(domain: String, path: String)] {
    let home = folder + "/Library/Preferences"
    return try Malformed.blaming(home) { try InputFile.names(in: home) }
      .filter { $0.hasSuffix(".plist") && !$0.hasPrefix(".") }
      .map { (String($0.dropLast(".plist".count)), "\(home)/\($0)") }
  }

  private static let metadataName: String = ".com.apple.mobile_container_manager.metadata.plist"

  private static func all(in home: String, areGroups: Bool) throws(InputError) -> [AppContainer] {
    var containers: [AppContainer] = []
    for name in try Malformed.blaming(home, { try InputFile.names(in: home) })
    where InputFile.isFolder("\(home)/\(name)") {
      containers.append(try container(at: "\(home)/\(name)", isGroup: areGroups))
    }
    return containers
  }

  private static func container(at folder: String, isGroup: Bool) throws(InputError) -> AppContainer
  {
    let metadata = "\(folder)/\(metadataName)"
    var container = AppContainer(folder: folder)
    if InputFile.exists(metadata) {
      container.identifier = try PropertyList.read(metadata).root["MCMMetadataIdentifier"]?.string
    } else {
      // A copy often leaves hidden files behind. A sole preference file then names the owner.
      let domains = try container.preferenceFiles().map(\.domain)
      let own = domains.filter { !$0.hasPrefix("com.apple.") }
      let candidates = own.isEmpty ? domains : own
      container.identifier = candidates.count == 1 ? candidates.first : nil
    }
    container.isGroup = isGroup || container.identifier?.hasPrefix("group.") == true
    return container
  }
}
