/** Everyone's win chance in each position of so many players, whose lives lie on some levels.
 * Players count from the mover. A position's number has a digit for each, the mover's lowest;
 * digit d means level d + 1, since level 0 is out of the game. */
export class Grid {
  /** @param {number[]} levels ascending from 0 @param {number} players */
  constructor(levels, players) {
    this.levels = levels;
    this.players = players;
    this.base = levels.length - 1;
    this.size = this.base ** players;
    this.strides = Int32Array.from({ length: players }, (_, player) => this.base ** player);
    this.values = new Float64Array(this.size * players).fill(1 / players);
    /** For any lives, the level at or below them. */
    this.floor = Int32Array.from({ length: levels[this.base] + 1 }, (_, lives) => {
      return levels.filter((level) => level <= lives).length - 1;
    });
  }

  /** @param {number} position @param {number} player */
  level(position, player) {
    return 1 + (((position / this.strides[player]) | 0) % this.base);
  }

  /** The same lives with the next player to move. @param {number} position */
  passed(position) {
    return ((position / this.base) | 0) + (position % this.base) * this.strides[this.players - 1];
  }

  /** The levels around some lives, with the weights that keep their mean.
   * @param {number} lives @returns {[level: number, weight: number][]} */
  around(lives) {
    const level = this.floor[lives];
    const [below, above] = [this.levels[level], this.levels[level + 1]];
    if (below === lives) return [[level, 1]];
    const up = (lives - below) / (above - below);
    return [
      [level, 1 - up],
      [level + 1, up],
    ];
  }

  /** A player's chance at any lives, interpolated. @param {number[]} lives @param {number} player */
  between(lives, player) {
    const corners = lives.map((each) => this.around(each));
    /** @param {number} next @param {number} position @returns {number} */
    const mean = (next, position) => {
      if (next === this.players) return this.values[position * this.players + player];
      let value = 0;
      for (const corner of corners[next]) {
        value += corner[1] * mean(next + 1, position + (corner[0] - 1) * this.strides[next]);
      }
      return value;
    };
    return mean(0, 0);
  }
}
