extension Markup {
  static let styleSheet: Markup = """

    :root { color-scheme: light dark; --page: #fff; --panel: #f5f6f8; --ink: #1b1f24;
      --quiet: #57606a; --line: #d4d9df; --link: #0b57c2; --good: #146c32; --good-bg: #e3f5e8;
      --bad: #b3202a; --bad-bg: #fdeaea; --warn: #7a5200; --warn-bg: #fff2c9 }
    @media (prefers-color-scheme: dark) { :root { --page: #111418; --panel: #1b2027; --ink: #e6eaef;
      --quiet: #a0aab5; --line: #39414b; --link: #7db4ff; --good: #6fd68c; --good-bg: #14291c;
      --bad: #ff8f8f; --bad-bg: #38191c; --warn: #f0c65a; --warn-bg: #342a10 } }
    * { box-sizing: border-box }
    body { max-width: 58rem; margin: 0 auto; padding: 1rem; background: var(--page);
      color: var(--ink); font: 15px/1.45 system-ui, sans-serif; overflow-wrap: anywhere }
    h1 { margin: 0; font-size: 1.6rem } h2 { margin: 1.4rem 0 .5rem; font-size: 1.15rem }
    h3 { margin: 1rem 0 .3rem; font-size: 1rem } p { margin: .25rem 0 }
    a { color: var(--link) } code, pre { font: .87em/1.4 ui-monospace, monospace }
    pre { padding: .6rem; background: var(--panel); white-space: pre-wrap }
    footer { margin-top: 1.5rem } .quiet { color: var(--quiet); font-size: .9rem }
    .pass { color: var(--good); background: var(--good-bg) }
    .fail { color: var(--bad); background: var(--bad-bg) }
    .warn, .error, .incomplete { color: var(--warn); background: var(--warn-bg) }
    .skipped { color: var(--quiet) }
    header { padding: .8rem 1rem; border-left: 6px solid; border-radius: 6px }
    header p { color: var(--ink) }
    .todo { margin: 0; padding-left: 1.6rem } .todo li { margin-bottom: .5rem }
    .todo a { font-weight: 600 } .todo span { display: block }
    .scenario { margin: .5rem 0; padding: .6rem .8rem; border: 1px solid var(--line);
      border-radius: 6px }
    summary { cursor: pointer; font-weight: 600 }
    .tag { padding: 0 .45rem; border: 1px solid; border-radius: 1rem; font-size: .8rem;
      white-space: nowrap }
    .checks { display: flex; flex-wrap: wrap; gap: .3rem; margin: .5rem 0; padding: 0;
      list-style: none }
    .checks .fail { font-weight: 700 }
    article { margin-top: 1rem; border-top: 1px solid var(--line) }
    .scroll { margin: .4rem 0; overflow-x: auto }
    table { border-collapse: collapse; font-size: .9rem }
    th, td { padding: .2rem .5rem; border: 1px solid var(--line); font-weight: 400 }
    th:first-child { min-width: 8rem; text-align: left } td { text-align: center }
    thead th { background: var(--panel); color: var(--quiet); vertical-align: bottom;
      overflow-wrap: normal }
    .storage { width: 100% } .storage th, .storage td { text-align: left; vertical-align: top }
    .storage tbody th { font-weight: 600 } .storage a { text-decoration: none }
    .storage td { width: 37% } .storage td:last-child { width: auto; min-width: 7rem }
    small { display: block; color: var(--quiet); font-size: .85rem }
    .sides { display: flex; flex-wrap: wrap; gap: .5rem; margin: .5rem 0 }
    .sides div { flex: 1 1 16rem; padding: .4rem .6rem; border: 1px solid var(--line) }
    .sides code, del, ins { display: block; text-decoration: none }
    .grid th + th, .grid td { padding: .2rem .1rem; font-size: .85rem }
    .grid th + th { width: 4.4rem } .risk th { border-left: 4px solid var(--bad) }
    .safe, .held { color: var(--good) }
    .lost { background: var(--bad); color: var(--page); font-weight: 700; white-space: nowrap }
    .stranded { background: var(--warn-bg); color: var(--warn); font-weight: 700;
      outline: 2px dashed; outline-offset: -3px }
    .legend b { padding: .1rem .5rem } .legend b + b { margin-left: .7rem }
      .legend span { display: inline-block }
    .timeline { width: 100% } .timeline th:nth-child(2), td.status { text-align: left }
    td.launch, td.fault { text-align: left; font-weight: 600 } .launch { background: var(--panel) }
    .fault { background: var(--warn-bg); color: var(--warn) }
    .gap { color: var(--quiet); font-style: italic }
    mark { background: none; color: var(--bad); font-weight: 700 }
    dl { display: grid; grid-template-columns: max-content 1fr; gap: .15rem .8rem; margin: .5rem 0 }
    dt { color: var(--quiet) } dd { margin: 0 }
    @media (max-width: 44rem) {
      body { padding: .5rem } .scenario { padding: .5rem } th, td { padding: .2rem .3rem }
      .grid { width: 100% } .grid th + th { width: 1.4rem }
      .grid th span { display: inline-block; writing-mode: vertical-rl; rotate: 180deg;
        white-space: nowrap }
      th code { display: block } td.status { min-width: 4.5rem; font-size: .8rem } }
    @media print { * { print-color-adjust: exact } }

    """
}
