import Basics
import Conformance
import Foundation
import Testing

private func parse(steps: String) throws(InputErrors) -> [ConformanceCase] {
  try CasesFile.parse(
    "[\n{\"id\": \"x\", \"groups\": [\"T.a\"], \"steps\": [\(steps)]}]", file: "cases.json")
}

@Test func everyShippedCasePassesOnTheModel() throws {
  let file = URL(filePath: #filePath).resolvingSymlinksInPath()
    .appending(path: "../../../fixtures/cases.json").standardized
  let cases = try CasesFile.parse(String(contentsOf: file, encoding: .utf8), file: file.path)
  #expect(cases.count > 100)
  for test in cases { #expect(test.runOnModel() == .passed, "\(test.id)") }
}

@Test(arguments: [
  (#""status": -25300"#, "expected -25300 errSecItemNotFound, got 0 errSecSuccess"),
  (#""status": 0, "count": 1"#, "expected a count of 1, got 2"),
  (#""status": 0, "data": {"utf8": "two"}"#, "the data differs"),
  (#""status": 0, "attrs": [{"acct": {"utf8": "a"}}]"#, "entry 1 of 'attrs' (acct)"),
  (#""status": 0, "attrs": [{"acct": "a"}, {"acct": "a"}]"#, "entry 2 of 'attrs' (acct)"),
  (#""status": 0, "attrs": [{}, {"acct": "a"}]"#, nil),
  (#""status": 0, "attrs": [{}, {"acct": "b"}]"#, nil),
])
func eachExpectationCanFail(expectation: String, difference: String?) throws {
  let cases = try parse(
    steps: """
      {"op": "add", "attrs": {"class": "genp", "acct": "a", "v_Data": {"utf8": "one"}}, "status": 0},
      {"op": "add", "attrs": {"class": "genp", "acct": "b"}, "status": 0},
      {"op": "copy", \(expectation),
       "query": {"class": "genp", "r_Data": true, "r_Attributes": true, "m_Limit": "m_LimitAll"}}
      """)
  switch cases[0].runOnModel() {
  case .failed(let text): #expect(text.hasPrefix("step 3: ") && text.hasSuffix(difference ?? "?"))
  case let result: #expect(result == .passed && difference == nil)
  }
}

@Test func aCallOutsideTheModelNeitherPassesNorFails() throws {
  let cases = try parse(
    steps: #"{"op": "copy", "query": {"class": "cert", "m_TrustedOnly": true}, "status": -25300}"#)
  #expect(cases[0].runOnModel() == .notModelled("step 1: kSecMatchTrustedOnly is not modelled"))
}

@Test(arguments: [
  ("", "it makes no call"),
  (#"{"op": "fetch"}"#, "step 1: 'op' takes one of add, copy"),
  (#"{"op": "copy", "query": {}}"#, "'status' is missing"),
  (#"{"op": "copy", "query": {}, "status": 99999999999}"#, "fits in 32 bits"),
  (#"{"op": "copy", "query": {}, "status": 0, "dta": 1}"#, #"not "dta""#),
  (#"{"op": "copy", "query": [], "status": 0}"#, "'query' must be an object"),
  (#"{"op": "add", "attrs": {"v_Data": {"text": "a"}}, "status": 0}"#, "needs utf8"),
  (#"{"op": "device", "state": "off"}"#, "'state' takes one of"),
  ("{,", "not valid JSON"),
])
func aMistakeNamesItsLineAndCause(steps: String, cause: String) throws {
  let error = try #require(throws: InputErrors.self) { try parse(steps: steps) }
  #expect(error.description.hasPrefix("cases.json:2: error: "))
  #expect(error.description.contains(cause))
}

@Test(arguments: ["", "[]", "{}", "[1]", String(repeating: "[", count: 5000)])
func aFileWithNoCasesIsRefused(text: String) {
  #expect(throws: InputErrors.self) { try CasesFile.parse(text, file: "cases.json") }
}
