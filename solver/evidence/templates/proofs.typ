// The proof document. The arguments are written here; every figure and verdict comes in as data.
#import "proofs-figures.typ": chain-graph, chances, ratios
#let data = json(bytes(sys.inputs.data))
#let math-of(source) = eval(source, mode: "math")

#set document(title: "Třicet and Threes Away: the proofs", date: none, keywords: sys.inputs.fingerprint)
#set page(paper: "a4", margin: (x: 23mm, y: 22mm), numbering: "1")
#set text(font: "New Computer Modern", size: 10.5pt)
#set par(justify: true)
#set heading(numbering: "1.1")
#show figure.caption: it => block(width: 94%, align(left, text(9.5pt, it)))
#show heading: set block(above: 1.5em, below: 0.9em)

#let ruled(header, rows, align: right, ..options) = block(width: 100%, std.align(center, table(
  columns: header.len(), align: align, stroke: none, inset: (x: 6pt, y: 3.6pt), ..options,
  table.hline(), table.header(..header.map(strong)), table.hline(stroke: 0.4pt),
  ..rows.flatten(), table.hline(),
)))
#let whole(body) = block(breakable: false, body)
#let verdict(entry) = if entry.holds [holds] else [*FAILS*]
#let of-kind(kind) = data.entries.filter(entry => entry.kind == kind)
#let holding(name) = data.entries.find(entry => entry.name == name)
#let cite(number) = link(<sources>)[\[#number\]]
#let first-left(column, row) = if column == 0 { left } else { right }

#align(center)[
  #text(19pt)[Třicet and Threes Away: the proofs]

  Derivations, certificates of optimal play, and a check by simulation
]
#v(0.6em)

We prove four things about two dice games and the program that solves them.

+ The steal chain of Třicet ends, and has the distribution found in Sections 2 to 5.
+ The solver's tables for one turn of either game are optimal (@tables).
+ Every game of Třicet for two ends, however it is played (@duel).
+ With best play from #data.duel.lives lives each, *the first of two players wins #data.duel.first* (@duel).

The second and the fourth rest on finitely many sums and comparisons of whole numbers, which short
programs check; the reader can run them. @simulation adds statistical evidence, and @measured says
what is not proved. The run of `solve prove` that wrote this document lists its checks in @entries.
*#data.verdict*

= The games <games>

Both games come from Czech rule texts. *A turn* is the same in both. The player throws all the dice, sets at least one aside for good
(the _keep_), and throws the rest, until none is left. The points set aside so far are _banked_, and
at the end they are the _total_. All dice are fair and independent, and everyone sees everything.

*Třicet* has six dice, which count their pips. Each player starts with 30 lives. A total under the
_target_, 30, costs the roller the difference, and 30 changes nothing. A total of $30 + k$ earns the
_steal number_ $k$: the roller throws six dice again and sets aside the _hits_, the dice that show $k$,
for a _round_ of at most six rolls. If all six dice hit, a new round starts, and so on without limit.
The next player loses $k H$ lives, where $H$ is the number of hits in the whole _chain_. A player with
no life left is out, and the last one in wins.

The rule text does not say what follows a steal roll with no hit, so we treat three _readings_: one
die is set aside (`discard`), the round ends (`stop`), or the same dice are thrown again (`reroll`).
Where none is named, `discard` is meant.

*Threes Away* has five dice. A 3 scores nothing and must be kept; any other face scores its pips.
Everyone has the same number of turns. In _Low_ the lowest sum of totals wins, in _High_ the highest,
and players who tie share the win.

*Worth and objective.* To call a keep best, we must say what the turn is played for. An _objective_
gives each total $s$ a number $w(s)$, its _worth_, and says whether the mean worth is to be as high or
as low as possible. A _strategy_ picks a legal keep from each roll, and may depend on all that went
before. It is _optimal_ if none has a better mean worth, and that mean is the turn's _value_.
The objective `margin` counts lives taken less lives lost, with no cap on either.

#whole(ruled(
  ([Game], [Objective], [Worth of the total $s$], [Wanted]),
  (
    ([Třicet], `margin`, [$s - 30$ if $s <= 30$, and $(s - 30) EE[H]$ otherwise], [high]),
    ([], `sum`, $s$, [high]),
    ([], `win`, [the chance of winning the game from there (@duel)], [high]),
    ([Threes Away], `score`, $s$, [low or high]),
  ),
  align: left,
))

= One steal round <round>

