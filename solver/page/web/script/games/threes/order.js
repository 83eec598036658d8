/** Who plays in this round, from the first. @param {Position} position */
export const orderOf = ({ playOff, standing, starter = 0 }) =>
  playOff ?? standing.map((_, step) => (starter + step) % standing.length);

/** The same game and seat, with the seats counted in the order of this round. A play-off becomes
 * a last round among those in it.
 * @param {Position} position of a game that is not over @param {number} seat @returns {[Position, number]} */
export function inRoundOrder(position, seat) {
  const order = orderOf(position);
  const standing = order.map((player) => position.standing[player]);
  const mover = order.indexOf(position.mover);
  return [{ standing, mover, rounds: position.rounds, winners: [] }, order.indexOf(seat)];
}
