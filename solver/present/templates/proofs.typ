// The proof document. The arguments are written here; every figure and verdict comes in as data.
#let data = json(bytes(sys.inputs.data))
#let math-of(source) = eval(source, mode: "math")

#set document(title: "The steal chain of Třicet", date: none, keywords: sys.inputs.fingerprint)
#set page(paper: "a4", margin: (x: 23mm, y: 22mm), numbering: "1")
#set text(font: "New Computer Modern", size: 10.5pt)
#set par(justify: true)
#set heading(numbering: "1")
#show heading: set block(above: 1.5em, below: 0.9em)

#let ruled(header, rows, align: right, ..options) = block(width: 100%, std.align(center, table(
  columns: header.len(), align: align, stroke: none, inset: (x: 6pt, y: 3.6pt), ..options,
  table.hline(), table.header(..header.map(strong)), table.hline(stroke: 0.4pt),
  ..rows.flatten(), table.hline(),
)))
#let whole(body) = block(breakable: false, body)
#let verdict(entry) = if entry.holds [holds] else [*FAILS*]
#let of-kind(kind) = data.entries.filter(entry => entry.kind == kind)
#let first-left(column, row) = if column == 0 { left } else { right }

#align(center)[
  #text(19pt)[The steal chain of Třicet]

  Derivations, certificates of optimal play, and a check by simulation
]
#v(0.6em)

A player who passes the target in Třicet earns a _steal number_ $k$, throws six dice, and sets aside
the _hits_, the dice that show $k$. A round has at most six rolls. If all six dice hit, a new round
starts, and so on without limit. The victim loses $k H$ lives, where $H$ is the number of hits in the
whole _chain_. We find the distribution of $H$.

The rules do not say what follows a roll with no hit, so we treat three readings: one die is set
aside (`discard`), the round ends (`stop`), or the same dice are thrown again (`reroll`). A die hits
with probability $p$ and misses with $q = 1 - p$, where $0 < q < 1$. Each identity below was checked
by computer algebra for general $q$, and its value at $p = 1 slash 6$ was compared, as a fraction,
with what the solver uses. *#data.verdict* They are listed in @entries.

= One round

Let $R_(n,t) (z)$ be the generating function of the hits still to come with $n$ dice in hand and $t$
rolls left. It is $1$ if $n = 0$ or $t = 0$. Otherwise the next roll shows $i$ hits with a binomial
probability, and so
$ R_(n,t) (z) = q^n R_(m, t-1) (z) + sum_(i=1)^n binom(n, i) (p z)^i q^(n-i) R_(n-i, t-1) (z), $
where $m$, the hand after a miss, is $n - 1$ for `discard`, $0$ for `stop` and $n$ for `reroll`. With
two dice under `discard`, for example, $R_(1,1) = q + p z$ and
$R_(2,2) = (q^2 + 2 p q z)(q + p z) + p^2 z^2$.

Write $R_(6,6) (z) = sum_(h=0)^6 r_h z^h$, so that $r_h$ is the probability of $h$ hits in one round.
Unrolling the recurrence gives these polynomials.

