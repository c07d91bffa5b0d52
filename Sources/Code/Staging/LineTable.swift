/// Converts between offsets into UTF-8 and the compiler's lines and columns, which count from 1.
package struct LineTable: Sendable {
  private let starts: [Int]

  package init(_ bytes: [UInt8]) {
    var starts = [0]
    var offset = 0
    while offset < bytes.count {
      offset += 1
      if bytes[offset - 1] == 0x0A { starts.append(offset) }
    }
    self.starts = starts
  }

  package func line(at offset: Int) -> Int {
    var (low, high) = (0, starts.count)
    while high - low > 1 {
      let middle = (low + high) / 2
      if starts[middle] <= offset { low = middle } else { high = middle }
    }
    return low + 1
  }

  package func column(at offset: Int) -> Int { offset - starts[line(at: offset) - 1] + 1 }

  package func offset(line: Int, column: Int) -> Int? {
    starts.indices.contains(line - 1) ? starts[line - 1] + column - 1 : nil
  }
}
