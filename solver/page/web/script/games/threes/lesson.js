// How to play Threes Away.

import { point, rollAndKeep } from "../../practice/lesson.js";
import { score } from "../../rules/dice.js";

/** @param {Setup} setup @returns {Chapter[]} */
export function lesson({ rules, book: { turn } }) {
  const isLow = turn.direction < 0;
  const aim = point([
    ["lesson.rounds", { n: rules.rounds }],
    [`lesson.wins.${rules.mode}`],
    [`lesson.ties.${rules.ties}`],
    rules.starter === "rotates" && ["lesson.rotates"],
  ]);
  const rolling = rollAndKeep(turn, [1, 1, 4, 6, 6], isLow ? [1, 1] : [6, 6]);
  const example = isLow ? [1, 1, 3, 3, 4] : [3, 4, 5, 6, 6];
  const counting = point(
    [
      ["lesson.three", { n: score(turn, example) }],
      [rules.free_threes ? "lesson.three.free" : "lesson.three.forced"],
    ],
    { dice: example, marked: example.filter((face) => face === 3) },
  );
  const moon = point([[`lesson.moon.${rules.moon}`]], { dice: Array(turn.dice).fill(6) });
  return [
    { title: "lesson.aim", points: [aim] },
    { title: "lesson.turn", points: [rolling] },
    { title: "lesson.score", points: rules.moon === "off" ? [counting] : [counting, moon] },
  ];
}