#for reading in data.readings {
  set par(justify: false)
  set text(9.5pt)
  whole(ruled(
    ($h$, [$r_h$ under #raw(reading.miss)], $p = 1 slash 6$),
    reading.round.enumerate().map(((h, r)) => ([#h], math-of(r.formula), r.fair)),
    align: (right, left, right), columns: (auto, 1fr, auto),
  ))
}

Under `reroll` each die has six tries of its own, which is why the answer is binomial. The other two
readings share $r_6$, because a round with six hits has no roll without one.

= The chain

A chain is either one round with $h < 6$ hits, or six hits followed by an independent copy of itself.
So $G(z) = EE[z^H]$ satisfies
$ G(z) = sum_(h=0)^5 r_h z^h + r_6 z^6 G(z), quad "and hence" quad
  G(z) = (sum_(h=0)^5 r_h z^h) / (1 - r_6 z^6). $
Expanding the denominator as a geometric series reads off every probability:
$ PP(H = 6 j + i) = r_6^j r_i quad "for" j >= 0 "and" 0 <= i <= 5. $

*The probabilities sum to 1.* At $z = 1$ the binomial theorem turns the recurrence into
$R_(n,t) (1) = (p + q)^n = 1$, by induction on $t$. So $r_0 + dots + r_5 = 1 - r_6$. This is positive,
since $r_0 > 0$, and therefore $G(1) = 1$.

*Mean and variance.* Let $m_1 = sum_(h=0)^6 h r_h$ and $m_2 = sum_(h=0)^6 h^2 r_h$ be the moments of
one round. Apply $z dif slash dif z$ to the equation for $G$, once and then twice, and put $z = 1$:
$ EE[H] = m_1 + r_6 EE[H], quad quad EE[H^2] = m_2 + 12 r_6 EE[H] + r_6 EE[H^2]. $
Solving these,
$ EE[H] = m_1 / (1 - r_6), quad quad
  "Var"[H] = (m_2 + 12 r_6 EE[H]) / (1 - r_6) - EE[H]^2. $

#whole(ruled(
  ([Reading], $r_6$, [Mean], [Variance]),
  data.readings.map(r => (raw(r.miss), r.round.last().fair, r.mean, r.variance)),
  align: first-left,
))

= Taking at least $L$ lives

Steal number $k$ takes $L$ lives or more when $H >= ceil(L slash k)$. Write that bound as $6 j + i$ with
$0 <= i <= 5$. The chain must restart $j$ times and then make at least $i$ hits in its next round:
$ PP(H >= 6 j + i) = r_6^j (r_i + dots + r_6). $
#block(sticky: true)[To confirm it, note that the right side is $1$ at $j = i = 0$, and falls by
exactly $r_6^j r_i = PP(H = 6 j + i)$ from each bound to the next. For fair dice:]

#whole(text(9.5pt, ruled(
  ([Reading], $L$, ..range(1, 7).map(k => $k = #k$)),
  data.readings.map(r => r.takes.enumerate().map(((n, row)) => (
    if n == 0 { raw(r.miss) } else [], ..row.map(math-of),
  ))),
  align: first-left,
)))

*The rule text's claim* is that even steal number 1 can put out a player with all 30 lives. It can:
with $k = 1$ and $L = 30$ we have $j = 5$ and $i = 0$, so the probability is exactly $r_6^5$.

#whole(ruled(
  ([Reading], [Exactly], [About]),
  data.readings.map(r => (
    raw(r.miss), $display((#r.restart.at(0) / #r.restart.at(1))^5)$, math-of(r.wipe_out),
  )),
  align: (left + horizon, center, right + horizon), inset: 6pt,
))

= The chain ends

Draw a graph whose states hold the dice in hand, the hits of this round and the rolls left, with two
more states, _restart_ and _end_. It has
#data.readings.map(r => [#r.states states and #r.edges edges under #raw(r.miss)]).join(", ", last: ", and ").
Every roll lowers the number of rolls left, so without the edge out of _restart_ the graph has no
cycle; a topological sort confirms it. Hence every cycle passes through the restart. Adding up the
paths in that order, a round reaches _restart_ with probability $r_6$ and _end_ with $1 - r_6$. The
chain is still going after $j$ rounds with probability $r_6^j$, which tends to $0$, so it ends with
probability $1$.

= The strategy tables are optimal

Let $V(n, b)$ be the best value with $n$ dice to roll and $b$ points banked. $V(0, b)$ is the worth of
the total $b$, and
$ V(n, b) = sum_"rolls" PP("roll") max_"legal keeps" V(n - "dice kept", b + "points kept"), $
with min for max where a low score is wanted. Every keep takes at least one die, so by induction on
$n$ these equations have one solution, and a table that satisfies them is optimal. A short program
that shares no code with the solver read each exported table, worked out the worths and the legal
keeps for itself, and checked the equations in fractions.

#for entry in of-kind("certificate") [- _#entry.name.split(":").first()._ #entry.claim]

= Simulation agrees

This section is statistical evidence, not proof. A program that knows the rules and no probabilities
played #data.chains chains under each reading, from seed #data.seed. @plot sets them beside the formula.

