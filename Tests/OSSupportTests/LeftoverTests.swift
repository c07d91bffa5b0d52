import Basics
import Foundation
import Testing

@testable import OSSupport

@Test func aNamedPipeIsNeitherListedNorWaitedFor() throws {
  let folder = try TemporaryFolder()
  try AtomicFile.write(Data(), to: folder.path + "/a.yaml")
  #expect(mkfifo(folder.path + "/b.yaml", 0o600) == 0)
  #expect(symlink("b.yaml", folder.path + "/c.yaml") == 0)
  #expect(Glob.expand(".", relativeTo: folder.path) == [folder.path + "/a.yaml"])
  let error = #expect(throws: InputError.self) {
    try TextFile.read(folder.path + "/b.yaml", limit: 9)
  }
  #expect(error?.message == "this is a pipe, and nothing was written to it")
}

@Test func aPipeWithAWriterIsRead() throws {
  let folder = try TemporaryFolder()
  let path = folder.path + "/pipe"
  #expect(mkfifo(path, 0o600) == 0)
  let writer = open(path, O_RDWR | O_CLOEXEC)
  #expect(write(writer, "0123456789", 10) == 10)
  defer { close(writer) }
  let error = #expect(throws: InputError.self) { try TextFile.read(path, limit: 9) }
  #expect(error?.message == "this file is larger than the limit of 9 bytes")
}

@Test func onlyTheFolderOfAKilledRunIsSweptAway() throws {
  let parent = try TemporaryFolder()
  let inUse = try TemporaryFolder(in: parent.path)
  let other = parent.path + "/keydrill-checkout"
  for folder in [inUse.path + "-abandoned", other] {
    try AtomicFile.write(Data(), to: folder + "/file")
  }
  TemporaryFolder.removeAbandoned(in: parent.path)
  #expect(Paths.names(in: parent.path).map { parent.path + "/" + $0 } == [other, inUse.path])
}
