// What the lessons of both games share.

/** One point of a lesson, from those of its sentences that apply.
 * @param {(Phrase | false)[]} sentences @param {Omit<Point, "sentences">} more @returns {Point} */
export const point = (sentences, more = {}) => ({
  sentences: sentences.filter((sentence) => sentence !== false),
  ...more,
});

/** @param {TurnRules} turn @param {Dice} roll @param {Dice} keep an example @returns {Point} */
export const rollAndKeep = (turn, roll, keep) =>
  point(
    [["lesson.roll", { n: turn.dice }], turn.oneFace && ["lesson.one_face"], ["lesson.roll_on"]],
    {
      dice: roll,
      marked: keep,
    },
  );
