// The drawings of the proof document.
#let (blue, orange, grey) = (rgb("#0b5394"), rgb("#b45309"), luma(200))

#let put(point, body) = place(dx: point.at(0) - 2cm, dy: point.at(1) - 5mm,
  box(width: 4cm, height: 1cm, align(center + horizon, body)))

// An arrow that stops short of its two ends by `gaps`.
#let arrow(start, end, ink, gaps: (0pt, 0pt)) = {
  let (dx, dy) = ((end.at(0) - start.at(0)) / 1pt, (end.at(1) - start.at(1)) / 1pt)
  let (x, y) = (dx, dy).map(part => part / calc.sqrt(dx * dx + dy * dy))
  let from(point, along, across) = (point.at(0) + x * along - y * across, point.at(1) + y * along + x * across)
  let tip = from(end, -gaps.at(1), 0pt)
  place(line(start: from(start, gaps.at(0), 0pt), end: from(tip, -3pt, 0pt), stroke: 0.5pt + ink))
  place(polygon(fill: ink, tip, from(tip, -4.5pt, 1.5pt), from(tip, -4.5pt, -1.5pt)))
}

// States are (dice in hand, hits, rolls left), or "restart" or "end".
#let chain-graph(edges) = {
  let at(hits, rolls) = (16mm + (6 - rolls) * 22mm, (6.3 - hits) * 9.5mm + 3mm)
  let spot(state) = at(state.at(1), state.at(2))
  let (top, bottom, radius) = (at(6.3, 0).at(1), at(-0.9, 0).at(1), 2.7mm)
  let bar(y, ink, name) = place(dx: 10mm, dy: y - 2.5mm, rect(width: 136mm, height: 5mm, radius: 2.5mm,
    inset: 0pt, fill: white, stroke: 0.7pt + ink, align(center + horizon, emph(name))))
  set text(9pt)
  box(width: 150mm, height: bottom + 13mm, {
    for (here, there) in edges.sorted(key: edge => int(edge.at(1) != "end")) {
      if here == "restart" {
        let y = spot(there).at(1)
        place(curve(stroke: 1pt + blue, curve.move((10mm, top)), curve.line((7mm, top)), curve.line((7mm, y)), curve.line((11.8mm, y))))
        arrow((7mm, y), spot(there), blue, gaps: (0pt, radius))
      } else if there == "end" {
        arrow(spot(here), (spot(here).at(0) + 5mm + here.at(1) * 2.5mm, bottom - 2.5mm), orange.lighten(45%), gaps: (radius, 0pt))
      } else if there == "restart" {
        arrow(spot(here), (spot(here).at(0) + 17mm - here.at(1) * 2.5mm, top + 2.5mm), blue.lighten(35%), gaps: (radius, 0pt))
      } else {
        arrow(spot(here), spot(there), black, gaps: (radius, radius))
      }
    }
    for state in edges.map(edge => edge.at(0)).filter(state => state != "restart").dedup() {
      put(spot(state), circle(radius: radius, inset: 0pt, fill: white, stroke: 0.6pt)[#state.at(0)])
    }
    bar(top, blue, "restart")
    bar(bottom, orange, "end")
    for hits in range(6) { put((3.5mm, at(hits, 0).at(1)), [#hits]) }
    put((-1.5mm, at(2.5, 0).at(1)), rotate(-90deg)[hits in this round])
    for rolls in range(1, 7) { put((at(0, rolls).at(0), bottom + 6mm), [#rolls]) }
    put((at(0, 3.5).at(0), bottom + 10.5mm), [rolls left])
  })
}

// One reading. `height-of(hits, power)` turns a power of ten into the quantity that is drawn.
#let panel(reading, height, ticks, height-of, methods, label) = {
  let (width, most) = (143mm, reading.exact.len() - 1)
  let (lowest, highest) = (ticks.first().at(0), ticks.last().at(0))
  let at(hits, y) = ((hits + 0.7) / (most + 1.4) * width, (highest - y) / (highest - lowest) * height)
  let styles = (plain: (-0.17, orange, white), split: (0.17, blue, blue))
  set text(8pt)
  pad(left: 17mm, bottom: 2mm, box(width: width, height: height, {
    for (y, name) in ticks {
      place(line(start: at(-0.7, y), end: at(most + 0.7, y), stroke: 0.3pt + grey))
      put(at(-1.9, y), name)
    }
    for hits in range(0, most + 1, step: 6) {
      place(line(start: at(hits, lowest), end: at(hits, highest), stroke: 0.3pt + grey))
      put((at(hits, 0).at(0), height + 2.5mm), [#hits])
    }
    put((-13mm, height / 2), rotate(-90deg, label))
    let points = reading.exact.enumerate().map(((hits, power)) => at(hits, height-of(hits, power)))
    place(curve(stroke: 0.5pt, curve.move(points.first()), ..points.slice(1).map(curve.line)))
    for method in methods {
      let (shift, ink, fill) = styles.at(method)
      for (hits, ..powers) in reading.marks.at(method) {
        let x = hits + if methods.len() > 1 { shift } else { 0 }
        let (seen, low, high) = powers.map(power => at(x, height-of(hits, power)))
        place(line(start: low, end: high, stroke: 0.7pt + ink))
        for end in (low, high) { put(end, line(length: 2.6pt, stroke: 0.5pt + ink)) }
        put(seen, circle(radius: 1.2pt, stroke: 0.5pt + ink, fill: fill))
      }
    }
  }))
}

#let panels(draw, readings) = stack(spacing: 5mm, ..readings.map(draw), text(9pt)[hits in the chain])

// The axis reaches below every point, so that none is left out.
#let chances = panels.with(reading => {
  let powers = reading.exact + reading.marks.values().join().map(mark => mark.at(2))
  let ticks = range(2 * calc.floor(calc.min(..powers) / 2), 1, step: 2).map(y => (y, $10^#y$))
  panel(reading, 5mm * ticks.len(), ticks, (hits, power) => power, ("plain", "split"), raw(reading.miss))
})

#let ratios = panels.with(reading => {
  let error(hits, power) = 100 * (calc.pow(10, power - reading.exact.at(hits)) - 1)
  let errors = reading.marks.split.map(((hits, ..powers)) => powers.map(error.with(hits))).flatten()
  let reach = 5 * calc.ceil(calc.max(..errors.map(calc.abs)) / 5)
  let ticks = ((-reach, [−#reach%]), (0, [0]), (reach, [+#reach%]))
  panel(reading, 18mm, ticks, error, ("split",), raw(reading.miss))
})
