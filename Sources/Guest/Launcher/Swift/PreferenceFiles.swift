import Foundation
import Wire

/// The files behind UserDefaults. Each is written from its domain when the build looks at it.
///
/// What a change to one does is up to the preferences daemon's cache, so that gives no verdict.
struct PreferenceFiles {
  unowned let containers: Containers

  /// Whether it is the folder of preferences, or a domain's file and not one that the device holds.
  func includes(_ file: FilePath) -> Bool {
    guard file.path.hasPrefix(FilePath.preferencesFolder) else { return false }
    return file.path == FilePath.preferencesFolder
      || (file.preferencesDomain != nil && containers.known[file] == nil)
  }

  func handle(_ event: kd_file_event, at file: FilePath) -> Status {
    switch event {
    case .KD_WILL_READ, .KD_WILL_INSPECT: write(file)
    case .KD_WILL_LIST:
      guard let domain = file.group ?? Bundle.main.bundleIdentifier else { break }
      if file.group == nil { KeydrillSystem.remark(.met(.listedPreferences)) }
      write(FilePath(group: file.group, path: "\(file.path)/\(domain).plist"))
    default: Runner.unsupported("a change to \(file.path), where UserDefaults keeps its values")
    }
    return .success
  }

  func refuseMove(ofFolder folder: FilePath) {
    guard FilePath.preferencesFolder.hasPrefix(folder.path + "/") else { return }
    _ = handle(.KD_WILL_MOVE, at: folder)
  }

  private func write(_ file: FilePath) {
    guard let domain = file.preferencesDomain else { return }
    // An app group's domain is in that group's container, and every other in the app's own.
    guard file.group == (containers.layout.has(group: domain) ? domain : nil) else { return }
    let values = UserDefaults.contents(of: domain).mapValues(\.object)
    let data = try? PropertyListSerialization.data(
      fromPropertyList: values, format: .binary, options: 0)
    containers.write(values.isEmpty ? nil : data.map { SecretBytes($0) }, to: file)
  }
}
