import Basics
import Testing

struct SecrecyTests {
  /// `@` stands for the secret, and `%` for its second half.
  @Test(arguments: [
    "secrets: { a: { value: @, frm: { defaults: a } } }",
    "secrets: { a: { vaule: @ } }",
    "secrets: { a: { password: @ } }",
    "secrets: { a: { from: { defaults: a, value: @ } } }",
    "secrets: { a: { from: @ } }",
    "secrets: { a: @ }",
    "secrets: @",
    "value: @",
    "credentials: { a: { value: @ } }",
    "secrets: { a: { value:@ } }",
    "secrets: { a: { value: first,% } }",
    "secrets: { a: { value: [@] } }",
    "secrets: { a: { value: { base64: @!, x: 1 } } }",
    "secrets: { a: { value: one, value: @ } }",
    "secrets: { a: { value: *@ } }",
    "secrets: { a: { value: &@ } }",
    "secrets: { a: { value: !@ } }",
    "secrets:\n  a:\n    value: #@",
    "secrets:\n  a:\n    keep: maybe # was @",
    "secrets:\n  a: { keep: true value:@ }",
    "secrets:\n  a:\n    keep: 'true\n    value: @'",
    "upgrades: &v @\nsecrets: { a: { value: *v } }",
    "upgrades: @\nsecrets: { a: { val: @ } }",
    "secrets: { a: { value: @, from: { server: @ } } }",
    "secrets: { a: { value: @ }, @: 1 }",
    "secrets: { a: { value: { base64: UTd4azJQenc5TG00VHZiOA== }, keep: @ } }",
    "secrets:\n  a:\n    value: |\n      first\n\t@\n",
    "secrets:\n  a:\n    value: |\n      first\n    @\n",
    "secrets:\n  a:\n    value: \"@\n",
    "secrets:\n  a:\n    value: \"@\\d\"\n",
    "secrets:\n  a:\n    value: @: %\n",
    "secrets:\n  a:\n\tvlaue: @\n",
    "secrets:\n  a: { value: @, from: { account: @ ]\n",
    "name: &v @ ]: :\nsecrets: { a: { value: *v } }",
    "{\"secrets\": {\"a\": {\"value\": \"@\" \"from\": 1}}}",
    "builds: [{ id: 1, steps: [{ add: a.from, value: @ }] }]",
    "builds: [{ id: 1, steps: [{ add: { defaults: a }, value: $@ }] }]",
    "builds: [{ id: 1, swift: { launch: save(\"@\"), lang: 5 } }]",
  ])
  func noMistakeShowsASecretOrItsLength(template: String) {
    let reports = ["Q7xk2Pzw9Lm4Tvb8", "Q7xk2Pzw9Lm4Tvb8Hq3c"].map { secret in
      let text = template.replacing("@", with: secret).replacing("%", with: secret.dropFirst(8))
      return InputErrors(mistakes(text)).description
    }
    #expect(!reports[0].isEmpty)
    #expect(!reports[0].contains("Q7xk") && !reports[0].contains("Tvb8"), "\(reports[0])")
    if !template.contains("==") { #expect(reports[0] == reports[1]) }
  }

  @Test func aLineThatDoesNotParseIsQuotedUpToItsSecret() {
    let error = mistakes("a: 1\nfrom: { service: com.example.auth, value: Q7xk2Pzw9Lm4 ]\n").first
    #expect(error?.quotedLine == "from: { service: com.example.auth, value:…")
  }

  @Test func theTextForHashingDependsOnEverythingButSecrets() throws {
    func text(value: String, key: String) throws -> String {
      try load(
        """
        secrets: { a: { from: { defaults: \(key) }, value: \(value) } }
        builds: [{ id: 1, swift: { launch: save("\(value)") } }, { id: 2 }]
        """
      ).redactedText
    }
    #expect(try text(value: "Q7xk2Pzw9", key: "k") == text(value: "another-one", key: "k"))
    #expect(try text(value: "Q7xk2Pzw9", key: "k") != text(value: "Q7xk2Pzw9", key: "j"))
  }
}
