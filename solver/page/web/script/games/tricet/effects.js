// How an effect of a total changes lives. rules.js makes the table of them.

/** The seats still in the game, in playing order. @param {number[]} standing @param {number} from */
export function living(standing, from) {
  return standing
    .map((_, step) => (from + step) % standing.length)
    .filter((seat) => standing[seat]);
}

/** 0 if there is no steal round. @param {Effect} effect */
export const stealNumber = ({ perHit }) => Math.abs(perHit);

/** The signed change in the lives of its target. @param {Effect} effect @param {number} hits */
export const change = ({ lives, perHit }, hits) => lives + perHit * hits;

/** What one turn counts for the roller: their gain, or the opponents' loss, counted once.
 * @param {Effect} effect @param {number} hits */
export const swing = (effect, hits) => (effect.who === "me" ? 1 : -1) * change(effect, hits);

/** The seats at which an effect may be aimed. One on all the others is aimed at the next player.
 * @param {Effect} effect @param {Pick<Position, "standing" | "mover">} position */
export function targetsOf({ who }, { standing, mover }) {
  if (who === "me") return [mover];
  const opponents = living(standing, mover).slice(1);
  if (who === "picked") return opponents;
  return who === "previous" ? opponents.slice(-1) : opponents.slice(0, 1);
}

/** Of a total's effects, the one that is aimed at this seat.
 * @param {Effect[]} effects @param {number} mover @param {number} target */
export const aimedAt = (effects, mover, target) =>
  effects.filter(({ who }) => (who === "me") === (target === mover))[0];

/** The seats that an effect can reach, in the order in which it does.
 * @param {Effect} effect @param {Pick<Position, "standing" | "mover">} position @param {number} target */
export function seatsHit({ who, spills }, { standing, mover }, target) {
  if (who !== "others" && !spills) return [target];
  const onward = living(standing, target).filter((seat) => seat !== mover && seat !== target);
  return [target, ...(who === "previous" ? onward.reverse() : onward)];
}

/** Changes the lives in place. A gain goes to the first seat, up to the cap. A loss falls on each
 * seat in full, or if it spills, on one after another.
 * @param {number[]} standing @param {number[]} seats @param {number} lives signed
 * @param {boolean} spills @param {number} healCap */
export function carryOut(standing, seats, lives, spills, healCap = Infinity) {
  if (lives > 0) standing[seats[0]] = Math.min(standing[seats[0]] + lives, healCap);
  for (let n = 0; n < seats.length && lives < 0; n++) {
    const lost = Math.min(-lives, standing[seats[n]]);
    standing[seats[n]] -= lost;
    if (spills) lives += lost;
  }
  return standing;
}
