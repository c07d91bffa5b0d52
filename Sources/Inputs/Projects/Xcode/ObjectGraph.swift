import AppleFormats
import Basics
import Foundation
import OSSupport
import Synchronization

/// The objects of a project.pbxproj, which refer to each other by id.
struct ObjectGraph: Sendable {
  /// One entry of `objects`.
  struct Object: Sendable {
    let id: String
    let fields: [String: PlistValue]

    var isa: String { self["isa"] ?? "" }

    subscript(key: String) -> String? { fields[key]?.string }

    func strings(_ key: String) -> [String] { fields[key]?.array?.compactMap(\.string) ?? [] }
  }

  /// By digest. A large project takes a second to parse, and `check` opens it many times.
  private static let parsed: Mutex<[String: PropertyList]> = Mutex([:])

  let file: String
  let root: Object
  private let objects: [String: PlistValue]
  private var lines: [[String]: Int] = [:]
  /// In place of `lines`, for objects that are made from other files.
  private var positions: [[String]: SourcePosition] = [:]

  init(
    file: String, root: Object, objects: [String: PlistValue], positions: [[String]: SourcePosition]
  ) {
    self.file = file
    self.root = root
    self.objects = objects
    self.positions = positions
  }

  init(_ file: String, in tree: ProjectTree) throws(InputError) {
    self.file = file
    let list: PropertyList
    do {
      list = try tree.reading(file, Self.parse)
    } catch {
      throw Self.mergeConflict(in: file, tree: tree) ?? error
    }
    lines = list.keyLines
    objects = list.root["objects"]?.dictionary ?? [:]
    guard let id = list.root["rootObject"]?.string, let fields = objects[id]?.dictionary,
      fields["isa"]?.string == "PBXProject"
    else {
      throw InputError(
        "this is not an Xcode project: its rootObject is no PBXProject",
        at: SourcePosition(file: file, line: lines[["rootObject"]] ?? 1))
    }
    root = Object(id: id, fields: fields)
  }

  /// Nil for an id that names nothing. Merges leave such ids in groups, and Xcode ignores them.
  subscript(id: String?) -> Object? {
    guard let id, let fields = objects[id]?.dictionary else { return nil }
    return Object(id: id, fields: fields)
  }

  func children(_ key: String, of object: Object) -> [Object] {
    object.strings(key).compactMap { self[$0] }
  }

  /// The objects that a key names, where one that is absent would change what is built.
  func required(_ key: String, of object: Object) throws(InputError) -> [Object] {
    let ids = object[key].map { [$0] } ?? object.strings(key)
    guard let absent = ids.first(where: { self[$0] == nil }) else {
      return ids.compactMap { self[$0] }
    }
    throw InputError(
      "the project is damaged: \(key) names \(absent.prefix(40)), which is not among its objects",
      at: position(of: object, key), help: "restore this file from git, or mend it in Xcode")
  }

  func position(of object: Object, _ keys: String...) -> SourcePosition {
    let path = ["objects", object.id]
    if let position = positions[path + keys] ?? positions[path] { return position }
    return SourcePosition(file: file, line: lines[path + keys] ?? lines[path])
  }

  private static func parse(_ location: String) throws(InputError) -> PropertyList {
    let bytes = try? TextFile.bytes(of: location, limit: 256 << 20)
    guard let digest = bytes.map({ SHA256Digest.hex(Data($0)) }) else {
      return try PropertyList.read(location)
    }
    if let known = parsed.withLock({ $0[digest] }) { return known }
    let list = try PropertyList.read(location)
    parsed.withLock { $0[digest] = list }
    return list
  }

  private static func mergeConflict(in file: String, tree: ProjectTree) -> InputError? {
    let lines = (try? tree.text(of: file))?.split(separator: "\n", omittingEmptySubsequences: false)
    return lines?.firstIndex { $0.hasPrefix("<<<<<<< ") }.map {
      InputError(
        "the project has a merge conflict", at: SourcePosition(file: file, line: $0 + 1),
        help: "resolve it, and run keydrill again")
    }
  }
}
