import DropIn
import Foundation

#if !canImport(Darwin)
  extension Foundation.JSONSerialization {
    static func data(withJSONObject object: Any, options: WritingOptions = []) throws
      -> Foundation.Data
    {
      try FoundationRepairs.json(from: object, options: options)
    }
  }
#endif
