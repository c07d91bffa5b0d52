extension String {
  /// The text with each path of a launch's container on the host spelled as an iPhone would have it.
  var withDevicePaths: String {
    guard contains("/Application/") || contains("/Groups/") else { return self }
    return replacing(/(?:\/[^\/\s"':]+)+\/(Application|Groups)\/([0-9A-F-]{36})/) { match in
      let kind = match.1 == "Groups" ? "Shared/AppGroup" : "Data/Application"
      return "/var/mobile/Containers/\(kind)/\(match.2)"
    }
  }
}
