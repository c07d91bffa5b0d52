import Testing

/// The keys found in a function's body, where `WRITE` stores a value under `k`.
private func keys(inBody body: String, outerKey: String) -> [String] {
  let code = body.replacing("WRITE", with: "UserDefaults.standard.set(v, forKey: k)")
  return keys(in: "let k = \"\(outerKey)\"\nfunc f(v: String) {\n\(code)\n}")
}

@Test(arguments: [
  "for k in all { WRITE }", "for (i, k) in all.enumerated() { WRITE }",
  "for try await k in all { WRITE }", "for var k in all { WRITE }",
  "for k: String in all { WRITE }", "for case let k? in all { WRITE }",
  "for k in all.filter { $0.isOn } where ok { WRITE }",
  "all.forEach { k in WRITE }", "run { a, k in WRITE }", "run { (a, k) -> Void in WRITE }",
  "run { @MainActor [weak self] (_ k: String) async in WRITE }", "run { [k = other] in WRITE }",
  "if let k = other { WRITE }", "if a { } else if let b, let k: String = other { WRITE }",
  "if let a = all.first { $0.isOn }, let k = other { WRITE }", "while let k = next() { WRITE }",
  "guard let k = other else { return }\nWRITE", "guard case .a(let k) = x else { return }\nWRITE",
  "if case let .a(k, b) = x { WRITE }", "let (a, k) = pair\nWRITE", "let a, k: String\nWRITE",
  "switch x { case .a(let a, let k, let b): WRITE }", "switch x { case let k: WRITE }",
  "switch x { case let E.a(name: k) where ok: WRITE }",
  "switch x { case .a(let k): if case .b = y { }\nWRITE }",
  "do { } catch E.a(let k) { WRITE }", "repeat { } while a\nlet k = other\nif b { }\nWRITE",
  "do { } catch let k as E { WRITE }", "g(for: a)\nlet k = other\nif b { }\nWRITE",
])
func anInnerNameHidesAKey(body: String) {
  #expect(keys(inBody: body, outerKey: "token") == [])
}

@Test(arguments: [
  "if let k = other { }\nWRITE", "if let k = other { } else { WRITE }", "if let k { WRITE }",
  "if let a, let k, b { WRITE }", "while let k = next() { }\nWRITE", "for k in all { }\nWRITE",
  "for k in g(WRITE) { }", "guard let k = other else { WRITE; return }", "run { k in }\nWRITE",
  "run { [k] in WRITE }", "run { for a in all { WRITE } }", "if case .a(let k) = x { }\nWRITE",
  "switch x { case .a: let k = other\ndefault: WRITE }", "let (a, k) = g(WRITE)",
  "switch x { case .a(let k): break\ncase .b: WRITE }", "switch x { case let .k(k: a): WRITE }",
  "do { } catch let k { }\nWRITE", "if let a = b, k == c { WRITE }",
])
func aKeyIsSeenOutsideTheScopeOfAnInnerName(body: String) {
  #expect(keys(inBody: body, outerKey: "token") == ["token"])
}

@Test(arguments: [
  #"let a = "theme", k = "token""#, #"var a: Int, b = c < d,\#n  k: String = "token""#,
  #"let a = Pair<A, B>(), (b, c) = d, e = g { }, k = "token""#,
  #"guard let a = b, let k = String("token") else { return }"#,
])
func everyVariableOfAListIsRead(declaration: String) {
  #expect(keys(inBody: declaration + "\nWRITE", outerKey: "theme") == ["token"])
}

@Test(arguments: [
  #"enum K { static let a = "theme", b = "token" }\#ndefaults.set(v, forKey: K.b)"#,
  #"struct A { let a, b: UserDefaults\#n func f() { a.set(v, forKey: "token") } }"#,
  #"run { (d: UserDefaults) in d.set(v, forKey: "token") }"#,
  #"run { [d = UserDefaults.standard] in d.set(v, forKey: "token") }"#,
  #"for d: UserDefaults in all { d.set(v, forKey: "token") }"#,
  #"enum K: String { case `default` = "token" }\#ndefaults.set(v, forKey: K.default.rawValue)"#,
  #"func f() { enum K { static let a = "token" }\#n defaults.set(v, forKey: K.a) }"#,
  #"func f() { func put(_ k: String) { defaults.set(v, forKey: k) }\#n put("token") }"#,
  #"func put(_ v: Result<A, B>, _ k: String) { defaults.set(v, forKey: k) }\#nput(x, "token")"#,
  #"if ready { let k = "token"\#n defaults.set(v, forKey: k) }"#,
  #"struct A { var k = "token" { didSet { } }\#n func f() { defaults.set(v, forKey: k) } }"#,
  #"struct A { let d:\#n UserDefaults\#n func f() { d.set(v, forKey: "token") } }"#,
  #"struct A { let r = /\{+/\#n static let a = "token" }\#ndefaults.set(v, forKey: A.a)"#,
  #"func g( {\#n}\#n)\#nenum K { static let a = "token" }\#ndefaults.set(v, forKey: K.a)"#,
  #"struct A { func g() { if x { }\#n static let a = "token"\#n func f() { defaults.set(v, forKey: a) } }"#,
])
func aDeclarationIsFoundInAnyForm(code: String) {
  #expect(keys(in: code) == ["token"])
}

@Test func aHiddenParameterIsNotFollowedToItsCallers() {
  let code = """
    func put(_ k: String) { for k in all { defaults.set(v, forKey: k) } }
    put("token")
    """
  #expect(keys(in: code) == [])
}

@Test(arguments: [("<<<<<<< HEAD", "=======", ">>>>>>> topic"), ("#if A", "#else", "#endif")])
func bothSidesOfAChoiceAreRead(start: String, middle: String, end: String) {
  let code = """
    enum K {
    \(start)
    static let a = "token"
    \(middle)
    static let b = "password"
    \(end)
    }
    defaults.set(v, forKey: K.a)
    defaults.set(v, forKey: K.b)
    """
  #expect(keys(in: code) == ["token", "password"])
}
