import { optionFor } from "../advice/plans.js";

/** The least loss of which the coach speaks: in lives or points, and in win chance. */
const COSTLY_IN_A_TURN = 0.25;
const COSTLY_IN_A_GAME = 0.01;

/** @param {Plan} plan @param {Dice} kept @param {Dice} roll @param {Dice} keep */
export function isCostly(plan, kept, roll, keep) {
  const { loss, close } = optionFor(plan.keeps(kept, roll), keep);
  return !close && loss >= (plan.basis === "turn" ? COSTLY_IN_A_TURN : COSTLY_IN_A_GAME);
}
