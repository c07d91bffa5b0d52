import Foundation

extension PlistValue {
  /// This value as an XML property list, with keys in order.
  package var xmlPlist: Data {
    Data(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\">\(element)</plist>\n".utf8
    )
  }

  private var element: String {
    switch self {
    case .string(let text): "<string>\(Self.escaped(text))</string>"
    case .data(let bytes): "<data>\(Data(bytes).base64EncodedString())</data>"
    case .shortenedData: "<data></data>"
    case .null: "<string>$null</string>"
    case .bool(let flag): "<\(flag)/>"
    case .integer(let number): "<integer>\(number)</integer>"
    case .real(let number): "<real>\(number)</real>"
    case .date(let seconds):
      "<date>\(Timestamp.text(seconds.rounded(.down)) ?? "2001-01-01T00:00:00Z")</date>"
    case .uid(let index): "<dict><key>CF$UID</key><integer>\(index)</integer></dict>"
    case .array(let elements): "<array>\(elements.map(\.element).joined())</array>"
    case .dictionary(let entries):
      "<dict>"
        + entries.sorted { $0.key < $1.key }
        .map { "<key>\(Self.escaped($0.key))</key>\($0.value.element)" }.joined() + "</dict>"
    }
  }

  private static func escaped(_ text: String) -> String {
    let entities: [Unicode.Scalar: String] = ["&": "&amp;", "<": "&lt;", ">": "&gt;"]
    return text.unicodeScalars.map { entities[$0] ?? String($0) }.joined()
  }
}
