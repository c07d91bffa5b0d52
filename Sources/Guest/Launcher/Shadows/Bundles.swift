import DropIn
import Foundation

#if !canImport(Darwin)
  extension Foundation.Bundle {
    /// Frameworks are not bundles here, and code that names one expects to get it.
    convenience init?(identifier: Swift.String) { self.init(path: BundleRepairs.pathOfAnyBundle) }

    func url(forResource name: Swift.String?, withExtension suffix: Swift.String?)
      -> Foundation.URL?
    {
      BundleRepairs.noting(url(forResource: name, withExtension: suffix, subdirectory: nil))
    }

    func path(forResource name: Swift.String?, ofType suffix: Swift.String?) -> Swift.String? {
      BundleRepairs.noting(path(forResource: name, ofType: suffix, inDirectory: nil))
    }
  }
#endif