Let a die hit with probability $p$ and miss with $q = 1 - p$, where $0 < q < 1$. Each identity in
Sections 2 to 4 was checked by computer algebra for general $q$, and its value at $p = 1 slash 6$ was
compared, as a fraction, with what the solver uses.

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

= The chain <chain>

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
The mean is a case of Wald's identity #cite(2): the mean hits of a round, times the mean number of rounds.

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

#block(sticky: true)[*The rule text's claim* is that even steal number 1 can put out a player with all 30 lives. It can:
with $k = 1$ and $L = 30$ we have $j = 5$ and $i = 0$, so the probability is exactly $r_6^5$.]

#whole(ruled(
  ([Reading], [Exactly], [About]),
  data.readings.map(r => (
    raw(r.miss), $display((#r.restart.at(0) / #r.restart.at(1))^5)$, math-of(r.wipe_out),
  )),
  align: (left + horizon, center, right + horizon), inset: 6pt,
))

= The chain ends <ends>

Take a graph whose states hold the dice in hand, the hits of this round and the rolls left, with two
more states, _restart_ and _end_. An edge is a roll that can happen. The graph has
#data.readings.map(r => [#r.states states and #r.edges edges under #raw(r.miss)]).join(", ", last: ", and ").
@graph shows the smallest. In the others, a miss with dice and rolls to spare leads to the next column,
not to _end_.

#figure(chain-graph(data.graph), kind: image, caption: [
  The chain under `stop`. Each circle is a state and shows the dice in hand; the chain starts at the
  lower left. Only the heavy edge out of _restart_ leads back.
]) <graph>

Every roll lowers the number of rolls left, so without the edge out of _restart_ the graph has no
cycle; a topological sort confirms it. Hence every cycle passes through the restart. Adding up the
paths in that order, a round reaches _restart_ with probability $r_6$ and _end_ with $1 - r_6$. The
chain is still going after $j$ rounds with probability $r_6^j$, which tends to $0$, so it ends with
probability $1$.

= The tables for one turn are optimal <tables>

Fix an objective whose mean worth is wanted high; for low, exchange max and min and reverse the
inequalities. For $n$ dice to roll and $s$ points banked, define $V(0, s) = w(s)$ and
$ V(n, s) = sum_"rolls" PP("roll") max_"legal keeps" V(n - "dice kept", s + "points kept"). $
Every keep takes at least one die, so this defines $V$ by recursion on $n$.

#let example = data.example
*An example to follow on paper.* Play with two dice for the objective `sum`, so that $V(0, s) = s$.
With one die left there is nothing to choose: it must be kept, and
$ V(1, s) = 1/6 ((s + 1) + (s + 2) + dots + (s + 6)). $

#whole(ruled(([Banked, $s$], ..range(1, 7).map(s => [#s])), (($V(1, s)$, ..example.one_die),), align: first-left))

#block(sticky: true)[With two dice there is a choice. Suppose that they show #example.roll.map(str).join(" and ").
Each keep leads to a state whose value we have, and the best is the first:]

#whole(ruled(
  ([Keep], [Dice left], [Banked], [Value]),
  example.keeps.map(k => (
    k.keep.map(str).join(" and "), ..k.state.map(str), $V(#k.state.at(0), #k.state.at(1)) = #k.value$,
  )),
  align: first-left,
))

#block(sticky: true)[Do the same for all 36 rolls. The table has the value of the best keep, in bold
where that is both dice. Elsewhere it is the higher die alone, and the lower is thrown again.]

#whole(ruled(
  ([Dice], ..range(1, 7).map(face => [#face]), [Sum of the row]),
  example.rolls.enumerate().map(((n, row)) => (
    strong[#(n + 1)], ..row.map(roll => if roll.both { strong(roll.value) } else { roll.value }), example.row_sums.at(n),
  )),
))

The rolls are equally likely, so the turn's value is their mean:
$ V(2, 0) = #example.sum / 36 = #example.value.at(0) / #example.value.at(1) approx #example.decimal. $
The solver does the same for six dice, one more die at a time. These figures are its own, and
`solve table tricet --dice 2 --objective sum` lists them.

*Lemma 1.* _From $n$ dice and $s$ points, no strategy has a mean worth above $V(n, s)$, and one that
always takes a keep that attains the maximum has exactly $V(n, s)$._

_Proof._ For $n = 0$ there is nothing to choose. Otherwise, whatever the roll and the keep, fewer dice
remain, so by induction the rest of the turn is worth at most $V$ of the new state, which is at most
the maximum. Average over the rolls. For the second strategy both steps are equalities. #h(1fr) $square$

A _table_ has a row for every roll in every state that legal play can reach, with a keep and its
value. The program `certificate.py`, which comes with the solver but shares no code with it, read each exported table,
worked out the worths and the legal keeps from the rules, and confirmed in fractions that every row
attains the maximum. By Lemma 1 the tables are optimal.

#for (name, objective) in (("Třicet", `margin`), ("Threes Away Low", `score`), ("Threes Away High", `score`)) [
  - _#name,_ for #objective. #holding(name + ": table").claim
]

#block(sticky: true)[*Published values.* Two of these problems have been solved by others: the highest mean total, which is
the objective `sum` #cite(3), and the lowest mean score of Threes Away #cite(4). The second source does not
force a 3 to be kept, which changes none of these values. The solver has the same fractions, and the same decimals.]

