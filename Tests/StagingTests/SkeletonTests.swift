import Staging
import Testing

@Suite struct SkeletonTests {
  @Test(arguments: [
    ("func a() { b { } }", "func a() {       }"),
    ("class A { class func b() { c() } }", "class A { class func b() {     } }"),
    ("var a: B { get { c } set { d } }", "var a: B { get {   } set {   } }"),
    ("let a = B.init { c }", "let a = B.init { c }"),
    ("func a(b: C = { d }) { \"}é\" }", "func a(b: C = { d }) {       }"),
    ("struct A<let n: Int> { enum B { case c } }", "struct A<let n: Int> { enum B { case c } }"),
    ("protocol A { func b() }; enum C { case d }", "protocol A { func b() }; enum C { case d }"),
    ("\u{FEFF}func a() { b }", "\u{FEFF}func a() {   }"),
    ("func a() { b", "func a() { b"),
  ])
  func onlyCodeIsBlanked(text: String, skeleton: String) {
    #expect(Skeleton(text).text == skeleton)
  }
}
