/// The file that `keydrill probe` prints. Its types mirror `ProbeRequest` and `ProbeStatus`.
package enum ProbeSource {
  package static let text: String = #"""
    // Lets keydrill check this app's update on a simulator or a device. `keydrill probe` wrote it.
    // It does nothing unless keydrill launched the app, and a release build has none of it.
    #if DEBUG || KEYDRILL_PROBE
      import Foundation
      #if canImport(Security)
        import Security
      #endif

      enum KeydrillProbe {
        /// Put each account, defaults key and file name of the scenario through this. Under
        /// keydrill it adds the case's suffix, so that a run cannot touch real items.
        static func name(_ name: String) -> String { name + (request.map { "-" + $0.suffix } ?? "") }

        /// The value that an old build should store. The build under test is not given it.
        static func secret(_ name: String) -> String? {
          guard let request, request.isSeeding else { return nil }
          return request.values[name].flatMap { String(data: $0, encoding: .utf8) }
        }

        /// Call once the migration is over, whether or not it worked. `read` is what the app's own
        /// getters return, by the names of the scenario's secrets.
        static func finish(read: [String: String?] = [:]) {
          guard let request else { return }
          var status: [String: Any] = ["format": 1, "case": request.suffix, "launch": request.launch]
          status["places"] = request.places.map { look(at: $0, request.values[$0.secret]) }
          status["reads"] = Dictionary(
            uniqueKeysWithValues: read.map { name, value in
              (name, value != nil && value.map { Data($0.utf8) } == request.values[name])
            })
          if let marker = request.marker {
            let value = defaults(marker.suite).object(forKey: marker.key)
            let number = (value as? NSNumber)?.intValue ?? (value as? String).flatMap { Int($0) }
            status["version"] = number
            status["isMarked"] =
              marker.text.map { value as? String == $0 } ?? (number.map { $0 >= marker.minimum } ?? false)
          }
          status["changes"] = request.changes.map(apply)
          let folder = NSHomeDirectory() + "/Library/Caches"
          try? FileManager.default.createDirectory(atPath: folder, withIntermediateDirectories: true)
          try? JSONSerialization.data(withJSONObject: status)
            .write(to: URL(fileURLWithPath: folder + "/keydrill-status.json"), options: .atomic)
        }

        private struct Place: Decodable {
          let secret: String
          let item: [String: String]?, key: String?, suite: String?, file: String?
          let plant: Data?
        }

        private struct Marker: Decodable { let key: String, suite: String?, minimum: Int, text: String? }

        private struct Request: Decodable {
          let suffix: String, launch: String, isSeeding: Bool, values: [String: Data]
          let places: [Place], changes: [Place], marker: Marker?
        }

        private static let request: Request? = ProcessInfo.processInfo.environment["KEYDRILL_REQUEST"]
          .flatMap { try? JSONDecoder().decode(Request.self, from: Data($0.utf8)) }

        private static func defaults(_ suite: String?) -> UserDefaults {
          suite.flatMap { UserDefaults(suiteName: $0) } ?? .standard
        }

        private static func query(_ item: [String: String]) -> [String: Any] {
          var query: [String: Any] = item
          query[kSecAttrSynchronizable as String] = kSecAttrSynchronizableAny
          return query
        }

        /// Reports whether a place holds the secret, and never what it holds.
        private static func look(at place: Place, _ secret: Data?) -> [String: Any] {
          var rows: [[String: Any]] = []
          var status = errSecSuccess
          if let item = place.item {
            var query = query(item)
            query[kSecMatchLimit as String] = kSecMatchLimitAll
            query[kSecReturnAttributes as String] = true
            query[kSecReturnData as String] = true
            var result: CFTypeRef?
            status = SecItemCopyMatching(query as CFDictionary, &result)
            rows = result as? [[String: Any]] ?? []
          } else if let key = place.key, let value = defaults(place.suite).object(forKey: key) {
            let plist = try? PropertyListSerialization.data(fromPropertyList: [value], format: .binary, options: 0)
            rows = [["v_Data": (value as? String).map { Data($0.utf8) } ?? plist ?? Data()]]
          } else if let file = place.file, let data = FileManager.default.contents(atPath: NSHomeDirectory() + "/" + file) {
            rows = [["v_Data": data]]
          } else {
            status = errSecItemNotFound
          }
          let spellings = secret.map { [$0, $0.base64EncodedData()] } ?? []
          let items = rows.map { row -> [String: Any] in
            let data = row["v_Data"] as? Data ?? Data()
            var item: [String: Any] = ["holds": spellings.contains { data.range(of: $0) != nil }]
            item["group"] = row["agrp"] as? String
            item["accessible"] = row["pdmn"] as? String
            item["isSynchronizable"] = (row["sync"] as? NSNumber)?.boolValue ?? false
            return item
          }
          return ["status": status, "items": items]
        }

        /// Plants a damaged value, or removes one item by its exact names.
        private static func apply(_ place: Place) -> OSStatus {
          if let item = place.item {
            guard let value = place.plant else { return SecItemDelete(query(item) as CFDictionary) }
            var attributes: [String: Any] = item
            attributes[kSecValueData as String] = value
            return SecItemAdd(attributes as CFDictionary, nil)
          }
          if let key = place.key {
            let store = defaults(place.suite)
            if let value = place.plant { store.set(value, forKey: key) } else { store.removeObject(forKey: key) }
            _ = store.synchronize()
            return errSecSuccess
          }
          guard let file = place.file else { return errSecParam }
          let url = URL(fileURLWithPath: NSHomeDirectory() + "/" + file)
          do {
            if let value = place.plant {
              try value.write(to: url)
            } else if FileManager.default.fileExists(atPath: url.path) {
              try FileManager.default.removeItem(at: url)
            }
            return errSecSuccess
          } catch {
            return errSecIO
          }
        }
      }
    #endif

    """#
}