#whole(text(9.5pt, ruled(
  ([Dice], [Total in #cite(3)], [Solver], [Score in #cite(4)], [Solver]),
  range(data.published.first().len()).map(n => ([#(n + 1)], ..data.published.map(values => {
    let (theirs, ours, agrees) = values.at(n, default: ("", "", true))
    (theirs, if agrees { ours } else [*#ours DIFFERS*])
  }))),
)))

= The duel <duel>

Now two players play Třicet to the end, each for the win. In the _position_ $(a, b)$ the player to move
has $a$ lives and the other $b$, with $1 <= a, b <= 30$. A turn may change nothing, so positions can
recur, and induction on the lives will not do.

*Lemma 2.* _However both play, the game ends with probability 1._

_Proof._ Each turn ends, by @ends. Before any steal it throws at most $6 + 5 + dots + 1 = 21$ dice. So
whatever has happened and whatever is kept, with probability at least $6^(-21)$ they all show 1, and
the roller loses 24 lives. Three such turns in a row would cost the first roller 48 lives, which ends
the game. So it outlasts $3 n$ turns with probability at most $(1 - 6^(-63))^n$, which tends to $0$.
#h(1fr) $square$

Let $X$ be any table of numbers $X(a, b)$, read as a guess at the mover's chance. Extend it to finished
games: $X(a, b) = 0$ if $a <= 0$, and $X(a, b) = 1$ if $b <= 0$. After a turn from $(a, b)$ the opponent is
to move, so by this guess the total $s$ is worth
$ w_X (s) = cases(
  1 - X(b, a - (30 - s)) & "if" s <= 30\,,
  1 - sum_h PP(H = h) X(b - (s - 30) h, a) quad & "if" s > 30.
) $
The sum is finite, since $X$ is $0$ once the hits have taken all $b$ lives; nothing is cut off. Write
$T X(a, b)$ for the value $V(6, 0)$ of the turn with these worths. A _certificate_ is a pair of tables
$A$ and $B$, with $0 <= A <= B <= 1$, such that at every position
$ A <= T B quad "and" quad T A <= B. $

*Theorem.* _Given a certificate, the mover at $(a, b)$ has a strategy that wins with probability at least
$A(a, b)$ against any play, and the opponent has one that holds the mover to at most $B(a, b)$._

_Proof._ Pick either player, and let her play each turn optimally for the worths $w_B$. Between turns,
when she has $x$ lives and he has $y$, let her _credit_ be $A(x, y)$ if she is to move and $1 - B(y, x)$ if
he is. It is $1$ once she has won and $0$ once she has lost. No turn lowers its mean:

- On her turn, $w_B$ of her total is the mean of her next credit. By Lemma 1, that has the mean
  $T B(x, y) >= A(x, y)$.
- On his turn, $w_A$ of his total is $1$ less the mean of her next credit. By Lemma 1, however he plays,
  her next credit has a mean of at least $1 - T A(y, x) >= 1 - B(y, x)$.

So her first credit is at most her mean credit after $n$ turns, and that is at most
$PP("she has won by then") + PP("the game is still on")$. By Lemma 2 the last term tends to $0$, so she
wins with probability at least her first credit. For the mover that is $A(a, b)$, and for the opponent
$1 - B(a, b)$. #h(1fr) $square$

