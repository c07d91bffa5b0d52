import Foundation
import OSSupport
import Staging
import Testing

@Test func swiftErrorsMatchNSErrorAsOnIOS() throws {
  let source = """
    import Foundation
    enum Failure: Error { case first, second }
    func report(_ error: any Error, _ anything: Any?) {
      do { throw error } catch let e as NSError { print(e.code) }
      do { throw error } catch let e as NSError where e.code == 1 { print(e.code) } catch { print("no") }
      do { throw error } catch is NSError { print(1) } catch { print("no") }
      switch Result<Int, any Error>.failure(error) {
      case let .failure(e as NSError): print(e.code)
      default: print("no")
      }
      if case let e as Foundation.NSError = anything, e.code == 1 { print(e.code) }
      print((anything as? NSError)?.code ?? 0, (anything as! NSError).code)
      print(anything is NSError, "text" as Any is NSError)
    }
    report(Failure.second, Failure.second)
    """
  let folder = try TemporaryFolder()
  let staged = try stage(source)
  try AtomicFile.write(Data(staged.text.utf8), to: folder.path + "/main.swift")
  let compiler = try Subprocess.run("swiftc", ["main.swift"], directory: folder.path, timeout: 300)
  try #require(compiler.status == 0, "\(compiler.errorText)")
  let program = try Subprocess.run(folder.path + "/main", [], timeout: 60)
  #expect(program.outputText == "1\n1\n1\n1\n1\n1 1\ntrue false\n")
}
