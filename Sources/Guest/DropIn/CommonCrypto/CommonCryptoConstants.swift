// swift-format-ignore-file: AlwaysUseLowerCamelCase, TypeNamesShouldBeCapitalized

public typealias CC_LONG = UInt32
public typealias CCOperation = UInt32
public typealias CCAlgorithm = UInt32
public typealias CCOptions = UInt32
public typealias CCHmacAlgorithm = UInt32
public typealias CCPBKDFAlgorithm = UInt32
public typealias CCPseudoRandomAlgorithm = UInt32
public typealias CCStatus = Int32
public typealias CCCryptorStatus = Int32
public typealias CCRNGStatus = Int32

public let CC_MD5_DIGEST_LENGTH: Int32 = 16
public let CC_SHA1_DIGEST_LENGTH: Int32 = 20
public let CC_SHA224_DIGEST_LENGTH: Int32 = 28
public let CC_SHA256_DIGEST_LENGTH: Int32 = 32
public let CC_SHA384_DIGEST_LENGTH: Int32 = 48
public let CC_SHA512_DIGEST_LENGTH: Int32 = 64

public let kCCSuccess: Int = 0
public let kCCParamError: Int = -4300
public let kCCBufferTooSmall: Int = -4301
public let kCCMemoryFailure: Int = -4302
public let kCCAlignmentError: Int = -4303
public let kCCDecodeError: Int = -4304
public let kCCUnimplemented: Int = -4305
public let kCCKeySizeError: Int = -4310

public let kCCEncrypt: Int = 0
public let kCCDecrypt: Int = 1
public let kCCAlgorithmAES: Int = 0
public let kCCAlgorithmAES128: Int = 0
public let kCCOptionPKCS7Padding: Int = 1
public let kCCOptionECBMode: Int = 2
public let kCCKeySizeAES128: Int = 16
public let kCCKeySizeAES192: Int = 24
public let kCCKeySizeAES256: Int = 32
public let kCCBlockSizeAES128: Int = 16

public let kCCHmacAlgSHA1: Int = 0
public let kCCHmacAlgMD5: Int = 1
public let kCCHmacAlgSHA256: Int = 2
public let kCCHmacAlgSHA384: Int = 3
public let kCCHmacAlgSHA512: Int = 4
public let kCCHmacAlgSHA224: Int = 5

public let kCCPBKDF2: Int = 2
public let kCCPRFHmacAlgSHA1: Int = 1
public let kCCPRFHmacAlgSHA224: Int = 2
public let kCCPRFHmacAlgSHA256: Int = 3
public let kCCPRFHmacAlgSHA384: Int = 4
public let kCCPRFHmacAlgSHA512: Int = 5