#block(sticky: true)[*The certificate.* The file `duel-certificate.json` holds $A$ and $B$ as `lower` and `upper`, in whole
multiples of $10^(-#data.duel.denominator)$. Here are some of its #calc.pow(data.duel.lives, 2) positions, rounded outwards.]

#whole(ruled(($a$, $b$, [At least], [At most]), data.duel.rows))

How the tables were found plays no part in the proof. We took the solver's fractions and moved them
down and up by a margin proportional to $a + b$. Lives fall on average, and the margin with them, which
leaves room for rounding. The command
#align(center, `python check_duel.py duel-certificate.json`)
works out $T A$ and $T B$ from the rules, in whole numbers, with every legal keep and no code of the
solver's. It confirms both inequalities at every position, and that $B - A <= 10^(-9)$; otherwise it
names a position that fails. *That run is the last step of the proof.* The run that wrote this
document checked only the positions up to #data.duel.checked lives, and that the solver's floating-point
chances lie between the bounds everywhere: this #verdict(holding("Třicet: duel")).

= Simulation <simulation>

This section is statistical evidence, not proof. It guards against a slip that the formulas and the
solver might share. A _referee_, a program that knows the rules and no probabilities, plays with
pseudo-random dice from seed #data.seed, and the counts are set beside the solver's chances. Turns and
chains run in compiled loops, which the project's tests hold to the referee's results on the same dice.

== The test

A _cell_ is an outcome, or a run of outcomes pooled until it is expected ten times. If a cell has
probability $pi$ and takes the share $x$ of $N$ independent trials, then Chernoff's bound #cite(1) says
$ PP(N D(x, pi) > t) <= 2 e^(-t), quad "where" quad
  D(x, pi) = x ln x / pi + (1 - x) ln (1 - x) / (1 - pi). $
For each side, this is Markov's inequality for $e^(lambda N x)$ with the best $lambda$, so it holds for every
$N$, with no approximation. We _accept_ a count if $N D(x, pi) <= t$. There are
#of-kind("simulation").len() experiments, and each may raise a false alarm with probability
$alpha = 10^(-6) slash #of-kind("simulation").len()$. One that makes $m$ comparisons, of its cells and of running
sums of cells, uses the _threshold_ $t = ln(2 m slash alpha)$. So a right solver fails for at most one seed
in a million.

The values of $pi$ that would accept a count form its _interval_. With the same confidence, all the
intervals hold the true chances at once. We quote how far an interval reaches from the solver's chance,
as a share of that chance: the largest _relative error_ that could have slipped through.

== Plain simulation

#block(sticky: true)[The last column covers the cells with a chance of #data.common or more. Rarer cells are known less well;
@counts has every cell, with its observed, expected and accepted counts and its own relative error.]

#whole(text(9.5pt, ruled(
  ([Experiment], [Trials], $m$, $t$, [Rejected], [Relative error]),
  of-kind("simulation").filter(e => "cells" in e).map(e => (e.name, e.trials, e.tests, e.threshold, e.misfits, e.within)),
  align: first-left,
)))

== The deep tail

Even #data.chains chains cannot test the rule text's claim, which under `discard` has the chance
#box(math-of(data.readings.first().wipe_out)). So we _split_ at the restarts. Level $0$ plays #data.copies chains with steal
number 1, each until it ends or restarts. Level $j + 1$ makes as many copies of the referee's state just
after a restart in level $j$, with its $6 (j + 1)$ hits, and plays them on in the same way with fresh
dice. All restarts of a level leave the referee in one and the same state, so the copies are independent
trials of what follows, and the test above applies to each level's seven outcomes. Then
$ PP(H >= 6 j) = product_(i=0)^(j-1) PP(H >= 6 i + 6 | H >= 6 i) $
is estimated by the product of the observed shares, and lies between the products of the intervals'
ends. One more factor gives $PP(H = h)$. No probability of the solver's enters an estimate.
#let deep = of-kind("simulation").filter(e => "cells" not in e)
Each reading makes $m = #deep.first().tests$ comparisons with $t = #deep.first().threshold$; in all,
#deep.map(e => int(e.misfits)).sum() were rejected.

#whole(text(9pt, ruled(
  ([Reading], $h$, [Restarts], [Expected], [Accepted], $PP(H >= h)$, [Interval], [Exact]),
  data.readings.map(r => r.levels.enumerate().map(((n, row)) => (
    if n == 0 { raw(r.miss) } else [], if n == 4 [*30*] else [#(6 * n + 6)], ..row.slice(0, 3),
    math-of(row.at(3)), [#math-of(row.at(4)) to #math-of(row.at(5))], math-of(row.at(6)),
  ))),
  align: first-left, inset: (x: 4.5pt, y: 3pt),
)))

