import DropIn
import Foundation

// Foundation on Linux looks for these folders in the desktop's settings, and has no Library.
#if !canImport(Darwin)
  extension Foundation.FileManager {
    public func urls(for directory: SearchPathDirectory, in domains: SearchPathDomainMask) -> [URL]
    {
      guard domains.contains(.userDomainMask) else { return [] }
      switch directory {
      case .documentDirectory: return [.documentsDirectory]
      case .libraryDirectory, .allLibrariesDirectory: return [.libraryDirectory]
      case .applicationSupportDirectory: return [.applicationSupportDirectory]
      case .cachesDirectory: return [.cachesDirectory]
      case .itemReplacementDirectory: return [temporaryDirectory]
      default: return []
      }
    }

    public func url(
      for directory: SearchPathDirectory, in domain: SearchPathDomainMask,
      appropriateFor url: URL?, create shouldCreate: Bool
    ) throws -> URL {
      guard let url = urls(for: directory, in: domain).first else {
        throw CocoaError(.fileReadUnknown)
      }
      if shouldCreate { try createDirectory(at: url, withIntermediateDirectories: true) }
      return url
    }
  }

  // swift-format-ignore: AlwaysUseLowerCamelCase
  public func NSSearchPathForDirectoriesInDomains(
    _ directory: Foundation.FileManager.SearchPathDirectory,
    _ domains: Foundation.FileManager.SearchPathDomainMask,
    _ expandTilde: Bool
  ) -> [String] {
    Foundation.FileManager.default.urls(for: directory, in: domains).map(\.path)
  }
#endif
