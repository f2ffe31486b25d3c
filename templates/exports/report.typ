// Sets an outline. The report arrives as data, so none of its text is ever read as Typst.
#let report = json(bytes(sys.inputs.outline))
#let (muted, rule, accent) = (rgb("#5c6069"), rgb("#d5d2c8"), rgb("#1f5691"))

#set document(title: report.title)
#set page(paper: "a4", margin: (x: 2.7cm, top: 2.5cm, bottom: 2.7cm), footer: context {
  set text(8.5pt, fill: muted)
  grid(columns: (1fr, auto), report.footer, counter(page).display("1 / 1", both: true))
})
#set text(font: "Libertinus Serif", size: 11pt, fill: rgb("#1e2126"))
#set par(leading: 0.62em, spacing: 1.05em)
#set list(indent: 0.3em, spacing: 0.8em, marker: (text(muted)[•], text(muted)[–]))
#set enum(indent: 0.3em, spacing: 0.8em)
#set footnote.entry(indent: 0pt, gap: 0.55em, clearance: 1.5em, separator: line(length: 25%, stroke: 0.5pt + rule))
#show footnote: set text(accent)
#show footnote.entry: set text(8.5pt)
#show footnote.entry: set par(leading: 0.45em)
#show link: set text(accent)
#show heading: set block(above: 1.7em, below: 0.8em)
#show heading.where(level: 1): set text(24pt)
#show heading.where(level: 1): set par(leading: 0.4em)
#show heading.where(level: 2): set text(14pt)
#show raw: set text(8.2pt)
#show raw.where(block: true): block.with(width: 100%, inset: 8pt, radius: 3pt, fill: rgb("#f3f1ea"))
#show table: set text(9.5pt)
#show table.cell.where(y: 0): set text(weight: "bold")
// A hash or an address may break anywhere, or it would run off the page.
#show regex("[!-~]{36,}"): it => it.text.clusters().join(box())

#let wrappers = (
  paragraph: it => it + parbreak(),
  strong: strong,
  em: emph,
  s: strike,
  sub: sub,
  sup: super,
  note: it => footnote(h(0.3em) + it),
  list_item: it => it,
  hardbreak: _ => linebreak(),
  hr: _ => line(length: 100%, stroke: 0.5pt + rule),
  blockquote: block.with(inset: (left: 10pt, y: 3pt), stroke: (left: 1.5pt + rule)),
)

#let draw(node) = {
  let (kind, parts) = (node.kind, ())
  for child in node.children { parts.push(draw(child)) }
  if kind == "tr" { return parts }
  if kind == "table" {
    return table(
      columns: node.widths.map(share => share * 1fr),
      inset: (x, _) => (left: if x == 0 { 0pt } else { 5pt }, right: 3pt, y: 6pt),
      stroke: (_, y) => (bottom: if y == 0 { 0.7pt } else { 0.4pt + rule }),
      table.header(..parts.first()),
      ..parts.slice(1).flatten(),
    )
  }
  let inner = [#parts.join()]
  if kind == "text" { [#node.text] }
  else if kind in ("code_inline", "code_block") { raw(node.text, block: kind == "code_block") }
  else if kind == "link" { link(node.text, inner) }
  else if kind == "jump" { link(label(node.text), inner) }
  else if kind == "heading" [#heading(level: node.number, inner)#if node.text != "" { label(node.text) }]
  else if kind == "bullet_list" { list(tight: false, ..parts) }
  else if kind == "ordered_list" { enum(tight: false, start: node.number, ..parts) }
  else if kind in ("th", "td") { table.cell(align: (left: left, center: center, right: right).at(node.text), inner) }
  else { wrappers.at(kind)(inner) }
}

#for node in report.blocks { draw(node) }
