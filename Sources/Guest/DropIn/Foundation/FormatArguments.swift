// swift-format-ignore-file: AlwaysUseLowerCamelCase

#if !canImport(Darwin)
  import Foundation

  /// A value that `NSLog` and `String(format:)` print for `%@` on iOS, but refuse on Linux.
  ///
  /// `NSLog` itself needs no stand-in: it writes to standard error, which the runner reads.
  public protocol DescribedArgument: _CVarArgObject {}

  extension DescribedArgument {
    /// Foundation keeps this alive for the length of the call, and encodes it in our place.
    public var _cVarArgObject: any CVarArg { NSString(string: String(describing: self)) }
    public var _cVarArgEncoding: [Int] { [] }
  }

  extension NSError: DescribedArgument, @retroactive _CVarArgObject {}
  extension NSNumber: DescribedArgument, @retroactive _CVarArgObject {}
  extension NSDate: DescribedArgument, @retroactive _CVarArgObject {}
  extension NSData: DescribedArgument, @retroactive _CVarArgObject {}
  extension NSURL: DescribedArgument, @retroactive _CVarArgObject {}
  extension NSArray: DescribedArgument, @retroactive _CVarArgObject {}
  extension NSDictionary: DescribedArgument, @retroactive _CVarArgObject {}
  extension Array: DescribedArgument, @retroactive _CVarArgObject {}
  extension Dictionary: DescribedArgument, @retroactive _CVarArgObject {}
#endif
