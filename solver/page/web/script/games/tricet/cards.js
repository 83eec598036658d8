// The lines that `solve sheet tricet --card` prints. A test holds them to its words, on every roll.

/** @type {Card[]} */
export const cards = [
  {
    name: "tricet",
    rules: { faster: false },
    lines: [
      { faces: [4, 5, 6], mostLeft: 0, inAll: [32, 36] },
      { faces: [4, 5, 6], mostRolled: 2 },
      { faces: [5, 6], mostRolled: 3 },
      { faces: [6] },
    ],
  },
  {
    name: "faster",
    rules: { faster: true },
    lines: [
      { faces: [1, 2, 3], mostLeft: 0, inAll: [6, 10] },
      { faces: [1, 2, 3], mostRolled: 2 },
      { faces: [1, 2], mostRolled: 3 },
      { faces: [1] },
    ],
  },
];
