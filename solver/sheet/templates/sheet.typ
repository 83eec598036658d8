// The cheat sheet on one page, or cards to cut out: black on white, and no type under 9 pt.
#let sheet = json(bytes(sys.inputs.data))

#set document(title: sheet.title, date: none, keywords: sys.inputs.fingerprint)
#set page(paper: sheet.paper, margin: 11mm)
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
#show regex("(\[[1-6]\])+[.,;:?)]?"): run => box(for sign in run.text {
  if sign in "123456" { die(int(sign)) } else if sign not in "[]" { sign }
})
// Czech does not end a line with a word of one letter.
#show regex("\b[ksvzouKSVZOU] "): word => if sheet.language == "cs" [#word.text.first()~] else { word }

#let table-of(data, air) = {
  let count = data.header.len()
  let depth = if data.above == "" { 1 } else { 2 }
  table(
    columns: (auto, ..(1fr,) * (count - 1)),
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

// Lists side by side, of cells such as "31: 3.09".
#let pairs-of(data, air) = table(
  columns: (1fr,) * data.header.len(),
  column-gutter: 1.5mm,
  inset: (x: 0pt, y: air),
  stroke: (_, row) => if row == 0 { (bottom: 0.6pt) },
  fill: (column, row) => if calc.odd(row) and data.rows.at(row - 1).at(column) != "" { luma(232) },
  ..data.header.map(title => align(center, strong(title))),
  ..data.rows.flatten().map(cell => if cell != "" {
    let (label, figure) = cell.split(": ").map(part => part.trim())
    align(center, box(width: 1.3em, align(right, strong(label + ":"))) + box(width: 2.7em, align(right, figure)))
  }),
)

// The faces to keep, by the dice rolled.
#let chart-of(data) = block(above: 0.4em, table(
  columns: data.header.len(),
  align: (column, _) => horizon + if column == 0 { left } else { center },
  inset: (x: 0.4em, y: 0.3em),
  stroke: 0.4pt,
  ..data.header,
  ..data.rows.flatten().map(cell => strong(cell.replace("] [", "][", count: 2))),
))

// Numbered lines, with each answer in bold. A chart belongs to the line before it.
#let lines-of(lines) = {
  set par(leading: 0.3em)
  let items = ()
  for line in lines {
    if type(line) != str {
      items.last() += chart-of(line)
    } else if line.ends-with("?") {
      items.push([#line])
    } else {
      let (..asked, answer) = line.split("? ")
      items.push(asked.map(question => question + "? ").join() + box(strong(answer)))
    }
  }
  enum(numbering: n => [#n.], spacing: 0.55em, ..items)
}

#let blocks-of(data, air) = for part in data.blocks {
  if type(part) == array {
    lines-of(part)
  } else if type(part) != str {
    if part.paired { pairs-of(part, air) } else { table-of(part, air) }
  } else if part.ends-with(":") and part.split().len() <= 3 { // it labels a list
    block(above: 0.9em, below: 0.6em, underline(strong(part)))
  } else {
    par(part)
  }
}

// `room` runs from 0, the tightest setting, to 1.
#let section(data, room) = {
  let title = text(1.25em, weight: "bold", data.title)
  let parts = blocks-of(data, 1.5pt + room * 2pt)
  block(above: 7pt + room * 9pt, width: 100%, if data.boxed {
    block(width: 100%, stroke: 1pt, radius: 3pt, inset: 4pt + room * 3pt, block(below: 0.6em, title) + parts)
  } else {
    block(below: 0.6em, width: 100%, stroke: (bottom: 1pt), inset: (bottom: 0.3em), title) + parts
  })
}

#let column(sections, note, room, size) = {
  set text(size)
  set par(leading: 0.35em + room * 0.15em, spacing: 4.5pt + room * 5pt)
  for data in sections { section(data, room) }
  if note != none { par(emph(note)) }
}

// The roomiest setting that fits; each column finds its own. If none does, the last table goes,
// with its introduction, and a note says so.
#let fitted(sections, width, height, largest, note: none) = {
  let settings = range(12, -1, step: -1).map(n => column(sections, note, n / 12, 9pt + (largest - 9pt) * n / 12))
  let found = settings.find(body => measure(body, width: width).height <= height)
  let (..before, last) = sections
  if found != none { return found }
  if before == () or last.boxed or last.blocks.len() <= 2 { return settings.last() }
  fitted((..before, (..last, blocks: last.blocks.slice(0, -2))), width, height, largest, note: sheet.no_room)
}

#let full-sheet = layout(page => {
  let head = block(below: 0pt, inset: (bottom: 4mm), {
    block(below: 3mm, text(22pt, weight: "bold", sheet.title))
    text(9pt, par(leading: 0.4em, sheet.rules))
  })
  let height = page.height - measure(head, width: page.width).height
  if sheet.beside == none { return head + grid(columns: page.width, fitted(sheet.sections, page.width, height, 12pt)) }
  let right = calc.max(68mm, ..sheet.beside.blocks.filter(part => type(part) != str).map(part => 19mm * part.header.len()))
  let left = page.width - right - 5mm
  head
  grid(
    columns: (left, right),
    column-gutter: 5mm,
    fitted(sheet.sections, left, height, 11.5pt),
    fitted((sheet.beside,), right, height, 11.5pt),
  )
})

#let cards = layout(page => {
  let width = page.width / 2 - 8mm
  let card(size) = {
    set text(9pt)
    set par(leading: 0.35em, spacing: 0.65em)
    let keeps = sheet.sections.first()
    block(below: 0.8em, text(13pt, weight: "bold", sheet.title))
    text(size, blocks-of((blocks: keeps.blocks.slice(0, -1)), 0pt))
    block(above: 0.9em, stroke: (top: 0.4pt), inset: (top: 0.5em), (sheet.rules + " " + keeps.blocks.last()).trim())
  }
  let rows(size) = calc.max(calc.floor(page.height / (measure(card(size), width: width).height + 7mm)), 1)
  // The largest type that needs no more pages than the smallest. A pageful is up to eight cards.
  let wanted = if sheet.copies == none { calc.min(8, 2 * rows(9pt)) } else { sheet.copies }
  let pages(size) = calc.ceil(wanted / (2 * rows(size)))
  let size = range(24, 17, step: -1).map(halves => halves * 0.5pt).find(size => pages(size) == pages(9pt))
  grid(
    columns: (1fr, 1fr),
    rows: page.height / rows(size) - 0.01pt,
    inset: (x: 4mm, y: 3.5mm),
    stroke: (thickness: 0.4pt, dash: "dashed"),
    ..(card(size),) * if sheet.copies == none { 2 * rows(size) } else { sheet.copies },
  )
})

#if sheet.is_card { cards } else { full-sheet }
