// What the page's benchmarks share: Python's solved tables as a forecast, and repeatable draws.

import { readFileSync } from "node:fs";

export function finish(work) {
  let step = work.next();
  while (!step.done) step = work.next();
  return step.value;
}

let seed = 1;
export function random() {
  seed = (seed * 48271) % 2147483647;
  return seed / 2147483647;
}

/** Python's tables, by game: a position's row, and a seat's column in it. */
const PLACES = {
  tricet({ standing, mover }, seat) {
    const order = standing.map((_, n) => (mover + n) % standing.length).filter((n) => standing[n]);
    return [order.map((n) => standing[n]).join(" "), order.indexOf(seat)];
  },
  threes({ standing, mover, rounds }, seat) {
    const shifted = standing.map((score) => score - Math.min(...standing));
    return [`${rounds},${mover + 1},${shifted.join(" ")}`, seat];
  },
};

export function solvedForecast(game, book, tables) {
  const wins = new Map();
  for (const table of tables) {
    for (const row of readFileSync(table, "utf-8").trim().split("\n")) {
      wins.set(row.slice(0, row.lastIndexOf(",")), row.slice(row.lastIndexOf(",") + 1));
    }
  }

  return {
    solved: () => true,
    *chance(position, seat) {
      if (position.winners.length || book.isOut(position, seat)) {
        return position.winners.includes(seat) / (position.winners.length || 1);
      }
      yield;
      const [row, column] = PLACES[game.id](position, seat);
      return Number(wins.get(row).split(" ")[column]);
    },
  };
}