Each row counts the copies that went on from $h - 6$ hits to $h$. The rows for 30 are the rule text's
claim. @plot and @errors show the single outcomes.

#figure(chances(data.readings), kind: image, placement: auto, caption: [
  The chance of each number of hits, on a log scale: exact (line), by plain simulation (hollow, left;
  pooled cells are not drawn) and by splitting (solid, right). Every mark has its interval as a bar,
  though most are shorter than the mark. The shape repeats every six hits, lower by the factor $r_6$.
  The mark at 30 is for exactly 30 hits; the rule text's claim is the sum from there on.
]) <plot>

#figure(ratios(data.readings), kind: image, placement: auto, caption: [
  The estimates by splitting and their intervals, relative to the exact chances. Later estimates share
  the factors of earlier ones, so their errors are not independent.
]) <errors>

== The test can fail

#block(sticky: true)[We gave it five wrong cases. Plain simulation got chains that never restart, `discard` chains beside
the numbers of `stop`, and a die that hits #data.loaded of the time in place of 16.7%. Splitting got a
referee who ends every chain after three rounds, and then right chains beside numbers that end there.
Each row shows the cell that strays furthest.]

#whole(text(9pt, ruled(
  ([Wrong case], [Hits], [Observed], [Expected], [Accepted], [Result]),
  of-kind("control").map(e => (
    e.name.replace("control: ", ""), ..e.worst, if e.holds [rejected] else [*NOT REJECTED*],
  )),
  align: first-left,
)))

= What is not proved <measured>

- *Three players or more* have no certificate. In floating point the solver reports a _gap_: the most
  that any mover, in any position, gains by deviating for one turn. The gap is only measured, by the
  solver itself, and bounds no error: such a game can have several equilibria, with different chances.
- *Estimates* are only measured too. They hold with the stated confidence, and only as far as
  pseudo-random dice behave like real ones. That includes all of @simulation.
- *Duels under other rules, and whole games of Threes Away,* are solved in fractions or with an error
  bound, but on the solver's own word. We give no certificate for them.
- *The readings* of @games are choices. No proof can say which the rule text meant.

= Every check <entries>

#whole({
  set text(9.5pt)
  set par(justify: false)
  ruled(
    ([Checks], [Each made for], [Holding]),
    data.summary.map(((checks, cases)) => (
      checks.join(", "),
      cases.map(((case, holds)) => if holds { case } else [*#case FAILS*]).join(", "),
      [#(checks.len() * cases.filter(case => case.at(1)).len()) of #(checks.len() * cases.len())],
    )),
    align: (left, left, right), columns: (1fr, 1.2fr, auto),
  )
})

#heading(numbering: none)[References] <sources>

#{
  set text(9.5pt)
  set par(justify: false)
  enum(numbering: "[1]",
    [H. Chernoff. A measure of asymptotic efficiency for tests of a hypothesis based on the sum of
      observations. _Annals of Mathematical Statistics_ 23(4), 493–507, 1952.],
    [A. Wald. On cumulative sums of random variables. _Annals of Mathematical Statistics_ 15(3),
      283–296, 1944.],
    [J. Silverman. Maximum dice. 16 August 2021, in `github.com/joshmaxsilverman/joshmaxsilverman.github.io`.
      A solution to the Riddler Classic of 13 August 2021, `fivethirtyeight.com/features/are-you-clever-enough`.],
    [The dice game of threes. A notebook of the icepool library, `notebooks/stack_exchange/game_of_threes.ipynb`
      in `github.com/HighDiceRoller/icepool`.],
  )
}

#pagebreak()
#counter(heading).update(0)
#heading(numbering: "A", supplement: [Appendix])[The counts of plain simulation] <counts>

A cell passes if its observed count is in the accepted range. "Error" is the largest relative error
that its interval leaves room for. The file `proofs.json` also has the intervals themselves, the running
sums, and every cell of the deep tail and of the wrong cases.

#columns(2, gutter: 7mm, {
  set text(8pt)
  for e in of-kind("simulation").filter(e => "cells" in e) {
    if "High" in e.name { colbreak(weak: true) }
    let of = if "chains" in e.name [Hits] else if "turns" in e.name [Total] else [Winner]
    block(breakable: false, below: 2em)[
      #text(9pt)[*#e.name*]
      #v(-0.7em)
      #ruled((of, [Observed], [Expected], [Accepted], [Error]), e.cells,
        columns: (auto, auto, auto, 1fr, auto), inset: (x: 2.5pt, y: 1.9pt))
    ]
  }
})
