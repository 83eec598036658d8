// The lines that `solve sheet threes --card` prints. A test holds them to its words, on every roll.

/** @type {Card[]} */
export const cards = [
  {
    name: "low",
    rules: { mode: "low" },
    lines: [
      { faces: [1, 2], mostLeft: 0, mostInRoll: 6 },
      { faces: [1], mostLeft: 1 },
    ],
  },
  { name: "high", rules: { mode: "high" }, lines: [{ faces: [4, 5, 6] }] },
];
