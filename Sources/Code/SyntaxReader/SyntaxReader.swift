import Foundation
import SwiftSyntax

/// The program that parses Swift for keydrill: a `SyntaxRequest` in, lines of JSON out.
///
/// It is compiled when it is first needed, against the SwiftSyntax of the toolchain in use.
@main enum SyntaxReader {
  static func main() {
    // Syntax trees are walked by recursion, and generated code nests deeply.
    let thread = Thread {
      do {
        try answer()
        exit(0)
      } catch {
        FileHandle.standardError.write(Data("\(error)\n".utf8))
        exit(1)
      }
    }
    thread.stackSize = 512 << 20
    thread.start()
    dispatchMain()
  }

  private static func answer() throws {
    let input = FileHandle.standardInput.readDataToEndOfFile()
    let request = try JSONDecoder().decode(SyntaxRequest.self, from: input)
    let configuration = PhoneConfiguration(request)
    for text in request.texts {
      let file = ActiveFile(text, configuration: configuration)
      let json =
        switch request.depth {
        case .outline, .wholeOutline: try JSONEncoder().encode(Outliner(file).outline())
        case .detail: try JSONEncoder().encode(detail(of: file))
        }
      FileHandle.standardOutput.write(json + [UInt8(ascii: "\n")])
    }
  }

  private static func detail(of file: ActiveFile) -> FileDetail {
    let rewrites = Rewrites(viewMode: .sourceAccurate)
    rewrites.walk(file.tree)
    var detail = rewrites.detail
    detail.inactive = file.inactive
    detail.firstSyntaxError = file.firstSyntaxError
    detail.unimportable = file.unimportable
    detail.refusals += file.refusals
    var pending = file.tree.statements.compactMap { $0.item.as(DeclSyntax.self) }
    while let declaration = pending.popLast() {
      detail.declarations[declaration.bytes.lowerBound] = DeclarationDetail(declaration)
      pending += declaration.members
    }
    return detail
  }
}