#let plot = {
  let (width, height, most, lowest) = (140mm, 72mm, 36, -10)
  let at(hits, power) = (hits / most * width, power / lowest * height)
  let put(point, body) = place(dx: point.at(0) - 2cm, dy: point.at(1) - 5mm,
    box(width: 4cm, height: 1cm, align(center + horizon, body)))
  let inks = (rgb("#0b5394"), rgb("#b45309"), rgb("#2e7d32"))
  let dashes = ("solid", "dashed", "dotted")
  let mark(n) = (circle.with(radius: 2pt), square.with(size: 3.6pt), polygon.regular.with(size: 5.4pt))
    .at(n)(stroke: 0.7pt + inks.at(n), fill: white)
  let pen(n) = (paint: inks.at(n), thickness: 0.8pt, dash: dashes.at(n))
  set text(9pt)
  pad(left: 16mm, bottom: 11mm, top: 3mm, box(width: width, height: height, {
    for power in range(lowest, 1, step: 2) {
      place(line(start: at(0, power), end: at(most, power), stroke: 0.3pt + luma(200)))
      put(at(-1.6, power), $10^#power$)
    }
    for hits in range(0, most + 1, step: 6) {
      place(line(start: at(hits, 0), end: at(hits, lowest), stroke: 0.3pt + luma(200)))
      put(at(hits, lowest - 0.5), [#hits])
    }
    put(at(most / 2, lowest - 1.2), [hits in the chain])
    put(at(-3.7, lowest / 2), rotate(-90deg)[probability])
    for (n, reading) in data.readings.enumerate() {
      let points = reading.exact.enumerate().filter(((_, y)) => y >= lowest).map(p => at(..p))
      place(curve(stroke: pen(n), curve.move(points.first()), ..points.slice(1).map(curve.line)))
      for point in reading.seen { put(at(..point), mark(n)) }
      place(line(start: at(28, -0.6 - 0.6 * n), length: 10mm, stroke: pen(n)))
      put(at(29.3, -0.6 - 0.6 * n), mark(n))
      put(at(33, -0.6 - 0.6 * n), box(width: 15mm, align(left, raw(reading.miss))))
    }
  }))
}
#figure(plot, kind: image, caption: [Exact (lines) and simulated (marks) probabilities, on a log scale.]) <plot>

The shape repeats every six hits, lower by the factor $r_6$. The simulation saw
#data.readings.map(r => [#r.restarts.at(1) second and #r.restarts.at(2) third restarts under #raw(r.miss)]).join(", ", last: ", and ").

*The test.* Outcomes expected fewer than ten times are pooled with their neighbours. If a cell has
probability $pi$ and takes the share $x$ of $N$ trials, then Chernoff's bound says
$ PP(N D(x, pi) > t) <= 2 e^(-t), quad "where" quad
  D(x, pi) = x ln x / pi + (1 - x) ln (1 - x) / (1 - pi). $
This holds for every $N$, with no approximation. We apply it to each cell and each running sum of
cells, with $t$ chosen so that the bounds of all the tests below add up to $10^(-6)$. So a right
solver fails for at most one seed in a million. The values of $pi$ that a count does not reject form
an interval, and "unseen" is the furthest that any interval reaches from the exact value: the largest
error that could have slipped through.

#whole(text(9.5pt, ruled(
  ([Test], [Trials], [Cells], [Rejected], [Unseen], [Verdict]),
  of-kind("simulation").map(e => (e.name, e.trials, e.cells, e.misfits, math-of(e.unseen), verdict(e))),
  align: first-left,
)))

#block(sticky: true)[*The test can fail.* We gave it three wrong cases: chains that never restart, `discard` chains beside
the numbers of `stop`, and a die that hits #data.loaded of the time in place of 16.7%. Each row shows
the cell that strays furthest.]

#whole(text(9.5pt, ruled(
  ([Wrong case], [Cells rejected], [Hits], [Seen], [Claimed], [Result]),
  of-kind("control").map(e => (
    e.name.replace("control: ", ""), [#e.misfits of #e.cells], e.cell, math-of(e.seen),
    math-of(e.exact), if e.holds [rejected] else [*NOT REJECTED*],
  )),
  align: first-left,
)))

= Every entry <entries>

#{
  set text(9pt)
  set par(justify: false)
  ruled(
    ([Entry], [Claim], [Verdict]), data.entries.map(e => (e.name, e.claim, verdict(e))),
    align: left, columns: (56mm, 1fr, auto),
  )
}
