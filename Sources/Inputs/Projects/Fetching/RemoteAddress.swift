import Basics
import OSSupport

/// A repository's address from a project, which is data and may be anyone's.
struct RemoteAddress {
  /// As git is given it.
  let argument: String

  /// Only https, ssh and a local path, which starts from `folder`, are taken.
  init(_ url: String, relativeTo folder: String) throws(NoVerdict) {
    let hasScheme = url.wholeMatch(of: /(?:https|ssh):\/\/\w\S*|file:\/\/\/.*/) != nil
    let isShortSSH = url.wholeMatch(of: /(?:\w[\w.-]*@)?\w[\w.-]*:(?![:-]|\/\/)\S+/) != nil
    let isPath = ["/", "./", "../"].contains(where: url.hasPrefix)
    guard hasScheme || isShortSSH || isPath, !url.contains(where: \.isNewline) else {
      throw NoVerdict("its address is not https, ssh or a local path")
    }
    argument = isPath ? Paths.absolute(Paths.join(folder, url)) : url
  }

  /// The same for each way to write one repository's address, and free of any token.
  static func identity(_ url: String) -> String {
    url.lowercased().replacing(/^\w+:\/\//, with: "").replacing(/^[^\/]*@/, with: "")
      .replacing(":", with: "/").replacing(/(?:\.git)?\/*$/, with: "")
  }

  /// A tool's message without the tokens that an address in it may carry.
  static func hidingTokens(in text: String) -> String {
    text.replacing(/:\/\/[^\/\s]*@/, with: "://").replacing(/\?[^\s'"]+/, with: "")
  }
}
