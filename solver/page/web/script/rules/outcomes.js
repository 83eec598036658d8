/** The positions to which a total can lead, each with its chance.
 * @param {Rulebook} book @param {Position} position @param {number} total @param {number} target */
export function outcomes(book, position, total, target) {
  /** @type {{chance: number, after: Position}[]} */
  const found = [];
  for (const [hits, chance] of (book.steal(total)?.odds ?? [1]).entries()) {
    const [after, last] = [book.after(position, { total, target, hits }), found.at(-1)];
    if (last?.after.standing.every((n, seat) => n === after.standing[seat])) last.chance += chance;
    else found.push({ chance, after });
  }
  return found;
}
