// Counts beside chances: a bar for each chance, and on it a dot and a whisker for what the dice did.
#let data = json(bytes(sys.inputs.data))
#let (width, height, margin) = (166mm, 52mm, 14mm)

#set page(width: width + margin + 16mm, height: auto, margin: 8mm, fill: white)
#set text(11pt, font: "Libertinus Serif", number-width: "tabular")

// Every `y` is a share of the height.
#let at(x, y, body) = place(left + horizon, dx: x, dy: (0.5 - y) * height, body)
#let centred(x, y, step, body) = at(x, y, box(width: step, align(center, body)))

#let chart(panel) = {
  let step = calc.min(width / panel.cells.len(), 26mm)
  block(above: 7mm, below: 5mm, text(12pt, weight: "bold", panel.title))
  block(width: 100%, height: height, below: 9mm, {
    for (y, label) in panel.ticks {
      at(margin, y, line(length: step * panel.cells.len(), stroke: 0.4pt + luma(80%)))
      at(0mm, y, box(width: margin - 2mm, align(right, text(9pt, label))))
    }
    for (n, cell) in panel.cells.enumerate() {
      let x = margin + n * step
      let ink = if cell.fits { black } else { rgb("#b3261e") }
      centred(x, cell.chance / 2, step, rect(width: 80%, height: cell.chance * height, fill: rgb("#a9c8ea")))
      let whisker = rect(width: 1pt, height: (cell.high - cell.low) * height, fill: ink)
      centred(x, (cell.low + cell.high) / 2, step, whisker)
      centred(x, cell.share, step, circle(radius: 1.5pt, fill: ink))
      centred(x - step, -0.06, 3 * step, text(calc.min(9pt, step * 0.44), cell.label))
    }
  })
  align(center, emph(panel.axis))
}

#block(below: 3mm, text(18pt, weight: "bold", data.title))
#text(10pt, data.rules)

#strong(data.headline)
#for panel in data.panels { chart(panel) }
#block(above: 5mm, text(10pt, data.note))
