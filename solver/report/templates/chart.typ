// The report as a picture. The colours differ in lightness too, so they survive grey print.
#let data = json(bytes(sys.inputs.data))
#let width = 180mm

#set page(width: width + 16mm, height: auto, margin: 8mm, fill: white)
#set text(11pt, font: "Libertinus Serif", lang: data.language, number-width: "tabular")

#let inks = (
  "dark red": rgb("#6b1410"), red: rgb("#d1603d"), yellow: rgb("#e3c05a"),
  green: rgb("#2a7f78"), cyan: rgb("#4c8bd0"),
)
#let panel-title(words) = block(above: 7mm, below: 3mm, text(12pt, weight: "bold", words))
#let caption(words) = if words != "" { block(above: 3mm, text(10pt, words)) }

#let bar-stack(bar, size, full-height) = stack(
  spacing: 1mm,
  box(text(size, bar.figure)),
  rect(width: 84%, height: full-height * bar.chance, fill: inks.at(bar.colour)),
)
#let bar-label(bar, step) = grid.cell(align: top, pad(top: 1.5mm, {
  set par(leading: 0.3em)
  text(calc.min(10pt, step * 0.56), bar.label)
}))

#let bar-chart(chart) = {
  let count = chart.bars.len()
  let tallest = calc.max(..chart.bars.map(bar => bar.chance))
  let step = calc.min(width / count, 26mm)
  let size = calc.min(10pt, step * 0.46) // so that a figure is no wider than its bar
  let height = if count > 12 { 46mm } else { 32mm }
  panel-title(chart.title)
  align(center, grid(
    columns: (step,) * count,
    align: center + bottom,
    ..chart.bars.map(bar => bar-stack(bar, size, height / tallest)),
    grid.hline(stroke: 0.5pt),
    ..chart.bars.map(bar => bar-label(bar, step)),
    grid.cell(colspan: count, pad(top: 2mm, emph(chart.axis))),
  ))
  caption(chart.caption)
}

// Each row has a scale of its own, as a score that is already made would dwarf the others.
#let rows-of-bars(chart) = {
  let first = chart.rows.first().bars
  let names = 16mm
  let step = calc.min((width - names) / first.len(), 26mm)
  let size = calc.min(10pt, step * 0.46)
  panel-title(chart.title)
  align(center, grid(
    columns: (names, ..(step,) * first.len()),
    align: center + bottom,
    ..chart.rows.map(row => {
      let tallest = calc.max(..row.bars.map(bar => bar.chance))
      let bars = row.bars.map(bar => pad(top: 2mm, bar-stack(bar, size, 13mm / tallest)))
      (grid.cell(align: left + horizon, text(10pt, row.name)), ..bars, grid.hline(stroke: 0.5pt))
    }).flatten(),
    [], ..first.map(bar => bar-label(bar, step)),
    [], grid.cell(colspan: first.len(), pad(top: 2mm, emph(chart.axis))),
  ))
  caption(chart.caption)
}

#let shades = gradient.linear(inks.red.darken(15%), rgb("#f7f4ec"), inks.green.darken(10%))

#let map-of-lives(map) = {
  let count = map.levels.len()
  let side = calc.min((width - 16mm) / count, 12mm)
  let size = calc.min(10pt, side * 0.48)
  let square(own, other, cell) = box(
    width: side, height: side, fill: shades.sample(cell.chance * 100%),
    align(center + horizon, {
      let ink = if calc.abs(cell.chance - 0.5) > 0.36 { white } else { black }
      text(size, fill: ink, cell.figure)
      if (own, other) == map.asked {
        place(center + horizon, rect(width: side - 1.4pt, height: side - 1.4pt, stroke: 1.4pt))
      }
    }),
  )
  let label(lives) = pad(1mm, text(size, weight: "bold", str(lives)))
  panel-title(map.title)
  align(center, grid(
    columns: (7mm, auto, ..(side,) * count),
    align: center + horizon,
    grid.cell(rowspan: count, rotate(-90deg, reflow: true, box(width: 60mm, emph(map.own)))),
    ..map.levels.zip(map.rows).rev().map(((own, row)) => (
      label(own), ..map.levels.zip(row).map(((other, cell)) => square(own, other, cell)),
    )).flatten(),
    [], [], ..map.levels.map(label),
    [], [], grid.cell(colspan: count, pad(top: 1mm, box(width: 60mm, emph(map.other)))),
  ))
  caption(map.caption)
}

#block(below: 3mm, text(18pt, weight: "bold", data.title))
#text(10pt, data.rules)

#strong(data.headline)
#for chart in data.bars { bar-chart(chart) }
#if data.scores != none { rows-of-bars(data.scores) }
#if data.map != none { map-of-lives(data.map) }
#caption(data.note)
