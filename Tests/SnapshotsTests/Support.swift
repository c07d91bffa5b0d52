import AppleFormats
import DeviceModel
import FormatSupport
import Foundation
import Scenarios
import Snapshots
import Wire

let client: Client = Client(app: "com.example.app", team: "TEAMID0000", declaredGroups: [])

/// The YAML that importing these files gives.
func imported(_ contents: [String: Data], paths: [String]? = nil, app: String? = nil) throws
  -> String
{
  let files = try Files(contents)
  return try withExtendedLifetime(files) {
    try Snapshot(importing: (paths ?? contents.keys.sorted()).map { files[$0] }, app: app).yaml
  }
}

func imported(defaults: [String: PlistValue]) throws -> String {
  try imported(["export.plist": PlistValue.dictionary(defaults).binaryPlist])
}

func store(_ yaml: String, _ secrets: SecretPlacement...) throws -> Store {
  try Snapshot(yaml: yaml, file: "s.yaml").store(placing: secrets, client: client)
}

/// A secret whose value is its name and `-value`.
func secret(_ name: String, at place: Place) -> SecretPlacement {
  SecretPlacement(name: name, value: SecretBytes(utf8: name + "-value"), place: place)
}

func secret(_ name: String, key: String, suite: String? = nil) -> SecretPlacement {
  secret(name, at: .defaults(key: key, suite: suite))
}

func secret(_ name: String, service: String, account: String, group: String = client.groups[0])
  -> SecretPlacement
{
  let attributes: Attributes = [
    .service: .text(service), .account: .text(account), .accessGroup: .text(group),
  ]
  return secret(name, at: .keychain(KeychainPlace(attributes: attributes)))
}

extension Store {
  subscript(key key: String, domain: String = client.app) -> StoredValue? {
    values[.defaults(domain: domain, key: key)]
  }
}

extension StoredValue {
  var data: Data { Data(bytes?.exposed ?? []) }
  var utf8Text: String { String(decoding: data, as: UTF8.self) }
}

func keyedArchive(_ entries: [String: String]) throws -> Data {
  try NSKeyedArchiver.archivedData(
    withRootObject: NSDictionary(dictionary: entries), requiringSecureCoding: false)
}

func unarchived(_ data: Data) throws -> [String: String]? {
  try NSKeyedUnarchiver.unarchivedObject(ofClasses: [NSDictionary.self, NSString.self], from: data)
    as? [String: String]
}

enum Dumps {
  static let objectionJSON: String = """
    [{"access_control": "kSecAccessControlBiometryCurrentSet", "accessible_attribute": "kSecAttrAccessibleWhenUnlockedThisDeviceOnly",
      "account": "ann@example.org", "service": "com.example.auth", "generic": "", "label": "", "data": 42,
      "dataHex": "7b22746f6b656e223a2243414e415259227d", "entitlement_group": "TEAMID0000.com.example.app",
      "item_class": "kSecClassGenericPassword", "comment": "CANARY note"},
     {"access_control": "None", "accessible_attribute": "kSecAttrAccessibleAlways", "account": "", "service": "",
      "data": "(Key data not displayed)", "dataHex": "00ff", "entitlement_group": "T.a", "item_class": "kSecClassKey"},
     {"accessible_attribute": "kSecAttrAccessibleAlways", "data": "(Key data not displayed)", "dataHex": "01ff",
      "entitlement_group": "T.a", "item_class": "kSecClassKey"}]
    """
  static let objectionTable: String = """
    com.example.app on (iPhone: 17.0) [usb] # ios keychain dump
    Created                    Accessible        ACL   Type      Account        Service  Data
    -------------------------  ----------------  ----  --------  -------------  -------  --------
    2020-02-11 13:26:52 +0000  AfterFirstUnlock  None  Password  access token   auth     CANARY a
                                                                                         CANARY b
    2020-02-11 13:26:52 +0000  WhenUnlocked      None  Password  schemaVersion           2
    com.example.app on (iPhone: 17.0) [usb] #
    """
  static let keychainDumper: String = """
    Generic Password
    ----------------
    Service: auth
    Account: jdoe
    Entitlement Group: TEAMID0000.com.example.app
    Label: (null)
    \u{1B}[32mAccessible Attribute: kSecAttrAccessibleAfterFirstUnlock, protection level 1
    \u{1B}[0mDescription: (null)
    Comment: (null)
    Synchronizable: 1
    Generic Field: {length = 4, bytes = 0x6a646f65}
    Keychain Data: CANARY
    Account: CANARY on a second line

    Internet Password
    -----------------
    Server: example.com
    Account: (null)
    Entitlement Group: TEAMID0000.com.example.app
    Keychain Data (Hex): 0x00ff10

    Generic Password
    ----------------
    Service: AirPort
    Account: CANARY
    Entitlement Group: apple
    Keychain Data: CANARY

    """
}
