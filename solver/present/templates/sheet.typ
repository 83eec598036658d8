// The cheat sheet: one page, black on white, and no type under 9 pt.
#let sheet = json(bytes(sys.inputs.data))

#set document(title: sheet.title, date: none, keywords: sys.inputs.fingerprint)
#set page(paper: sheet.paper, margin: 12mm)
#set text(font: "Libertinus Serif", lang: sheet.language, number-width: "tabular", hyphenate: false)

#let pips = (
  ((1, 1),), ((0, 2), (2, 0)), ((0, 2), (1, 1), (2, 0)), ((0, 0), (0, 2), (2, 0), (2, 2)),
  ((0, 0), (0, 2), (1, 1), (2, 0), (2, 2)), ((0, 0), (0, 1), (0, 2), (2, 0), (2, 1), (2, 2)),
)
#let die(face) = box(inset: (x: 0.11em), baseline: 0.3em, box(
  width: 1.25em, height: 1.25em, radius: 0.22em, stroke: 0.7pt,
  for (x, y) in pips.at(face - 1) {
    place(dx: 0.195em + 0.315em * x, dy: 0.195em + 0.315em * y, circle(radius: 0.115em, fill: black))
  },
))
#show regex("(\[[1-6]\])+[.,;]?"): run => box(for sign in run.text {
  if sign in "123456" { die(int(sign)) } else if sign not in "[]" { sign }
})
// Czech does not end a line with a word of one letter.
#show regex("\b[ksvzou] "): word => if sheet.language == "cs" [#word.text.first()~] else { word }

#let table-of(data, air, first: auto) = {
  let count = data.header.len()
  let depth = if data.above == "" { 1 } else { 2 }
  table(
    columns: (first, ..(1fr,) * (count - 1)),
    align: (column, _) => horizon + if column == 0 { left } else { center },
    inset: (x: 2pt, y: air),
    stroke: none,
    fill: (_, row) => if row >= depth and calc.even(row - depth) and data.rows.len() > 3 { luma(232) },
    ..if depth == 2 { ([], table.cell(colspan: count - 1, emph(data.above))) },
    ..data.header.map(strong),
    table.hline(stroke: 0.6pt),
    ..data.rows.map(row => (if depth == 2 { strong(row.first()) } else { row.first() }, ..row.slice(1))).flatten(),
  )
}

#let title(words, size) = block(below: 0.7em, width: 100%, stroke: (bottom: 1pt), inset: (bottom: 0.35em),
  text(size + 3pt, weight: "bold", words))

#let section(data, size) = block(above: 1.4em, width: 100%, {
  title(data.title, size)
  for part in data.blocks {
    if type(part) == str {
      par(part)
    } else if type(part) == array {
      set text(size + 0.5pt)
      set par(leading: 0.25em)
      pad(y: 0.2em, enum(numbering: n => strong[#n.], spacing: 0.6em, ..part))
    } else {
      table-of(part, (size - 6pt) * 0.75)
    }
  }
})

#let body(size) = {
  set text(size)
  set par(leading: 0.5em, spacing: (size - 6pt) * 2)
  let (habits, perfect, odds) = sheet.sections
  block(below: 0.9em, text(24pt, weight: "bold", sheet.title))
  par(text(calc.max(size - 1.5pt, 9pt), sheet.rules))
  section(habits, size)
  let lookup = table-of(sheet.grid, (size - 7.3pt) * 0.85)
  block(above: 1.4em, grid(
    columns: (1fr, 11mm + 8mm * calc.max(sheet.grid.header.len() - 1, 3)),
    column-gutter: 7mm,
    section(perfect, size) + section(odds, size),
    block(stroke: 1pt, inset: 3pt, radius: 3pt, text(calc.max(size - 1pt, 9pt), lookup)),
  ))
}

// The largest type that fits on the page.
#layout(page => {
  let sizes = range(48, 35, step: -1).map(quarters => quarters * 0.25pt)
  let fits(size) = measure(body(size), width: page.width).height <= page.height
  body(sizes.filter(fits).at(0, default: 9pt))
})
