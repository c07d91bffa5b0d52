import Foundation

/// A user in a keyed archive. The oldest archives have no app id.
struct ArchivedUser {
  var token: String
  var appID: String?

  static func load(requiringAppID: Bool) throws -> ArchivedUser? {
    guard let data = try Keychain.load("token") else { return nil }
    let archive = try NSKeyedUnarchiver(forReadingFrom: data)
    archive.decodingFailurePolicy = .setErrorAndReturn
    func text(_ key: String) -> String? {
      guard archive.containsValue(forKey: key) else { return nil }
      return archive.decodeObject(of: NSString.self, forKey: key) as String?
    }
    guard let token = text("token"), !requiringAppID || text("appID") != nil else { return nil }
    return ArchivedUser(token: token, appID: text("appID"))
  }

  static func addAppID() throws {
    guard var user = try load(requiringAppID: false) else { return }
    user.appID = "example"
    try user.save()
  }

  func save() throws {
    let archive = NSKeyedArchiver(requiringSecureCoding: true)
    archive.encode(token as NSString, forKey: "token")
    if let appID { archive.encode(appID as NSString, forKey: "appID") }
    try Keychain.save(archive.encodedData, as: "token")
  }
}
